"""The default method: a query mixed from the session's terms, feedback on it, and evidence about each document."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from notables.session import evidence
from notables.session.expansion import agreed_terms
from notables.session.index import Index, Rows, Scores
from notables.session.ranker import SessionRanker, query_of
from notables.session.records import State, Turn
from notables.session.terms import Terms, normalised

FEEDBACK = "feedback"
FEEDBACK_DOCUMENTS = 20
TEXT_RANGE = 2.0
"""Text scores are scaled to this range, so that one set of weights fits snippets and pages, few and many."""
LEAST_RANGE = 1e-3

Aliases = Callable[[str], Terms]


class Learnt(SessionRanker):
    """``weights`` has a number for each of the `columns` that is to count."""

    feedback_weight = 1.0
    """Feedback counts at most as much as the query that it comes from, as is usual in RM3."""

    def __init__(self, index: Index, weights: Mapping[str, float], aliases: Aliases | None = None) -> None:
        super().__init__(index)
        self.weights, self.aliases = weights, aliases

    def sources(self, turns: Sequence[Turn]) -> dict[str, Terms]:
        """The weighted terms of the query before feedback, by where they come from."""
        return evidence.term_sources(turns, self.index, self.aliases(turns[-1].query) if self.aliases else {})

    def states(self, turns: Sequence[Turn]) -> list[State]:
        sources = self.sources(turns)
        masses = normalised({label: sum(bag.values()) for label, bag in sources.items()})
        first = [State(label, mass, normalised(sources[label])) for label, mass in masses.items()]
        scores, rows = self.index.whole.likelihood(query := query_of(first))
        hits, scale = self.index.best(scores, rows, FEEDBACK_DOCUMENTS), _scale(scores)
        found = ((math.exp(scale * (hit.score - hits[0].score)), self.index.bag(hit.id)) for hit in hits)
        return [*first, State(FEEDBACK, self.feedback_weight, agreed_terms(query, found))]

    def columns(self, turns: Sequence[Turn], states: Sequence[State], index: Index) -> tuple[dict[str, Scores], Rows]:
        """Each kind of evidence about the documents of ``index``, and the rows that match the query or were clicked."""
        first = query_of(state for state in states if state.label != FEEDBACK)
        query, matched = index.whole.likelihood(first)
        feedback, fed = index.whole.likelihood(next(state.terms for state in states if state.label == FEEDBACK))
        scale = _scale(query)
        columns = {
            "query": scale * query,
            "text": scale * query + min(scale, _scale(feedback)) * feedback,
            "title": scale * index.titles.likelihood(first)[0],
            **evidence.quality(index),
            "dwell": evidence.dwell(turns, index),
        }
        ranked = columns["dwell"] > 0
        ranked[matched] = ranked[fed] = True
        return columns, np.flatnonzero(ranked)

    def scores(self, turns: Sequence[Turn], states: Sequence[State], documents: Index) -> tuple[Scores, Rows]:
        columns, rows = self.columns(turns, states, documents)
        scores = np.zeros(len(documents))
        for name, weight in self.weights.items():
            scores += weight * columns[name]
        return scores, rows


def _scale(scores: Scores) -> float:
    return TEXT_RANGE / max(float(np.ptp(scores)) if len(scores) else 0, LEAST_RANGE)
