"""Reading the sources once or again and again, and passing on only the alerts that are new."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field

import orjson

from notables import files
from notables.errors import NotablesError
from notables.files import Source
from notables.parallel import ordered_map
from notables.report import Report
from notables.stream.alerts import Alert, Copies
from notables.stream.fetching import Fetched, fetch_feed, is_feed_address
from notables.stream.job import FilterJob
from notables.stream.memory import AlertMemory
from notables.stream.sources import InFolder, batches, find_files, is_pipe, pass_on

FEEDS_AT_ONCE = 8


def new_alerts(
    lines: Iterable[bytes], copies: Copies, report: Report | None, memory: AlertMemory | None = None
) -> Iterator[list[Alert]]:
    """From a `FilterJob`'s lines, each document's alerts: with copies marked, and without those that the memory has."""
    counted = report or Report()
    for sketch, rows in map(orjson.loads, lines):
        alerts = [Alert(*row) for row in rows]
        if memory is not None:
            alerts = memory.new(sketch, alerts)
            counted.count("alerts raised before", len(rows) - len(alerts))
        if alerts := alerts and copies.mark(sketch, alerts):
            for alert in alerts:
                counted.count("alerts" if alert.copy_of is None else "alerts for copies")
            if memory is not None:
                memory.add(sketch, alerts)
            yield alerts


@dataclass
class Watch:
    """A filter over sources that are read once, or again ``every`` so many seconds.

    A watch never ends, so its faults become notices in the report, and a source that failed is tried again.
    """

    sources: Sequence[Source]
    job: FilterJob
    memory: AlertMemory | None
    every: float | None
    workers: int | None
    scheduler: str | None
    report: Report | None
    _not_before: dict[str, float] = field(default_factory=dict)
    _file_states: dict[str, tuple[int, int]] = field(default_factory=dict)
    _faults: set[str] = field(default_factory=set)

    def stories(self, on_pause: Callable[[], None] = lambda: None) -> Iterator[list[Alert]]:
        """Each document's new alerts. ``on_pause`` is called before any wait, and at the end."""
        copies = self.memory.copies() if self.memory else Copies()
        while True:
            due = time.monotonic() + (self.every or 0)
            yield from self._round(copies, on_pause)
            on_pause()
            if self.every is None:
                return
            time.sleep(max(0, due - time.monotonic()))

    def _round(self, copies: Copies, on_pause: Callable[[], None]) -> Iterator[list[Alert]]:
        paths = find_files(self.sources) if self.every is None else list(self._due())
        fetched = self._fetch(list(filter(is_feed_address, paths)))
        paths = [path for path in paths if path not in fetched or not fetched[path].unchanged]
        # Workers hand back a result only once later batches have come, which in a quiet pipe can take hours.
        piped = any(map(is_pipe, paths))
        workers = 1 if piped or len(fetched) >= len(paths) else self.workers
        faults: list[NotablesError] = []
        work = ordered_map(self.job, batches(paths, fetched=fetched), workers=workers, scheduler=self.scheduler)
        with closing(work):
            for done in work:
                yield from new_alerts(done.lines.splitlines(), copies, self.report, self.memory)
                faults += done.report.failed
                self._tell(done.report)
                if self.memory is not None:
                    self.memory.save()
                if piped and done.lines:
                    on_pause()
        failed = {getattr(fault, "source", "") for fault in faults}
        self._faults = set(map(str, faults))
        if self.memory is not None:
            for address in fetched.keys() & set(paths) - failed:
                self.memory.set_validators(address, fetched[address].validators)
            self.memory.save()

    def _due(self) -> Iterator[str]:
        """The feeds whose servers have not asked for a longer wait, and the files that are new or changed."""
        for path in dict.fromkeys(files.walk(self.sources)):
            if is_feed_address(path):
                if time.monotonic() >= self._not_before.get(path, 0):
                    yield path
                continue
            with suppress(FileNotFoundError):
                state = os.stat(path)  # noqa: PTH116
                if self._file_states.get(path) != (state.st_size, state.st_mtime_ns):
                    self._file_states[path] = state.st_size, state.st_mtime_ns
                    yield InFolder(path)

    def _fetch(self, addresses: list[str]) -> dict[str, Fetched]:
        if not addresses:
            return {}
        from concurrent.futures import ThreadPoolExecutor

        known = [self.memory.validators(address) if self.memory else None for address in addresses]
        with ThreadPoolExecutor(FEEDS_AT_ONCE) as pool:
            fetched = dict(zip(addresses, pool.map(fetch_feed, addresses, known), strict=True))
        self._not_before |= {address: time.monotonic() + feed.wait for address, feed in fetched.items()}
        if self.report is not None:
            self.report.count("feeds unchanged", sum(feed.unchanged for feed in fetched.values()))
        return fetched

    def _tell(self, found: Report) -> None:
        if self.every is not None and self.report is not None:
            problems = map(str, (*found.skipped, *found.failed))
            found = Report(found.counts, notices=[problem for problem in problems if problem not in self._faults])
        pass_on(found, self.report)
