"""The default method: a query mixed from the session's terms, feedback on it, and evidence about each document."""

from collections.abc import Callable, Sequence

import numpy as np

from notables.session import evidence
from notables.session.index import Index, Rows, Scores
from notables.session.ranker import Ranker, query_of, relevance_model
from notables.session.records import State, Turn
from notables.session.terms import Terms, normalised
from notables.session.weights import Weights

FEEDBACK = "feedback"
FEEDBACK_DOCUMENTS = 20
FEEDBACK_TERMS = 20
ANCHOR = 0.5
"""Feedback brings this much of the first query with it, so that it cannot drift off. Training alone would let it."""
TEXT_RANGE = 2.0
"""Text scores are scaled to this range, so that one set of weights fits snippets and pages, few and many."""
LEAST_RANGE = 1e-3

Aliases = Callable[[str], Terms]


class Learnt(Ranker):
    def __init__(self, index: Index, weights: Weights, aliases: Aliases | None = None) -> None:
        super().__init__(index)
        self.weights, self.aliases = weights, aliases

    def sources(self, turns: Sequence[Turn]) -> dict[str, Terms]:
        return evidence.term_sources(turns, self.index, self.aliases(turns[-1].query) if self.aliases else {})

    def states(self, turns: Sequence[Turn]) -> list[State]:
        sources = self.sources(turns)
        masses = normalised({label: self.weights.terms[label] * sum(bag.values()) for label, bag in sources.items()})
        first = [State(label, mass, normalised(sources[label])) for label, mass in masses.items()]
        scores, rows = self.index.whole.likelihood(query_of(first))
        hits = self.index.best(scores, rows, FEEDBACK_DOCUMENTS)
        feedback = relevance_model(self.index, hits, FEEDBACK_TERMS, _scale(scores))
        own, fed = self.weights.documents["query"], self.weights.documents[FEEDBACK]
        return [*first, State(FEEDBACK, fed / (own + ANCHOR * fed) if fed else 0.0, feedback)]

    def scores(self, turns: Sequence[Turn], states: Sequence[State], documents: Index) -> tuple[Scores, Rows]:
        columns, rows = features(turns, states, documents)
        scores = np.zeros(len(documents))
        for name, weight in self.weights.documents.items():
            scores += weight * columns[name]
        return scores, rows


def features(turns: Sequence[Turn], states: Sequence[State], index: Index) -> tuple[dict[str, Scores], Rows]:
    """A column for each weight of the final score, and the rows that match the query or were shown."""
    first = query_of(state for state in states if state.label != FEEDBACK)
    query, matched = index.whole.likelihood(first)
    feedback, fed = index.whole.likelihood(next(state.terms for state in states if state.label == FEEDBACK))
    scale = _scale(query)
    columns = {
        "query": scale * query,
        FEEDBACK: min(scale, _scale(feedback)) * feedback + ANCHOR * scale * query,
        "title": scale * index.titles.likelihood(first)[0],
        **evidence.quality(index),
        **evidence.behaviour(turns, index),
    }
    ranked = columns["shown"] > 0
    ranked[matched] = ranked[fed] = True
    return columns, np.flatnonzero(ranked)


def _scale(scores: Scores) -> float:
    return TEXT_RANGE / max(float(np.ptp(scores)) if len(scores) else 0, LEAST_RANGE)
