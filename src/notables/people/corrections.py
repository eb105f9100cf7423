"""What a user's corrections do to a topic's mentions and names, before these are grouped."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations, pairwise, product
from typing import NamedTuple

from notables.names.rules import MergeRule
from notables.names.titles import split_title
from notables.people.components import Edge, Name
from notables.people.correction_kinds import IN_PLACE, Correction, Kind, marital_state, name_and_place, name_key
from notables.people.quotations import Quotations
from notables.records import Mention, Sentence, Topic
from notables.text import fold


class Corrections(NamedTuple):
    """Where two of them disagree, the later one wins."""

    all: tuple[Correction, ...] = ()

    def of(self, topic: str) -> "Corrections":
        """Those that hold for a topic, with its own last."""
        return Corrections(tuple(sorted((c for c in self.all if c.topic in ("", topic)), key=lambda c: c.topic)))

    def mentions(self, mentions: list[Mention], topic: Topic) -> list[Mention]:
        """Without the false persons, and with the missed ones. What is said of one place outweighs the rest."""
        said = [c for c in self.all if c.kind in (Kind.PERSON, Kind.NOT_A_PERSON, Kind.MEANS)]
        if not said:
            return mentions
        quotations, occurrences = Quotations(topic), cache(partial(_occurrences, topic.sentences))
        by_sentence: dict[int, list[Mention]] = defaultdict(list)
        for mention in mentions:
            by_sentence[mention.sentence].append(mention)
        for correction in sorted(said, key=lambda correction: bool(correction.at)):
            name, place = name_and_place(correction.names[0])
            place, key = place or correction.at, name_key(name)
            if correction.kind == Kind.NOT_A_PERSON:
                false = [m for own in by_sentence.values() for m in own if name_key(m.name) == key]
                for mention in quotations.select(place, false) if place else false:
                    by_sentence[mention.sentence].remove(mention)
            elif place or correction.kind == Kind.PERSON:  # Whatever means someone in some place is a mention there.
                missed = occurrences(split_title(name)[1])
                for mention in quotations.select(place, missed) if place else missed:
                    by_sentence[mention.sentence] = _with(by_sentence[mention.sentence], mention)
        return sorted(mention for own in by_sentence.values() for mention in own)

    def names(self, names: list[Name]) -> list[Name]:
        """With the entities that the user gave to full names, and without those that the user refused."""
        said = {id: c for c in self._of_names(Kind.ENTITY, Kind.NOT_ENTITY) for id in _ids(c.names[0], names)}
        return [_identified(name, said[name.id]) if name.id in said and name.parts.size > 1 else name for name in names]

    def edges(self, names: Sequence[Name]) -> Iterator[Edge]:
        for correction in self._of_names(Kind.SAME):
            ids = [id for text in correction.names for id in _ids(text, names)]
            if sum(bool(_ids(text, names)) for text in correction.names) > 1:
                yield from (Edge(name, other, MergeRule.CORRECTION.value) for name, other in pairwise(ids))

    def apart(self, names: Sequence[Name]) -> Iterator[tuple[str, str]]:
        for correction in self._of_names(Kind.DIFFERENT):
            for first, second in combinations(correction.names, 2):
                yield from product(_ids(first, names), _ids(second, names))

    def _of_names(self, *kinds: Kind) -> Iterator[Correction]:
        """Those that speak of names wherever they stand. The others wait until the names are grouped."""
        return (
            c
            for c in self.all
            if c.kind in kinds and not c.at and not any(IN_PLACE in n or marital_state(n) for n in c.names)
        )


def _identified(name: Name, correction: Correction) -> Name:
    if correction.kind == Kind.ENTITY:
        return name._replace(entity=correction.value, redirect=False)
    return name._replace(entity=None) if name.entity == correction.value else name


def _ids(text: str, names: Sequence[Name]) -> list[str]:
    """The names that are written just so, or else those that differ only in case, accents or a title."""
    key = name_key(text)
    return [name.id for name in names if name.text == text] or [name.id for name in names if fold(name.text) == key]


def _occurrences(sentences: Sequence[Sentence], name: str) -> list[Mention]:
    pattern, found = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)"), []
    for index, sentence in enumerate(sentences):
        for start, end in (match.span() for match in pattern.finditer(sentence.text)) if name in sentence.text else ():
            link = next((link.target for link in sentence.links if (link.start, link.end) == (start, end)), None)
            found.append(Mention(index, start, end, name, link=link))
    return found


def _with(others: list[Mention], missed: Mention) -> list[Mention]:
    """A missed mention is added unless it is part of a name already found. It takes the place of those that it cuts."""
    if any(other.start <= missed.start and missed.end <= other.end for other in others):
        return others
    return [*(other for other in others if other.end <= missed.start or missed.end <= other.start), missed]
