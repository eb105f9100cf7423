"""The disambiguator (the paper's algorithm 4): an entity's type labels against the words around its name."""

from collections.abc import Iterator, Sequence

from notables.stream.entities import Followed
from notables.stream.matcher import words_of
from notables.stream.methods.base import Hit, NameMatch, Span

_JOINING_WORDS = frozenset(("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "s", "the", "to", "with"))
"""In a label such as "Pianists from Moscow", these would match every context."""


def type_words(entity: Followed) -> frozenset[str]:
    """The words of its types, categories and broader categories, and of its title's qualifier."""
    return frozenset(words_of(" ".join((*entity.types, entity.qualifier)))) - _JOINING_WORDS


def context_words(content: str, span: Span, length: int) -> set[str]:
    return set(words_of(content[max(0, span[0] - length) : span[1] + length]))


def jaccard(first: frozenset[str], second: set[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


class Disambiguator(NameMatch):
    """Of the entities that share a name in a document, only one with a higher score than all the others gets it."""

    def __init__(self, entities: Sequence[Followed], context: int) -> None:
        super().__init__(entities)
        self.context = context
        self.types = [type_words(entity) for entity in entities]

    def hits(self, content: str) -> Iterator[Hit]:
        best: dict[tuple[int, str], tuple[float, Span]] = {}
        namesakes: dict[int, set[int]] = {}
        for start, end, entities in self.names.find(content):
            around = (
                context_words(content, (start, end), self.context) if any(self.types[e] for e in entities) else set()
            )
            for entity in entities:
                namesakes.setdefault(entity, set()).update(entities)
                key, score = (entity, content[start:end]), jaccard(self.types[entity], around)
                if score > best.get(key, (0,))[0]:
                    best[key] = score, (start, end)
        sums: dict[int, float] = {}
        spans: dict[int, Span] = {}
        for (entity, _), (score, span) in best.items():
            sums[entity] = sums.get(entity, 0) + score
            spans.setdefault(entity, span)
        for entity, score in sums.items():
            if all(score > sums.get(other, 0) for other in namesakes[entity] - {entity}):
                yield entity, min(score, 1.0), *spans[entity]
