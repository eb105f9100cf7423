"""Whole logs: ranking, expanding and training, as the commands do."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from notables import files
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.report import Report
from notables.session.collection import read_collection
from notables.session.encoder import Encoder
from notables.session.index import Index
from notables.session.index_file import Sources
from notables.session.live import Session
from notables.session.logs import read_log
from notables.session.records import History, Hit, Run, SessionMethod, Task
from notables.session.trec import read_run
from notables.session.weights import load_weights
from notables.store import Graph, Store, open_store

_NO_TEXT = (
    "This index is of format 1 and keeps no text, so the encoder reads each document as a list of its words. "
    "To give it the text, delete the index and make it again."
)


class Setup(NamedTuple):
    """How to treat each session of a log. PDEL uses the log's narrative, where there is one, unless told not to."""

    method: SessionMethod | str = SessionMethod.LEARNT
    task: Task | str = Task.RL4
    narrative: bool = True
    model: Source | None = None
    graph: Graph = None
    encoder: Encoder | Source | None = None

    def tag(self, histories: Sequence[History]) -> str:
        told = self.method == SessionMethod.PDEL and self.narrative and any(history.narrative for history in histories)
        return f"{self.method}{'+narrative' if told else ''}{'' if self.encoder is None else '+encoder'}.{self.task}"

    def sessions(self, histories: Sequence[History], index: Index | None, report: Report) -> Iterator[Session]:
        if self.model is not None and self.method != SessionMethod.LEARNT:
            raise NotablesError(f"the method {self.method} takes no model")
        model = load_weights(self.model)
        encoder = self.encoder if self.encoder is None or isinstance(self.encoder, Encoder) else Encoder(self.encoder)
        if encoder is not None and index is not None and index.openings is None:
            report.notices.append(_NO_TEXT)
        with _kept_open(self.graph if self.method == SessionMethod.LEARNT else None) as store:
            for history in histories:
                told = history.narrative if self.narrative else ""
                session = Session(
                    index, self.method, self.task, model=model, graph=store, narrative=told, encoder=encoder
                )
                yield session.replay(history)
                report.count("sessions")


DEFAULT = Setup()


def run_sessions(
    log: Source,
    index: Index,
    setup: Setup = DEFAULT,
    *,
    depth: int = 1000,
    unseen: bool = False,
    report: Report | None = None,
) -> Run:
    """Rank the index's documents for the current query of each session. ``unseen`` leaves out what was shown."""
    report = report or Report()
    histories, rankings = read_log(log, report), {}
    for history, session in zip(histories, setup.sessions(histories, index, report), strict=True):
        rankings[history.id] = session.rank(depth, unseen=unseen)
        if not rankings[history.id]:
            problem = f"session {history.id}: no document matches {history.turns[-1].query[:60]!r}"
            report.skip(InputError(log, problem), "sessions with no result")
    return Run(setup.tag(histories), rankings)


def rerank_sessions(
    log: Source,
    candidates: Source,
    collection: Index | Sources,
    setup: Setup = DEFAULT,
    *,
    mu: float | None = None,
    depth: int = 1000,
    unseen: bool = False,
    report: Report | None = None,
) -> Run:
    """Reorder another engine's run. Given files, it holds only the candidates and shown results in memory."""
    report = report or Report()
    histories, given = read_log(log, report), read_run(candidates).rankings
    report.count("sessions without candidates", sum(history.id not in given for history in histories))
    if not (histories := [history for history in histories if history.id in given]):
        raise InputError(candidates, "has none of the log's sessions")
    wanted = {hit.id for history in histories for hit in given[history.id]}
    if isinstance(collection, Index):
        index = collection
    else:
        kept = wanted.union(*(_result_ids(history, Task(setup.task)) for history in histories))
        index = Index.build((d for d in read_collection(files.listed(collection)) if d.id in kept), mu, report)
    if wanted.isdisjoint(index.row):
        raise InputError(candidates, "none of its documents is in the collection")
    report.count("candidates not in the collection, ranked last", len(wanted - index.row.keys()))
    rankings: dict[str, list[Hit]] = {}
    for history, session in zip(histories, setup.sessions(histories, index, report), strict=True):
        hidden = history.shown if unseen else ()
        rankings[history.id] = session.rerank(hit.id for hit in given[history.id] if hit.id not in hidden)[:depth]
    return Run(setup.tag(histories), rankings)


def expand_sessions(
    log: Source,
    index: Index | None = None,
    setup: Setup = DEFAULT,
    report: Report | None = None,
) -> tuple[str, dict[str, str]]:
    """The run's tag, and each session's expanded query in Indri's syntax. ``index`` may be a sample, or missing."""
    report = report or Report()
    setup = setup._replace(encoder=None)  # It orders documents, and has no part in a query.
    histories, queries = read_log(log, report), {}
    for history, session in zip(histories, setup.sessions(histories, index, report), strict=True):
        if query := session.indri():
            queries[history.id] = query
        else:
            report.skip(InputError(log, f"session {history.id}: no word to search for"), "sessions with no query")
    return setup.tag(histories), queries


def _result_ids(history: History, task: Task) -> set[str]:
    return {result.id for turn in history.visible(task) for result in turn.results}


def _kept_open(graph: Graph) -> AbstractContextManager[Store | None]:
    """One store for a whole log, or none where no graph is named."""
    return nullcontext() if graph is None else open_store(graph)
