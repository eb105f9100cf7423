"""Running a method over a stream, for a program: alerts for one document, or for all as they come."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

import orjson

from notables import files
from notables.errors import NotablesError
from notables.files import Source
from notables.report import Report
from notables.stream.alerts import Alert, Copies
from notables.stream.choosing import choose
from notables.stream.documents import Document, make_document
from notables.stream.entities import Entities, Followed, read_entities
from notables.stream.fetching import is_feed_address
from notables.stream.job import FilterJob
from notables.stream.memory import open_memory
from notables.stream.methods.settings import SHORTEST_WATCH, Settings
from notables.stream.sources import find_files, is_pipe
from notables.stream.watching import Watch, new_alerts

if TYPE_CHECKING:
    from notables.store import Graph

Sources = Source | Iterable[Source]
_DEFAULTS = Settings()


def followed(entities: Entities, graph: "Graph", report: Report | None) -> list[Followed]:
    """The entities, with what the graph knows of them if there is one."""
    found = read_entities(entities)
    if report is not None:
        report.count("entities", len(found))
    if graph is None:
        return found
    from notables.stream.background import with_background

    return with_background(found, graph, report or Report())


def fingerprint(paths: Iterable[Source], model: Source | None, *others: Any) -> str:
    """Changes when a file, the model or one of the others does. This file stands for the installed code and model."""
    states = ((str(path), os.stat(path)) for path in (*paths, model or __file__))  # noqa: PTH116
    sizes = [(ascii(path), state.st_size, state.st_mtime_ns) for path, state in states]
    return hashlib.sha256(orjson.dumps([sizes, others], default=tuple)).hexdigest()


class Filter:
    """For documents that your program already holds, one at a time. The arguments are those of `filter_stream`."""

    def __init__(
        self,
        entities: Entities,
        *,
        method: str | None = None,
        model: Source | None = None,
        settings: Settings = _DEFAULTS,
        threshold: int | None = None,
        graph: "Graph" = None,
        report: Report | None = None,
    ) -> None:
        name, chosen = choose(followed(entities, graph, report), method, model, settings)
        self.job = FilterJob(name, chosen, chosen.threshold if threshold is None else threshold)
        self._model, self._settings, self._copies, self._report = model, settings, Copies(), report

    def alerts(self, document: Document) -> list[Alert]:
        """Best first. A copy of a story that this filter was given before is marked."""
        plain = make_document(str(document.id), document.time, document.title or "", document.text, document.link)
        return next(new_alerts(self.job.lines([plain]).splitlines(), self._copies, self._report), [])

    def fingerprint(self, paths: Iterable[Source] = ()) -> str:
        """Changes when one of the files, an entity or an option does."""
        job = self.job
        return fingerprint(paths, self._model, job.method.entities, job.system, self._settings, job.threshold)

    @contextmanager
    def watch(
        self,
        documents: Sources,
        memory: Source | None,
        every: float | None,
        workers: int | None,
        scheduler: str | None,
        keep_stories: bool = False,
    ) -> Iterator[Watch]:
        """This filter over the sources. Without a ``memory``, feeds and watches get one that lasts for this run."""
        sources = files.listed(documents)
        remembers = memory is not None or every is not None or keep_stories or any(map(is_feed_address, sources))
        with open_memory(memory, self.fingerprint()) if remembers else nullcontext() as opened:
            yield Watch(sources, self.job, opened, every, workers, scheduler, self._report)


def checked_paths(documents: Iterable[Source], watch: float | None, scheduler: str | None = None) -> list[str]:
    """The files and addresses of the sources, if they can be read so. A watched folder may be empty for now."""
    if watch is not None and not SHORTEST_WATCH <= watch < 1e9:
        raise NotablesError(f"the time between two looks must be a number of seconds, at least {SHORTEST_WATCH}")
    paths = find_files(source for source in documents if watch is None or not os.path.isdir(source))  # noqa: PTH112
    if watch is not None and any(map(is_pipe, paths)):
        raise NotablesError("a pipe is read as it comes, and cannot be read again; drop --watch")
    if scheduler is not None and any(map(is_pipe, paths)):
        raise NotablesError("alerts from a pipe are made in this process; drop --scheduler, or write a run file")
    return paths


def filter_stream(
    documents: Sources,
    entities: Entities,
    *,
    method: str | None = None,
    model: Source | None = None,
    settings: Settings = _DEFAULTS,
    threshold: int | None = None,
    memory: Source | None = None,
    watch: float | None = None,
    graph: "Graph" = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Iterator[Alert]:
    """An alert for each pair that scores above ``threshold``, which is the method's own by default, in stream order.

    ``documents`` are files, folders, feed addresses or "-". ``memory`` is a file that keeps what has raised an alert,
    so that a later call passes it over. With ``watch``, the sources are read again every so many seconds, without end.
    With a report, corrupt records, cut-off files and failed feeds are recorded there and the stream goes on; without,
    they raise `InputError`.
    """
    checked_paths(sources := files.listed(documents), watch, scheduler)
    own = Filter(
        entities, method=method, model=model, settings=settings, threshold=threshold, graph=graph, report=report
    )
    with own.watch(sources, memory, watch, workers, scheduler) as watching:
        for alerts in watching.stories():
            yield from alerts
