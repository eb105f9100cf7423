"""What the methods share, and the plainest of them: a name occurs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from notables.stream.documents import Document
from notables.stream.entities import Followed
from notables.stream.matcher import Matcher

TOP_SCORE = 1000
CENTRAL, RELEVANT = 2, 1

Hit = tuple[int, float, int, int]
"""An entity's place in the list, a score from 0 to 1, and the start and end of its name in the document's content."""

Span = tuple[int, int]


class JudgedDocument(NamedTuple):
    """A document to learn from, with the rating of each entity that was judged for it, by the entity's id."""

    document: Document
    ratings: Mapping[str, int]


class NameMatch:
    """Plain name match, and the base of the other methods."""

    threshold = 0
    """Alerts go out above this score."""
    floor: float | None = None
    """If set, scores are divided by the entity's highest, or by this if that is less."""

    def __init__(self, entities: Sequence[Followed]) -> None:
        self.entities = entities
        self.names = Matcher((name, number) for number, entity in enumerate(entities) for name in entity.names)

    def score(self, documents: Sequence[Document]) -> list[list[Hit]]:
        """For each document, at most one hit an entity."""
        return [list(self.hits(document.content)) for document in documents]

    def hits(self, content: str) -> Iterable[Hit]:
        first: dict[int, Hit] = {}
        for start, end, entities in self.names.find(content):
            for entity in entities:
                if entity not in first:
                    first[entity] = entity, 1.0, start, end
        return first.values()

    def highest(self, entity: int) -> float:
        """The most that an entity can score. Alerts are scaled by it, since they cannot wait for the stream's end."""
        return 1.0

    def occurrences(self, content: str) -> dict[int, list[Span]]:
        found: dict[int, list[Span]] = {}
        for start, end, entities in self.names.find(content):
            for entity in entities:
                found.setdefault(entity, []).append((start, end))
        return found


def judged_occurrences(
    entities: Sequence[Followed], examples: Sequence[JudgedDocument]
) -> Iterator[tuple[str, bool, str, list[Span]]]:
    """For each judged pair with a name in it: the entity's id, whether it is central, the content and the names."""
    names = NameMatch(entities)
    for document, ratings in examples:
        for entity, spans in names.occurrences(content := document.content).items():
            if (rating := ratings.get(id := entities[entity].id)) is not None:
                yield id, rating >= CENTRAL, content, spans


def whole_score(score: float) -> int:
    """As a run file has it: from 1 to 1000."""
    return min(TOP_SCORE, max(1, round(score * TOP_SCORE)))
