"""From what a reader points at in a work to the corrections that say so."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum

from notables.errors import NotablesError
from notables.people.correction_kinds import IN_PLACE, Correction, Kind, make_correction, name_and_place, name_key
from notables.people.quotations import Quotations
from notables.people.regrouping import reference_to
from notables.records import Mention, NameSet, Topic

LONGEST_NAME = 200
"""In characters."""


class Reach(StrEnum):
    """Which occurrences of a mention's words a correction is about."""

    MENTION = "mention"
    SECTION = "section"
    WORK = "work"


class Corrector:
    """Words corrections for one topic, so that each means just the mention or the person that was pointed at.

    Nothing is changed until they are given to `notables.correct`. A method raises `NotablesError` for a request that
    cannot be put as a correction.
    """

    def __init__(self, topic: Topic) -> None:
        self._topic, self._quotations = topic, Quotations(topic)

    def find_words(self, words: str, sentence: int = 0, near: int = 0) -> Mention:
        """Whole words, spelt just so, in the first sentence from this one on that has them; then from the start.

        Of several in that sentence, it is the occurrence that starts nearest to the character ``near``.
        """
        sentences, parts = self._topic.sentences, _checked(words).split()
        pattern = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, parts)) + r"(?!\w)")
        for at in sorted(range(len(sentences)), key=lambda at: at < sentence):
            if found := min(pattern.finditer(sentences[at].text), key=lambda m: abs(m.start() - near), default=None):
                return Mention(at, found.start(), found.end(), found[0])
        raise NotablesError(f"the text does not have the whole words {' '.join(parts)!r}")

    def heading_over(self, mention: Mention) -> str | None:
        """The heading of the mention's section, unless it has none or the work has that heading twice."""
        article, title, _ = self._topic.sections[self._topic.sentences[mention.sentence].section]
        heading = title or (self._topic.articles[article].title if len(self._topic.articles) > 1 else "")
        return heading if heading and len(self._quotations.find(heading)) == 1 else None

    def give(self, mention: Mention, person: NameSet | str, reach: Reach = Reach.MENTION) -> list[Correction]:
        """The words mean this person, or a new one of this name. They need not have been found as a name."""
        owner = next((each for each in self._topic.name_sets if mention in each.mentions), None)
        name = _checked(person) if isinstance(person, str) else self._name(person)
        if owner is None:  # This also overrules an earlier word that they name nobody.
            first = self.mark(mention, reach)
        else:
            first = self._part_from(owner, name) if isinstance(person, str) else []
        return [*first, self._about(Kind.MEANS, mention, reach, name)]

    def mark(self, mention: Mention, reach: Reach = Reach.WORK) -> list[Correction]:
        """The words are a name that was missed. Who it is will be worked out as for any other."""
        return [self._about(Kind.PERSON, mention, reach)]

    def unmark(self, mention: Mention, reach: Reach = Reach.MENTION) -> list[Correction]:
        """The words name nobody."""
        return [self._about(Kind.NOT_A_PERSON, mention, reach)]

    def dismiss(self, person: NameSet) -> list[Correction]:
        """None of this person's mentions names a person."""
        return [self._about(Kind.NOT_A_PERSON, mention, reach) for mention, reach in self._in_fewest(person.mentions)]

    def merge(self, person: NameSet, other: NameSet) -> list[Correction]:
        """Two people of this work are one, with just the mentions that they have now."""
        return [self._about_pair(Kind.SAME, person, other)]

    def keep_apart(self, person: NameSet, other: NameSet) -> list[Correction]:
        """Two people of this work are not one."""
        return [self._about_pair(Kind.DIFFERENT, person, other)]

    def split(self, person: NameSet, mentions: Sequence[Mention], name: str) -> list[Correction]:
        """These mentions of the person are someone else's: whoever has this name, or else a new person's."""
        if not 0 < len(set(mentions)) < len(person.mentions):
            raise NotablesError("choose some of the names or mentions to split off, but not all")
        moves = [self._about(Kind.MEANS, mention, reach, name) for mention, reach in self._in_fewest(mentions)]
        return [*self._part_from(person, _checked(name)), *moves]

    def rename(self, person: NameSet, name: str) -> list[Correction]:
        """Show the person under this name."""
        return [make_correction(Kind.SHOW, [self._name(person)], _checked(name), self._topic.id)]

    def name_in_library(self, person: NameSet) -> str:
        """The name by which ``same`` and ``different`` tell this person from those of other works."""
        name = self._name(person)
        return name if IN_PLACE in name else f"{name}{IN_PLACE}{self._topic.name}"

    def _name(self, person: NameSet) -> str:
        return reference_to(person, self._topic, self._quotations)

    def _about(self, kind: Kind, mention: Mention, reach: Reach, value: str = "") -> Correction:
        place = self._quotations.quote(mention) if reach == Reach.MENTION else ""
        if reach == Reach.SECTION and not (place := self.heading_over(mention) or ""):
            raise NotablesError("that mention has no heading of its own")
        return make_correction(kind, [mention.name], value, self._topic.id, place)

    def _about_pair(self, kind: Kind, person: NameSet, other: NameSet) -> Correction:
        """With a place, the names stand for the people as they are grouped now. Without one they would be grouped
        afresh, and mentions that the reader has checked could go to someone else."""
        return make_correction(kind, [self.name_in_library(person), self.name_in_library(other)], topic=self._topic.id)

    def _part_from(self, person: NameSet, name: str) -> list[Correction]:
        """A name that is now one of the person's own means someone else only once the two names are kept apart."""
        if name_key(name) in (name_key(person.own_name), name_key(person.name)):
            raise NotablesError(
                f"the other person needs a name that differs from {person.name!r}; add a realm or a year"
            )
        written = [variant for variant in person.variants if name_key(variant) == name_key(name)]
        staying = name_and_place(self._name(person))[0]
        if not written or name_key(staying) == name_key(name):
            return []
        return [make_correction(Kind.DIFFERENT, [staying, written[0]], topic=self._topic.id)]

    def _in_fewest(self, mentions: Sequence[Mention]) -> list[tuple[Mention, Reach]]:
        """Where they are all the mentions of a name, one correction does for them."""
        written = Counter(mention.name for person in self._topic.name_sets for mention in person.mentions)
        everywhere: Counter[str] = Counter()
        for name, count in written.items():
            everywhere[name_key(name)] += count
        by_name = defaultdict(list)
        for mention in dict.fromkeys(mentions):
            by_name[name_key(mention.name)].append(mention)
        fewest = []
        for key, own in by_name.items():
            fewest += [(own[0], Reach.WORK)] if len(own) == everywhere[key] else [(m, Reach.MENTION) for m in own]
        return fewest


def _checked(name: str) -> str:
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise NotablesError(f"a name needs a letter, and may have {LONGEST_NAME} characters")
    return name
