"""What all methods share, and the three baselines."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache

from notables.session.index import Index, Rows, Scores
from notables.session.records import Document, Hit, State, Turn
from notables.session.terms import Terms, content_terms, heaviest, mixed, normalised, query_terms, shares

RECENT_TURNS = 20
"""How far back the learnt method and PDEL look, so that an update costs no more in a long session."""
RESULTS_READ = 100


class SessionRanker(ABC):
    """A method. It expands the current query with what ``index`` holds."""

    def __init__(self, index: Index) -> None:
        self.index = index

    @abstractmethod
    def states(self, turns: Sequence[Turn]) -> list[State]: ...

    def scores(self, turns: Sequence[Turn], states: Sequence[State], documents: Index) -> tuple[Scores, Rows]:
        """A score for each of ``documents``, and the rows that match at all."""
        return documents.whole.likelihood(query_of(states))


class CurrentQuery(SessionRanker):
    def states(self, turns: Sequence[Turn]) -> list[State]:
        return [State("current query", 1.0, shares(query_terms(turns[-1].query)))]


class JoinedQueries(SessionRanker):
    def states(self, turns: Sequence[Turn]) -> list[State]:
        return [State("all queries", 1.0, shares(name for turn in turns for name in query_terms(turn.query)))]


class RM3(SessionRanker):
    """The current query with pseudo-relevance feedback, at the usual 10 documents, 10 terms and equal weights."""

    def states(self, turns: Sequence[Turn]) -> list[State]:
        terms = query_terms(turns[-1].query)
        feedback = relevance_model(self.index, self.index.search(shares(terms), 10), size=10, sharpness=len(terms))
        return [State("current query", 0.5, shares(terms)), State("feedback", 0.5, feedback)]


def query_of(states: Iterable[State]) -> Terms:
    return mixed((state.weight, state.terms) for state in states)


def relevance_model(index: Index, hits: Sequence[Hit], size: int, sharpness: float) -> Terms:
    """The top terms of the hits. With the query's length as ``sharpness``, each hit counts as its likelihood."""
    weights = {hit.id: math.exp(sharpness * (hit.score - hits[0].score)) for hit in hits}
    return normalised(index.language(weights, size))


def result_bag(index: Index, result: Document) -> Terms:
    """The terms of a result's title and snippet, or of the indexed document where a log has only its id."""
    return _snippet_terms(result) if result.text or result.title else index.bag(result.id)


def result_terms(index: Index, results: Iterable[tuple[float, Document]], size: int) -> Terms:
    """The top terms of weighted results: of title and snippet, or of the indexed document where a log has only ids."""
    bags: list[tuple[float, Terms]] = []
    bare: Terms = {}
    for weight, result in results:
        if result.text or result.title:
            bags.append((weight, _snippet_terms(result)))
        else:
            bare[result.id] = bare.get(result.id, 0) + weight
    return normalised(heaviest(mixed([*bags, (1, index.language(bare, size))]), size))


@lru_cache(maxsize=RECENT_TURNS * RESULTS_READ)
def _snippet_terms(result: Document) -> Terms:
    """Each update reads the recent turns again."""
    return shares(content_terms(f"{result.title} {result.text}"))
