"""Running a method over a stream: alerts as they come, or a file that a stopped run can finish."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Any

import orjson

from notables import files
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.parallel import ordered_map
from notables.report import Report
from notables.stream.alerts import Alert, Copies
from notables.stream.choosing import choose
from notables.stream.documents import Document, make_document
from notables.stream.entities import Entities, Followed, read_entities
from notables.stream.job import Job
from notables.stream.journal import Journal, folder_for, open_journal
from notables.stream.methods.settings import Settings
from notables.stream.run_file import header_line, write_rows
from notables.stream.sources import batches, find_files, is_live, pass_on

if TYPE_CHECKING:
    from notables.store import Graph

Sources = Source | Iterable[Source]
ALERT_ENDINGS = (".jsonl", ".ndjson")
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
        self._job = Job(name, chosen, chosen.threshold if threshold is None else threshold)
        self._copies, self._report = Copies(), report

    def alerts(self, document: Document) -> list[Alert]:
        """Best first. A copy of a story that this filter was given before is marked."""
        plain = make_document(str(document.id), document.time, document.title or "", document.text)
        return list(self._marked(self._job.lines([plain])))

    def _marked(self, lines: bytes) -> Iterator[Alert]:
        return _alerts(lines.splitlines(), self._copies, self._report)


def filter_stream(
    documents: Sources,
    entities: Entities,
    *,
    method: str | None = None,
    model: Source | None = None,
    settings: Settings = _DEFAULTS,
    threshold: int | None = None,
    graph: "Graph" = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Iterator[Alert]:
    """An alert for each pair that scores above ``threshold``, which is the method's own by default, in stream order.

    With a report, corrupt records and cut-off files are recorded there and the stream goes on; without, they raise.
    """
    paths = find_files(documents)
    own = Filter(
        entities, method=method, model=model, settings=settings, threshold=threshold, graph=graph, report=report
    )
    if any(map(is_live, paths)):
        # Workers hand back a result only once later batches have come, which in a quiet pipe can take hours.
        if scheduler is not None:
            raise NotablesError("alerts from a pipe are made in this process; drop --scheduler, or write a run file")
        workers = 1
    with closing(ordered_map(own._job, batches(paths), workers=workers, scheduler=scheduler)) as results:
        for done in results:
            yield from own._marked(done.lines)
            pass_on(done.report, report)


def write_alerts(alerts: Iterable[Alert], stream: IO[bytes]) -> None:
    """As JSON Lines, each flushed at once."""
    for alert in alerts:
        stream.write(orjson.dumps(alert._asdict(), option=orjson.OPT_APPEND_NEWLINE))
        stream.flush()


def write_run(
    documents: Sources,
    entities: Entities,
    out: Source | None,
    *,
    alerts: bool | None = None,
    method: str | None = None,
    model: Source | None = None,
    settings: Settings = _DEFAULTS,
    threshold: int | None = None,
    graph: "Graph" = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> None:
    """Write a KBA run with every scored pair, or ``alerts``, which are the default for ".jsonl" and for no ``out``.

    The file appears when the run ends. If it is stopped, the same call goes on from where it was. A run whose
    stream had a cut-off file says so in its first line. The other arguments are those of `filter_stream`.
    """
    paths = find_files(documents)
    inputs = [*paths, *(given for given in (entities, model) if isinstance(given, str | PathLike))]
    alerts = (out is None or files.suffix(out) in ALERT_ENDINGS) if alerts is None else alerts
    if threshold is not None and not alerts:
        raise NotablesError("a run file has every scored pair; --threshold is for alerts")
    live = any(map(is_live, paths))
    if out is not None:
        _check_output(out, inputs)
    if alerts and (out is None or live):
        options: dict[str, Any] = {"method": method, "model": model, "settings": settings, "threshold": threshold}
        found = filter_stream(
            paths, entities, graph=graph, workers=workers, scheduler=scheduler, report=report, **options
        )
        # A pipe may never end, so its alerts are added to the file as they come.
        with ExitStack() as stack:
            write_alerts(found, sys.stdout.buffer if out is None else stack.enter_context(files.opener(out)(out, "ab")))
        if report is not None and _nothing_read(report):
            raise NotablesError("no document could be read")
        return
    name, chosen = choose(everyone := followed(entities, graph, report), method, model, settings)
    job = Job(name, chosen, (chosen.threshold if threshold is None else threshold) if alerts else None)
    with ExitStack() as stack:
        resumable = out is not None and not live and (Path(out).is_file() or not Path(out).exists())
        folder = folder_for(out) if out and resumable else Path(stack.enter_context(TemporaryDirectory())) / "run"
        fingerprint = _fingerprint(paths, model, everyone, name, settings, job.threshold) if resumable else ""
        journal = stack.enter_context(open_journal(folder, fingerprint))
        _fill(journal, job, paths, workers, scheduler, report)
        if not (nothing_read := _nothing_read(journal.report)):
            with _output(out) as stream:
                if alerts:
                    write_alerts(_alerts(journal.read(), Copies(), report), stream)
                else:
                    stream.write(header_line(name, settings, entities, journal.report))
                    write_rows(journal, chosen.floor, stream)
    if nothing_read:
        raise NotablesError("no document could be read, so nothing was written")


def _check_output(out: Source, inputs: Sequence[Source]) -> None:
    files.refuse_overwrite(out, inputs)
    if Path(out).is_dir() or not Path(out).parent.is_dir():
        raise InputError(out, "is a folder; name a file" if Path(out).is_dir() else "its folder does not exist")


def _nothing_read(report: Report) -> bool:
    return not report.counts["documents read"] and bool(report.failed or report.skipped)


def _fill(
    journal: Journal, job: Job, paths: list[str], workers: int | None, scheduler: str | None, report: Report | None
) -> None:
    if report is not None:
        report.count("documents from the stopped run", journal.report.counts["documents read"])
    pass_on(journal.report, report)
    with closing(ordered_map(job, batches(paths, journal.place), workers=workers, scheduler=scheduler)) as results:
        for done in results:
            pass_on(done.report, report)
            journal.add(done)


def _fingerprint(paths: list[str], model: Source | None, entities: list[Followed], *options: Any) -> str:
    """Changes when a file, an entity or an option does. This file stands for the installed code and model."""
    states = ((str(path), os.stat(path)) for path in (*paths, model or __file__))  # noqa: PTH116
    sizes = [(ascii(path), state.st_size, state.st_mtime_ns) for path, state in states]
    return hashlib.sha256(orjson.dumps([sizes, entities, options], default=tuple)).hexdigest()


def _alerts(lines: Iterable[bytes], copies: Copies, report: Report | None) -> Iterator[Alert]:
    for hashes, rows in map(orjson.loads, lines):
        for alert in copies.mark(hashes, [Alert(*row) for row in rows]):
            if report is not None:
                report.count("alerts" if alert.copy_of is None else "alerts for copies")
            yield alert


@contextmanager
def _output(out: Source | None) -> Iterator[IO[bytes]]:
    if out is None:
        yield sys.stdout.buffer
    else:
        with files.whole_file(out) as draft, files.opener(out)(draft, "wb") as stream:
            yield stream
