"""A corpus's feature vectors, ready to learn from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

from notables.features.groups import USERS_GROUP, Description, describe_topics
from notables.features.values import Recipe
from notables.features.vectors import Vector, sparse, vectors
from notables.pipeline.topics import TOPICS_AT_ONCE
from notables.ranking.corpus import LabelledTopic
from notables.report import Report
from notables.store import Store


def describe_corpus(
    store: Store, corpus: Sequence[LabelledTopic], recipe: Recipe, report: Report | None = None
) -> list[Description]:
    descriptions = []
    for start in range(0, len(corpus), TOPICS_AT_ONCE):
        topics = [item.topic for item in corpus[start : start + TOPICS_AT_ONCE]]
        descriptions += describe_topics(store, topics, recipe)
        if report is not None:
            report.count("topics described", len(topics))
    return descriptions


@dataclass(frozen=True)
class Examples:
    """``vectors`` and ``matrices`` have an item for each topic of the ``corpus``."""

    recipe: Recipe
    corpus: Sequence[LabelledTopic]
    vectors: Sequence[list[Vector]]
    matrices: Sequence[csr_matrix]
    columns: Sequence[str]

    @classmethod
    def of(cls, corpus: Sequence[LabelledTopic], descriptions: Sequence[Description], recipe: Recipe) -> Self:
        """The descriptions may hold more groups than the recipe takes."""
        found = [
            vectors(item.topic, _only(description, recipe), recipe.level, recipe.aggregate)
            for item, description in zip(corpus, descriptions, strict=True)
        ]
        columns = sorted({name for topic in found for vector in topic for name in vector.values})
        return cls(recipe, corpus, found, [sparse((v.values for v in topic), columns) for topic in found], columns)

    def take(self, topics: Iterable[int]) -> "Examples":
        chosen = list(topics)
        corpus, found = [self.corpus[i] for i in chosen], [self.vectors[i] for i in chosen]
        return Examples(self.recipe, corpus, found, [self.matrices[i] for i in chosen], self.columns)

    def kept(self) -> "Examples":
        """The topics that pass the paper's filters."""
        return self.take(number for number, item in enumerate(self.corpus) if not item.dropped_by)

    @property
    def matrix(self) -> csr_matrix:
        return vstack(self.matrices, format="csr")

    @property
    def sizes(self) -> NDArray[np.int64]:
        return np.array([len(topic) for topic in self.vectors])

    @property
    def labels(self) -> NDArray[np.bool_]:
        """One for each vector."""
        pairs = zip(self.corpus, self.vectors, strict=True)
        return np.array([item.matches[vector.person] is not None for item, topic in pairs for vector in topic])


def _only(description: Description, recipe: Recipe) -> Description:
    groups = (*recipe.groups, USERS_GROUP) if recipe.queries else recipe.groups
    return {group: described for group, described in description.items() if group in groups}
