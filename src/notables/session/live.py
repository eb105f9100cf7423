"""A session that is fed as it happens."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np

from notables.errors import NotablesError
from notables.files import Source
from notables.session.encoder import Encoder
from notables.session.index import Index
from notables.session.learnt import Learnt
from notables.session.meaning import REORDERED, by_meaning
from notables.session.other_names import OtherNames
from notables.session.pdel import PDEL
from notables.session.ranker import (
    RECENT_TURNS,
    RESULTS_READ,
    RM3,
    CurrentQuery,
    JoinedQueries,
    SessionRanker,
    query_of,
)
from notables.session.records import Click, Document, History, Hit, SessionMethod, State, Task, Turn
from notables.session.staged import Staged
from notables.session.terms import Terms, heaviest, normalised, plain_words, term
from notables.session.weights import Model, Weights, load_weights
from notables.store import Graph

_BASELINES: dict[SessionMethod, type[SessionRanker]] = {
    SessionMethod.CURRENT: CurrentQuery,
    SessionMethod.JOINED: JoinedQueries,
    SessionMethod.RM3: RM3,
}


class Session:
    """Tell it each `query`, what you `show` and each `click`; ask it to `rank`, to `rerank`, or for its `expansion`.

    Without an ``index`` it knows only the results that it is shown, which is enough to rerank and to expand.
    Only the learnt method uses ``model`` and ``graph``, and only PDEL uses ``narrative``. An ``encoder``
    reorders the best documents of any method by their meaning; share one `Encoder` between sessions, to load it once.
    """

    def __init__(
        self,
        index: Index | None = None,
        method: SessionMethod | str = SessionMethod.LEARNT,
        task: Task | str = Task.RL4,
        *,
        model: Model | Source | None = None,
        graph: Graph = None,
        narrative: str = "",
        encoder: Encoder | Source | None = None,
    ) -> None:
        self.index, self.method, self.task = index, SessionMethod(method), Task(task)
        self.history = History("", (), narrative=narrative)
        self._model = model if isinstance(model, Weights | Mapping) else load_weights(model)
        self._encoder = encoder if encoder is None or isinstance(encoder, Encoder) else Encoder(encoder)
        self._aliases = None if graph is None else OtherNames(graph)
        self._ranker = None if index is None else self._ranker_on(index)

    def replay(self, history: History) -> Self:
        """Take the turns of a logged session in place of one's own."""
        return self._with(history.turns)

    def query(self, text: str) -> Self:
        return self._with((*self.history.turns, Turn(text)))

    def show(self, results: Iterable[Document | Hit | str]) -> Self:
        """Record results of the current query, in order. Calling it again adds a further page."""
        *earlier, turn = self._turns()
        page = (r if isinstance(r, Document) else Document(r if isinstance(r, str) else r.id) for r in results)
        return self._with((*earlier, turn._replace(results=(*turn.results, *page))))

    def click(self, result: int | str, dwell: float | None = None) -> Self:
        """Record a click on a result of the current query, by rank from 1 or by id, and the seconds spent there."""
        *earlier, turn = self._turns()
        if (position := turn.position(result)) is None:
            raise NotablesError(f"a click on {result!r}, which is not among the {len(turn.results)} results shown")
        if dwell is not None and not dwell >= 0:
            raise NotablesError(f"a dwell time of {dwell} seconds")
        return self._with((*earlier, turn._replace(clicks=(*turn.clicks, Click(position, dwell)))))

    def rank(self, depth: int = 10, *, unseen: bool = False) -> list[Hit]:
        """The best documents of the index for the current query; with ``unseen``, none that was shown before."""
        if self.index is None or self._ranker is None:
            raise NotablesError("ranking needs an index; without one, rerank your own candidates")
        turns = self._visible()
        scores, rows = self._ranker.scores(turns, self._ranker.states(turns), self.index)
        if unseen:
            rows = rows[~np.isin(rows, self.index.rows(self.history.shown))]
        if self._encoder is None or depth < 1:
            return self.index.best(scores, rows, depth)
        hits = self.index.best(scores, rows, max(depth, REORDERED))
        return by_meaning(hits, turns, self._encoder, self.index, self.index)[:depth]

    def rerank(self, candidates: Iterable[Document | str]) -> list[Hit]:
        """All the candidates, best first: documents from another engine, or ids of documents in the index.

        Ids that the index lacks come last, in the order given.
        """
        given = list(candidates)
        ids = list(dict.fromkeys(c if isinstance(c, str) else c.id for c in given))
        documents = [c for c in given if not isinstance(c, str)]
        turns = self._visible()
        if self.index is None:  # The results that were shown add to the little that it knows of the collection.
            documents += [r for turn in turns[-RECENT_TURNS:] for r in turn.results[:RESULTS_READ] if r.text or r.title]
        pool = Index.build(documents) if documents or self.index is None else self.index
        ranker = self._ranker or self._ranker_on(pool)
        hits = pool.best(ranker.scores(turns, ranker.states(turns), pool)[0], pool.rows(ids), len(ids) or 1)
        if self._encoder is not None:
            hits = by_meaning(hits, turns, self._encoder, ranker.index, pool)
        floor = hits[-1].score if hits else 0.0
        return hits + [Hit(name, floor - n) for n, name in enumerate((i for i in ids if i not in pool.row), 1)]

    def states(self) -> list[State]:
        """Where the expanded query comes from, with its terms spelt as words."""
        turns = self._visible()
        shown = [result for turn in turns for result in turn.results]
        index = Index.build(shown) if self.index is None else self.index
        states = [s for s in (self._ranker or self._ranker_on(index)).states(turns) if s.weight and s.terms]
        texts = [self.history.narrative, *(f"{r.title} {r.text}" for r in shown)]
        texts += self._aliases.names(turns[-1].query) if self._aliases and self.method == SessionMethod.LEARNT else ()
        known = {term(word): word for text in texts for word in plain_words(text)}
        typed = {term(word): word for turn in turns for word in plain_words(turn.query)}

        def spelt(name: str) -> str:
            return typed.get(name) or (index.spellings[index.column[name]] if name in index.column else known[name])

        return [state._replace(terms={spelt(name): w for name, w in state.terms.items()}) for state in states]

    def expansion(self) -> Terms:
        """The expanded query as words, heaviest first, with weights that add up to 1."""
        query = normalised(query_of(self.states()))
        return heaviest(query, len(query))

    def indri(self) -> str:
        """The expanded query in Indri's syntax; empty if it has no words."""
        pairs = " ".join(f"{weight:.6f} {word}" for word, weight in self.expansion().items() if weight >= 1e-6)
        return pairs and f"#weight( {pairs} )"

    def _with(self, turns: tuple[Turn, ...]) -> Self:
        self.history = dataclasses.replace(self.history, turns=turns)
        return self

    def _turns(self) -> tuple[Turn, ...]:
        if not self.history.turns:
            raise NotablesError("the session has no query yet")
        return self.history.turns

    def _visible(self) -> tuple[Turn, ...]:
        self._turns()
        return self.history.visible(self.task)

    def _ranker_on(self, index: Index) -> SessionRanker:
        if self.method == SessionMethod.LEARNT:
            if isinstance(self._model, Weights):
                return Learnt(index, self._model._asdict(), self._aliases)
            return Staged(index, self._model[self.task], self._aliases)
        if self.method == SessionMethod.PDEL:
            return PDEL(index, self.history.narrative)
        return _BASELINES[self.method](index)
