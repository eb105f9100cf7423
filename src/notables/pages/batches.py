"""Working on pages a batch at a time, on all cores."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from notables import pages
from notables.files import Source
from notables.parallel import ordered_map
from notables.report import Report

T = TypeVar("T")

BATCH_CHARACTERS = 700_000
"""Each call to the graph has a fixed cost, which the pages of a batch share."""


def batches(sources: Iterable[Source], report: Report | None) -> Iterator[list[pages.RawPage]]:
    batch: list[pages.RawPage] = []
    size = 0
    for raw in pages.read_raw(sources, report):
        batch.append(raw)
        size += len(raw.text) + len(raw.data)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def map_batches(
    work: Callable[[list[pages.RawPage]], tuple[T, Report]],
    sources: Iterable[Source],
    workers: int | None,
    scheduler: str | None,
    report: Report | None,
) -> Iterator[T]:
    """``work`` on each batch of pages, in order. Without a report, the first bad page raises."""
    with closing(ordered_map(work, batches(sources, report), workers=workers, scheduler=scheduler)) as results:
        for result, counted in results:
            if report is not None:
                report.absorb(counted)
            elif counted.failed:
                raise counted.failed[0]
            yield result
