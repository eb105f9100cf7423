"""Features of many topics as one table, with labels where a timeline gave them."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.features.groups import describe_topics
from notables.features.values import Recipe
from notables.features.vectors import vectors
from notables.records import Topic
from notables.report import Report
from notables.store import Store

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_LABELS = """MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[l:LABELLED_BY]->(:Timeline)
RETURN p.id AS id, l.listed AS listed"""


class Row(NamedTuple):
    """``id`` is the same in every export of the same text. ``label`` is None where the topic has no timeline."""

    id: str
    topic: str
    name_set: str
    name: str
    label: bool | None


@dataclass(frozen=True)
class FeatureTable:
    """Feature vectors: one for each of the ``rows``, over the ``columns`` in order of name.

    Only the cells that are not 0 are held. Those of row ``n`` are ``cells[starts[n]:starts[n + 1]]``, and ``places``
    has the number of each one's column.
    """

    rows: list[Row]
    columns: list[str]
    cells: NDArray[np.float64]
    places: NDArray[np.int64]
    starts: NDArray[np.int64]

    @cached_property
    def matrix(self) -> "csr_matrix":
        """The same as scipy's sparse matrix, which needs the extra ``train``."""
        from scipy.sparse import csr_matrix

        return csr_matrix((self.cells, self.places, self.starts), (len(self.rows), len(self.columns)))


def tabulate(
    store: Store, batches: Iterable[Sequence[Topic]], recipe: Recipe, report: Report | None = None
) -> FeatureTable:
    rows, cells, places, starts = [], array("d"), array("q"), [0]
    numbers: dict[str, int] = defaultdict(count().__next__)
    for topics in filter(None, batches):
        labels = {row["id"]: row["listed"] for row in store.read(_LABELS, topics=[topic.id for topic in topics])}
        for topic, description in zip(topics, describe_topics(store, topics, recipe), strict=True):
            for vector in vectors(topic, description, recipe.level, recipe.aggregate):
                name_set = topic.name_sets[vector.person].id
                rows.append(Row(vector.id, topic.name, name_set, vector.name, labels.get(name_set)))
                cells.fromlist(list(vector.values.values()))
                places.fromlist(list(map(numbers.__getitem__, vector.values)))
                starts.append(len(cells))
        if report is not None:
            report.count("topics described", len(topics))
    columns = sorted(numbers)
    sorted_place = np.argsort([numbers[column] for column in columns])
    held = np.flatnonzero(np.asarray(cells))
    held_places, held_starts = sorted_place[np.asarray(places)[held]], np.searchsorted(held, starts)
    order = np.lexsort((held_places, np.repeat(np.arange(len(rows)), np.diff(held_starts))))
    return FeatureTable(rows, columns, np.asarray(cells)[held[order]], held_places[order], held_starts)
