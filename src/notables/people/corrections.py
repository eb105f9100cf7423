"""What a user's corrections do to a topic's mentions and names."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from notables.names.titles import split_title
from notables.people.components import Edge, Name
from notables.people.correction_kinds import Correction, Kind, name_key
from notables.people.sets import CORRECTION
from notables.records import Mention, Sentence
from notables.text import fold


class Corrections(NamedTuple):
    """Where two of them disagree, the later one wins."""

    all: tuple[Correction, ...] = ()

    def of(self, topic: str) -> "Corrections":
        """Those that hold for a topic, with its own last."""
        return Corrections(tuple(sorted((c for c in self.all if c.topic in ("", topic)), key=lambda c: c.topic)))

    def mentions(self, mentions: list[Mention], sentences: Sequence[Sentence]) -> list[Mention]:
        """Without the false persons, and with the missed ones."""
        for correction in self.all:
            if correction.kind == Kind.NOT_A_PERSON:
                keys = set(map(name_key, correction.names))
                mentions = [mention for mention in mentions if name_key(mention.name) not in keys]
            elif correction.kind == Kind.PERSON:
                for name in correction.names:
                    mentions = _with_missed(mentions, split_title(name)[1], sentences)
        return mentions

    def names(self, names: list[Name]) -> list[Name]:
        """With the entities that the user gave."""
        return [n._replace(entity=entity, redirect=False) if (entity := self.entity([n])) else n for n in names]

    def edges(self, names: Sequence[Name]) -> Iterator[Edge]:
        for correction in self.all:
            if correction.kind == Kind.SAME:
                ids = [id for text in correction.names for id in _ids(text, names)]
                yield from (Edge(name, other, CORRECTION) for name, other in pairwise(ids))

    def apart(self, names: Sequence[Name]) -> Iterator[tuple[str, str]]:
        for correction in self.all:
            if correction.kind == Kind.DIFFERENT:
                for first, second in combinations(correction.names, 2):
                    yield from product(_ids(first, names), _ids(second, names))

    def shown(self, names: Sequence[Name]) -> str | None:
        return self._value(Kind.SHOW, names)

    def entity(self, names: Sequence[Name]) -> str | None:
        return self._value(Kind.ENTITY, names)

    def _value(self, kind: Kind, names: Sequence[Name]) -> str | None:
        return next((c.value for c in reversed(self.all) if c.kind == kind and _ids(c.names[0], names)), None)


def _ids(text: str, names: Sequence[Name]) -> list[str]:
    """The names that are written just so, or else those that differ only in case, accents or a title."""
    key = name_key(text)
    return [name.id for name in names if name.text == text] or [name.id for name in names if fold(name.text) == key]


def _with_missed(mentions: list[Mention], name: str, sentences: Sequence[Sentence]) -> list[Mention]:
    """A mention wherever the text has the name, unless it is part of a name already found."""
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    by_sentence: dict[int, list[Mention]] = {}
    for mention in mentions:
        by_sentence.setdefault(mention.sentence, []).append(mention)
    for index, sentence in enumerate(sentences):
        for start, end in (match.span() for match in pattern.finditer(sentence.text)):
            others = by_sentence.get(index, [])
            if not any(other.start <= start and end <= other.end for other in others):
                link = next((link.target for link in sentence.links if (link.start, link.end) == (start, end)), None)
                clear = [other for other in others if other.end <= start or end <= other.start]
                by_sentence[index] = [*clear, Mention(index, start, end, name, link=link)]
    return sorted(mention for own in by_sentence.values() for mention in own)
