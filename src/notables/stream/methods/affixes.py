"""Prefix-suffix learning (the paper's algorithm 1): the characters around a name that only central documents have."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from notables.stream.entities import Followed
from notables.stream.methods.base import Hit, JudgedDocument, NameMatch, Span, judged_occurrences
from notables.stream.methods.settings import AFFIX_LENGTH


def affixed(content: str, span: Span, length: int) -> set[str]:
    """A name with each 1 to ``length`` characters before it, and with each 1 to ``length`` after it."""
    start, end = span
    prefixed = {content[start - size : end] for size in range(1, min(length, start) + 1)}
    return prefixed | {content[start : end + size] for size in range(1, min(length, len(content) - end) + 1)}


class Affixes(NamedTuple):
    """Each entity's strings, by its id."""

    length: int
    strings: dict[str, set[str]]

    @classmethod
    def learn(
        cls, entities: Sequence[Followed], examples: Sequence[JudgedDocument], length: int = AFFIX_LENGTH
    ) -> Self:
        central: dict[str, set[str]] = defaultdict(set)
        others: dict[str, set[str]] = defaultdict(set)
        for id, is_central, content, spans in judged_occurrences(entities, examples):
            (central if is_central else others)[id].update(*(affixed(content, span, length) for span in spans))
        return cls(length, {id: kept for id, strings in central.items() if (kept := strings - others[id])})

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(int(data["length"]), {id: set(strings) for id, strings in data["strings"].items()})

    def to_data(self) -> dict[str, Any]:
        return {"length": self.length, "strings": {id: sorted(strings) for id, strings in self.strings.items()}}

    def known(self, id: str, content: str, spans: Sequence[Span]) -> Iterator[Span]:
        """The occurrences that stand in one of the entity's strings."""
        if strings := self.strings.get(id):
            yield from (span for span in spans if not strings.isdisjoint(affixed(content, span, self.length)))


class PrefixSuffix(NameMatch):
    def __init__(self, entities: Sequence[Followed], affixes: Affixes) -> None:
        super().__init__(entities)
        self.affixes = affixes

    def hits(self, content: str) -> Iterator[Hit]:
        for entity, spans in self.occurrences(content).items():
            if span := next(self.affixes.known(self.entities[entity].id, content, spans), None):
                yield entity, 1.0, *span
