"""The mentions that are in doubt, and whom each of them could mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.names.rules import Likeness
from notables.names.sex import FEMALE, MALE, is_a_wifes_title, is_given_name, marital_title, sex_of, sex_of_title
from notables.people.choosing.cues import is_of_kind, last_title
from notables.people.choosing.story import Story
from notables.people.components import Component
from notables.records import Mention
from notables.text import fold


class Doubt(NamedTuple):
    """A short name and the people whom it fits. ``open`` says that it may also be someone who has no fuller name.

    ``wives`` are those of the people who have it only by marriage, and so only with a title such as "Mrs.".
    """

    short: Component
    fits: dict[Component, Likeness]
    open: bool = True
    wives: frozenset[Component] = frozenset()

    @property
    def is_uncommon(self) -> bool:
        """Whether it is no common given name, nor a ruler's, so that two people seldom share it by chance."""
        recurs = not {Likeness.WITHOUT_NUMBER, Likeness.MIDDLE_NAME}.isdisjoint(self.fits.values())
        return not recurs and not is_given_name(fold(self.short.names[0].text))


class Profile(NamedTuple):
    """What a person's own mentions say of them: their sex, whether they are Mrs. or Miss, and their titles."""

    sex: str
    marital: frozenset[str]
    titles: frozenset[str]
    by_initials: bool = False
    is_numbered: bool = False

    @classmethod
    def of(cls, person: Component) -> "Profile":
        titles = Counter(mention.title for mention in person.mentions if mention.title)
        by_title = [sex_of_title(title) for title, _ in titles.most_common()]
        by_name = [sex_of(name.wording) for name in person.names]
        by_initials = all(len(name.parts.core) > 1 and len(name.parts.core[0]) == 1 for name in person.names)
        return cls(
            next(filter(None, by_title + by_name), ""),
            frozenset(filter(None, map(marital_title, titles))),
            frozenset(map(last_title, titles)),
            by_initials,
            all(name.parts.numbers and len(name.parts.stems) == 1 for name in person.names),
        )

    def allows(self, title: str) -> bool:
        """Whether the person can have this title: "Mr. Tarleton" is not Margaret, nor is Mrs. Tarleton a Miss."""
        if not title:
            return True
        sex, marital = (
            sex_of_title(title.partition(" and ")[0]),
            marital_title(title),
        )  # "Mr. and Mrs." is filed under him.
        if self.is_numbered and is_of_kind(last_title(title), "commoners"):  # "Sir Henry" is not Henry VIII.
            return False
        if " and " in title:
            return self.sex != FEMALE or sex == FEMALE
        if marital and (self.marital or self.by_initials):  # Women seldom go by initials.
            return marital in self.marital
        return not (sex and self.sex and sex != self.sex)


def kind_of_bearer(mention: Mention) -> str:
    """What parts people who have only a bare name: "married" or "unmarried", "female" for other women, or ""."""
    return marital_title(mention.title) or (FEMALE if sex_of_title(mention.title) == FEMALE else "")


def _who_can_have(title: str, doubt: Doubt, profiles: Mapping[Component, Profile]) -> list[Component]:
    """Those whom the short name can mean with this title.

    A text that has a Mrs. Stowe and a man of the name means him by "Professor Stowe", unless it calls her that in full.
    """
    wives = doubt.wives if is_a_wifes_title(title) else ()
    people = [p for p, profile in profiles.items() if p in wives or (p not in doubt.wives and profile.allows(title))]
    office = last_title(title)
    if is_of_kind(office, "callings") and any(marital_title(mention.title) for mention in doubt.short.mentions):
        women = [p for p in people if profiles[p].sex == FEMALE and office not in profiles[p].titles]
        return [p for p in people if p not in women] if any(profiles[p].sex == MALE for p in people) else people
    return people


class Options:
    """A row for each mention in doubt and each person whom it could mean, with the rows of a mention together.

    ``people`` has the people of the doubts and, for someone with no fuller name, a doubt's own short name, once for
    each `kind_of_bearer`; ``unnamed`` marks those. The arrays have an item for each row: the ``mention``'s number in
    the story, the numbers of the ``person`` and the ``doubt``, and the value of the ``likeness``. ``starts`` has the
    first row of each mention, and ``question`` gives each row's place in ``starts``.
    """

    def __init__(self, story: Story, doubts: Sequence[Doubt], subject: Component | None = None) -> None:
        self.story, self.doubts, self.subject = story, doubts, subject
        self.people = list(dict.fromkeys(person for doubt in doubts for person in doubt.fits))
        self.profiles = [Profile.of(person) for person in self.people]
        self.named = len(self.people)
        numbers = {person: number for number, person in enumerate(self.people)}
        asked: list[int] = []
        counts: list[int] = []
        rows: list[int] = []
        for index, doubt in enumerate(doubts):
            short, profiles = doubt.short, {person: self.profiles[numbers[person]] for person in doubt.fits}
            unnamed: dict[str, int] = {}
            by_title: dict[str, list[int]] = {}
            for mention in short.mentions:
                if mention.title not in by_title:
                    people = _who_can_have(mention.title, doubt, profiles)
                    allowed = [(numbers[person], index, doubt.fits[person].value) for person in people]
                    if (doubt.open and doubt.wives.isdisjoint(people)) or not allowed:
                        if (kind := kind_of_bearer(mention)) not in unnamed:
                            unnamed[kind] = len(self.people)
                            self.people.append(short)
                            self.profiles.append(Profile("", frozenset(), frozenset()))
                        allowed.append((unnamed[kind], index, 0))
                    by_title[mention.title] = [value for row in allowed for value in row]
                asked.append(story.number[mention])
                counts.append(len(by_title[mention.title]) // 3)
                rows += by_title[mention.title]
        self.person, self.doubt, self.likeness = np.array(rows).reshape(-1, 3).T.copy()
        self.mention = np.repeat(asked, counts)
        self.unnamed = self.person >= self.named
        first = np.diff(self.mention, prepend=-1) != 0
        self.starts, self.question = np.flatnonzero(first), np.cumsum(first) - 1

    def are(self, *kinds: Likeness) -> NDArray[np.bool_]:
        """Which rows have one of these likenesses."""
        return np.asarray(np.array([False, *(kind in kinds for kind in Likeness)])[self.likeness])
