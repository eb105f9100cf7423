"""The paper's session model (sections 2.2.1 and 2.2.2): from a session to states and their expansion terms."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from notables.session.beliefs import Beliefs, Vocabulary
from notables.session.index import Index
from notables.session.ranker import RECENT_TURNS, RESULTS_READ, SessionRanker, result_terms
from notables.session.records import State, Turn
from notables.session.terms import Terms, normalised, query_terms, shares

DOCUMENTS_PER_STATE = 3
EXPANSION_TERMS = 5
CLICK_TERMS = 5
TERMS_PER_STATE = 100
MAX_SEEDS = 10
MAX_RESULT_LISTS = 5

_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)\s+(?![\sa-z])")


class PDEL(SessionRanker):
    """The states are seeded from the sentences of ``narrative``, or without one from the session's queries."""

    def __init__(self, index: Index, narrative: str = "") -> None:
        super().__init__(index)
        self.sentences = [text for text in _SENTENCE_END.split(" ".join(narrative.split())) if query_terms(text)]
        # Each update replays the session, as the paper's RL3 does, so retrievals are remembered.
        self._retrieved = lru_cache(maxsize=512)(self._retrieve)

    def states(self, turns: Sequence[Turn]) -> list[State]:
        turns, current = turns[-RECENT_TURNS:], shares(query_terms(turns[-1].query))
        if not (seeds := [(label, terms) for label, terms in self._seeds(turns) if terms]):
            return [State("current query", 1.0, current)]
        vocabulary = Vocabulary({name for _, terms in seeds for name in terms}, self.index.frequency)
        distributions = np.array([vocabulary.distribution(terms) for _, terms in seeds])
        beliefs = Beliefs.uniform([label for label, _ in seeds], distributions, vocabulary.background)
        for event in self._events(turns):
            beliefs = beliefs.after(vocabulary.distribution(self._retrieved(event)))
        states = [State("current query", float(len(beliefs.labels)), current)]
        for label, weight, probability, distribution in zip(
            beliefs.labels, beliefs.weights(), beliefs.probabilities, beliefs.distributions, strict=True
        ):
            top = np.argsort(-distribution, kind="stable")[:EXPANSION_TERMS]
            terms = normalised({vocabulary.terms[place]: float(distribution[place]) for place in top})
            states.append(State(label, float(weight), terms, float(probability)))
        return states

    def _seeds(self, turns: Sequence[Turn]) -> Iterator[tuple[str, Terms]]:
        queries = list(dict.fromkeys(turn.query.strip() for turn in reversed(turns)))[:MAX_SEEDS][::-1]
        for text in self.sentences[:MAX_SEEDS] or queries:
            yield f"{'narrative' if self.sentences else 'query'}: {text}", self._retrieved(tuple(query_terms(text)))
        for turn in [turn for turn in turns if turn.results][-MAX_RESULT_LISTS:]:
            listed = ((1.0, result) for result in turn.results[:RESULTS_READ])
            yield f"results: {turn.query.strip()}", result_terms(self.index, listed, TERMS_PER_STATE)

    def _events(self, turns: Sequence[Turn]) -> Iterator[tuple[str, ...]]:
        """The terms of each query, then the top terms of the snippets clicked for it. A lone query is no update."""
        for turn in turns:
            if len(turns) > 1:
                yield tuple(query_terms(turn.query))
            if turn.clicks:
                clicked = ((1.0, turn.results[click.position]) for click in turn.clicks)
                yield tuple(result_terms(self.index, clicked, CLICK_TERMS))

    def _retrieve(self, terms: tuple[str, ...]) -> Terms:
        """The language of a query's top documents, or its own terms if it finds none."""
        hits = self.index.search(shares(terms), DOCUMENTS_PER_STATE)
        return self.index.language({hit.id: 1.0 for hit in hits}, TERMS_PER_STATE) or shares(terms)
