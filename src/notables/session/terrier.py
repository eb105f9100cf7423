"""The session methods as PyTerrier transformers. Needs the ``pyterrier`` extra."""

from collections.abc import Iterable

import pandas as pd
import pyterrier as pt

from notables.errors import NotablesError
from notables.report import Report
from notables.session.batch import DEFAULT, Setup
from notables.session.index import Index
from notables.session.live import Session
from notables.session.records import Document, History
from notables.session.terms import plain_words


class _SessionTransformer(pt.Transformer):
    def __init__(self, histories: Iterable[History], setup: Setup = DEFAULT, index: Index | None = None) -> None:
        self.histories, self.setup, self.index = list(histories), setup, index

    def topics(self) -> pd.DataFrame:
        """The frame to start a pipeline with: each session's number as ``qid``, and its current query."""
        rows = [(history.id, " ".join(plain_words(history.turns[-1].query))) for history in self.histories]
        return pd.DataFrame(rows, columns=["qid", "query"])

    def _sessions(self, qids: Iterable[str]) -> Iterable[Session]:
        by_id = {history.id: history for history in self.histories}
        try:
            return self.setup.sessions([by_id[str(qid)] for qid in qids], self.index, Report())
        except KeyError as error:
            raise NotablesError(f"the qid {error} is not a session of the log") from None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.setup.tag(self.histories)})"


class Expander(_SessionTransformer):
    """Queries to queries: rewrites each as weighted words, which Terrier stems as it did its index.

    ``index`` may hold a sample of the collection, for feedback, spelling and PDEL's states. Follow it with BM25, DPH
    or Hiemstra_LM: Terrier 5.11's DirichletLM ignores the weights of query terms.
    """

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.query_frame(inp, extra_columns=["query"])
        queries = [
            " ".join(f"{word}^{weight:.9f}" for word, weight in session.expansion().items())
            for session in self._sessions(inp["qid"])
        ]
        return pt.model.push_queries(inp).assign(query=queries)


class Reranker(_SessionTransformer):
    """Results to results: scores each query's documents by their ``text``, and ``title`` if there is one."""

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.result_frame(inp, extra_columns=["text"])
        results = inp.reset_index(drop=True).assign(score=0.0)
        groups = dict(list(results.groupby("qid", sort=False)))
        for group, session in zip(groups.values(), self._sessions(groups), strict=True):
            fields = group.reindex(columns=["docno", "text", "title"]).astype(object).fillna("").astype(str)
            scores = dict(session.rerank(map(Document._make, fields.itertuples(index=False))))
            results.loc[group.index, "score"] = fields["docno"].map(scores)
        return pt.model.add_ranks(results).sort_values(["qid", "rank"], ignore_index=True)
