"""The mentions that are in doubt, and whom each of them could mean."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notables.names.rules import Likeness
from notables.names.sex import FEMALE, marital_title, sex_of, sex_of_given_name, sex_of_title
from notables.names.spelling import GIVEN_NAMES
from notables.people.choosing.cues import last_title
from notables.people.choosing.story import Story
from notables.people.components import Component
from notables.records import Mention
from notables.text import fold


class Doubt(NamedTuple):
    """A short name and the people whom it fits. ``open`` says that it may also be someone who has no fuller name."""

    short: Component
    fits: dict[Component, Likeness]
    open: bool = True

    @property
    def is_uncommon(self) -> bool:
        """Whether it is no common given name, nor a ruler's, so that two people seldom share it by chance."""
        recurs = not {Likeness.WITHOUT_NUMBER, Likeness.MIDDLE_NAME}.isdisjoint(self.fits.values())
        return not recurs and not is_given_name(fold(self.short.names[0].text))


def is_given_name(word: str) -> bool:
    return word in GIVEN_NAMES or bool(sex_of_given_name(word))


class Profile(NamedTuple):
    """What a person's own mentions say of them: their sex, whether they are Mrs. or Miss, and their titles."""

    sex: str
    marital: frozenset[str]
    titles: frozenset[str]
    by_initials: bool = False

    @classmethod
    def of(cls, person: Component) -> "Profile":
        titles = Counter(mention.title for mention in person.mentions if mention.title)
        by_title = [sex_of_title(title) for title, _ in titles.most_common()]
        by_name = [sex_of(name.text) for name in person.names]
        by_initials = all(len(name.parts.core) > 1 and len(name.parts.core[0]) == 1 for name in person.names)
        return cls(
            next(filter(None, by_title + by_name), ""),
            frozenset(filter(None, map(marital_title, titles))),
            frozenset(map(last_title, titles)),
            by_initials,
        )

    def allows(self, title: str) -> bool:
        """Whether the person can have this title: "Mr. Tarleton" is not Margaret, nor is Mrs. Tarleton a Miss."""
        if not title:
            return True
        sex, marital = sex_of_title(title), marital_title(title)
        if marital and (self.marital or self.by_initials):  # Women seldom go by initials.
            return marital in self.marital
        return not (sex and self.sex and sex != self.sex)


def kind_of_bearer(mention: Mention) -> str:
    """What parts people who have only a bare name: "married" or "unmarried", "female" for other women, or ""."""
    return marital_title(mention.title) or (FEMALE if sex_of_title(mention.title) == FEMALE else "")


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
        rows: list[tuple[int, int, int, int]] = []
        for index, (short, fits, is_open) in enumerate(doubts):
            everyone = [(numbers[person], index, likeness.value) for person, likeness in fits.items()]
            unnamed: dict[str, int] = {}
            by_title: dict[str, list[tuple[int, int, int]]] = {}
            for mention in short.mentions:
                if mention.title not in by_title:
                    allowed = [row for row in everyone if self.profiles[row[0]].allows(mention.title)]
                    if is_open or not allowed:
                        if (kind := kind_of_bearer(mention)) not in unnamed:
                            unnamed[kind] = len(self.people)
                            self.people.append(short)
                            self.profiles.append(Profile("", frozenset(), frozenset()))
                        allowed.append((unnamed[kind], index, 0))
                    by_title[mention.title] = allowed
                number = story.number[mention]
                rows += [(number, *row) for row in by_title[mention.title]]
        self.mention, self.person, self.doubt, self.likeness = np.array(rows).T
        self.unnamed = self.person >= self.named
        first = np.diff(self.mention, prepend=-1) != 0
        self.starts, self.question = np.flatnonzero(first), np.cumsum(first) - 1
