"""Running a method over a stream into a file: a KBA run, or alerts as JSON Lines or as an Atom feed."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING

import orjson

from notables import files
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.parallel import ordered_map
from notables.report import Report
from notables.stream.alerts import Alert, Copies, Story
from notables.stream.entities import Entities
from notables.stream.fetching import is_feed_address
from notables.stream.filtering import Filter, Sources, checked_paths
from notables.stream.job import FilterJob
from notables.stream.journal import RunJournal, folder_for, open_journal
from notables.stream.memory import default_memory
from notables.stream.methods.settings import Output, Settings
from notables.stream.run_file import header_line, write_rows
from notables.stream.sources import batches, is_pipe, pass_on
from notables.stream.watching import Watch, new_alerts

if TYPE_CHECKING:
    from notables.store import Graph

STORIES_IN_A_FEED = 500
"""An Atom feed keeps this many of the latest stories, or more if more have come since it was last written."""
_BY_ENDING = dict.fromkeys((".jsonl", ".ndjson"), Output.JSONL) | dict.fromkeys((".atom", ".xml", ".rss"), Output.ATOM)
_DEFAULTS = Settings()


def write_run(
    documents: Sources,
    entities: Entities,
    out: Source | None,
    *,
    alerts: bool | None = None,
    atom: bool | None = None,
    method: str | None = None,
    model: Source | None = None,
    settings: Settings = _DEFAULTS,
    threshold: int | None = None,
    memory: Source | bool = True,
    watch: float | None = None,
    graph: "Graph" = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> None:
    """Write a KBA run with every scored pair, or ``alerts``, or alerts as an ``atom`` feed. By default ``out`` says.

    From files, the output appears when the run ends, and if it is stopped the same call goes on from where it was.
    Alerts from feed addresses or a ``watch`` are remembered between calls in a file of our choice, unless ``memory``
    names a file or is False. The other arguments are those of `filter_stream`. Raises `NotablesError` if no document
    can be read.
    """
    sources, format = files.listed(documents), _format(out, alerts, atom)
    paths = checked_paths(sources, watch, None if format == Output.RUN else scheduler)
    named_memory = None if isinstance(memory, bool) else memory
    if format == Output.RUN and (threshold, watch, named_memory) != (None, None, None):
        option = "--threshold" if threshold is not None else "--watch" if watch else "--memory"
        raise NotablesError(f"a run file has every scored pair; {option} is for alerts, in a .jsonl or .atom file")
    if format == Output.ATOM and watch and out is None:
        raise NotablesError("a watch writes its Atom feed again and again, so it needs --out")
    if out is not None:
        inputs = [*paths, *(path for path in (entities, model, named_memory) if isinstance(path, str | PathLike))]
        _check_output(out, inputs, named_memory, sources if watch else ())
    own = Filter(
        entities, method=method, model=model, settings=settings, threshold=threshold, graph=graph, report=report
    )
    name = files.stem(entities) if isinstance(entities, str | PathLike) else "entities"
    following, piped = watch is not None or any(map(is_feed_address, paths)), any(map(is_pipe, paths))
    if format != Output.RUN and (following or piped or named_memory or (out is None and format == Output.JSONL)):
        if chosen_for_user := following and memory is True:
            named_memory = _default_memory(out, entities, own)
        with own.watch(sources, named_memory, watch, workers, scheduler, format == Output.ATOM) as watching:
            if format == Output.ATOM:
                _keep_feed(watching, out, name)
            else:
                _append_alerts(watching, out)
        if report is not None and chosen_for_user and not report.counts["alerts"] and _passed_over(report):
            report.notices.append(f"nothing is new since the run kept in {named_memory}; --no-memory shows every alert")
        if report is not None and _nothing_read(report):
            raise NotablesError("no document could be read")
        return
    job = replace(own.job, threshold=None) if format == Output.RUN else own.job
    with ExitStack() as stack:
        resumable = out is not None and not (following or piped) and (Path(out).is_file() or not Path(out).exists())
        folder = folder_for(out) if out and resumable else Path(stack.enter_context(TemporaryDirectory())) / "run"
        journal = stack.enter_context(open_journal(folder, format + own.fingerprint(paths) if resumable else ""))
        _fill(journal, job, paths, workers, scheduler, report)
        if not (nothing_read := _nothing_read(journal.report)):
            with _output(out) as stream:
                if format == Output.RUN:
                    stream.write(header_line(job.system, settings, name, journal.report))
                    write_rows(journal, job.method.floor, stream)
                elif format == Output.JSONL:
                    _write_lines(new_alerts(journal.read(), Copies(), report), stream)
                else:
                    _write_feed(
                        [Story(time.time(), a) for a in new_alerts(journal.read(), Copies(), report)], name, stream
                    )
    if nothing_read:
        raise NotablesError("no document could be read, so nothing was written")


def _format(out: Source | None, alerts: bool | None, atom: bool | None) -> Output:
    by_ending = Output.JSONL if out is None else _BY_ENDING.get(files.suffix(out), Output.RUN)
    if atom or (atom is None and alerts is not False and by_ending == Output.ATOM):
        return Output.ATOM
    return Output.JSONL if (by_ending != Output.RUN if alerts is None else alerts) else Output.RUN


def _check_output(out: Source, inputs: Sequence[Source], memory: Source | None, watched: Sequence[Source]) -> None:
    files.refuse_overwrite(out, inputs)
    target = Path(out).resolve()
    if memory is not None and Path(memory).resolve() == target:
        raise InputError(out, "is also the memory; choose another name for the output")
    if any(target.is_relative_to(Path(source).resolve()) for source in watched):
        raise InputError(out, "lies in a watched folder, so its alerts would be read as documents")
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(out, "is a folder; name a file" if target.is_dir() else "its folder does not exist")


def _default_memory(out: Source | None, entities: Entities, own: Filter) -> Path:
    """The memory of an output that has been deleted goes with it."""
    if out is None or (Path(out).exists() and not Path(out).is_file()):
        given = entities if isinstance(entities, str | PathLike) else [e.id for e in own.job.method.entities]
        return default_memory(None, given)
    path = default_memory(out, [])
    if not Path(out).exists():
        path.unlink(missing_ok=True)
    return path


def _passed_over(report: Report) -> bool:
    return bool(report.counts["alerts raised before"] or report.counts["feeds unchanged"])


def _nothing_read(report: Report) -> bool:
    return not (report.counts["documents read"] or _passed_over(report)) and bool(report.failed or report.skipped)


def _append_alerts(watch: Watch, out: Source | None) -> None:
    with ExitStack() as stack:
        stream = sys.stdout.buffer if out is None else stack.enter_context(files.opener(out)(out, "ab"))
        _write_lines(watch.stories(), stream)


def _write_lines(stories: Iterable[list[Alert]], stream: IO[bytes]) -> None:
    for alerts in stories:
        stream.write(b"".join(orjson.dumps(alert._asdict(), option=orjson.OPT_APPEND_NEWLINE) for alert in alerts))
        stream.flush()


def _keep_feed(watch: Watch, out: Source | None, name: str) -> None:
    """Write the feed anew at each pause that follows a new story. Standard output gets it once, at the end."""
    unwritten, written_once = 0, False

    def write() -> None:
        nonlocal unwritten, written_once
        if watch.memory and (unwritten or not written_once):
            with _output(out) as stream:
                _write_feed(watch.memory.latest(max(unwritten, STORIES_IN_A_FEED)), name, stream)
            unwritten, written_once = 0, True

    for _ in watch.stories() if out is None else watch.stories(write):
        unwritten += 1
    write()


def _write_feed(stories: Sequence[Story], name: str, stream: IO[bytes]) -> None:
    from notables.stream.atom import atom_feed

    stream.write(atom_feed(stories, name))


def _fill(
    journal: RunJournal,
    job: FilterJob,
    paths: list[str],
    workers: int | None,
    scheduler: str | None,
    report: Report | None,
) -> None:
    if report is not None:
        report.count("documents from the stopped run", journal.report.counts["documents read"])
    pass_on(journal.report, report)
    with closing(ordered_map(job, batches(paths, journal.place), workers=workers, scheduler=scheduler)) as results:
        for done in results:
            pass_on(done.report, report)
            journal.add(done)


@contextmanager
def _output(out: Source | None) -> Iterator[IO[bytes]]:
    if out is None:
        yield sys.stdout.buffer
    else:
        with files.whole_file(out) as draft, files.opener(out)(draft, "wb") as stream:
            yield stream
