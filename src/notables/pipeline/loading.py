"""From a user's sources to topics in the graph."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from notables.dates.events import remember_parsed
from notables.files import Source
from notables.pages.batches import map_batches
from notables.pipeline import drafts
from notables.pipeline.ahead import draft_and_parse
from notables.pipeline.derive import derive
from notables.pipeline.drafts import Draft, Method
from notables.pipeline.placing import place, without_repeats
from notables.records import Topic
from notables.report import Report
from notables.store import Store


def load_topics(
    store: Store,
    sources: Iterable[Source],
    topic: str | None = None,
    finder: str | Path | None = None,
    paper: bool = False,
    *,
    workers: int | None = None,
    report: Report | None = None,
) -> Iterator[list[Topic]]:
    """Load articles and derive their name sets, a batch at a time, without ranking them."""
    for batch in read_drafts(sources, topic, Method.of(finder, paper), workers=workers, report=report):
        yield store.atomically(partial(store_drafts, store, batch))


def read_drafts(
    sources: Iterable[Source],
    topic: str | None,
    method: Method,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Iterator[list[Draft]]:
    """Batches in which no two drafts can be meant for one topic."""
    if topic is None:
        for batch, parses in map_batches(partial(draft_and_parse, method), sources, workers, scheduler, report):
            remember_parsed(parses)
            yield from without_repeats(batch)
        return
    sources = list(sources)
    parsed = map_batches(partial(drafts.parse_batch, method), sources, workers, scheduler, report)
    if chapters := [draft for batch in parsed for draft in batch]:
        yield [drafts.as_one_work(chapters, topic, sources)]


def store_drafts(
    store: Store, batch: Sequence[Draft], report: Report | None = None, *, lasting: bool = True
) -> list[Topic]:
    """Write the articles, in place of their older selves, and derive their topics. Call it in a transaction."""
    return derive(store, place(store, batch, report or Report()).works, lasting=lasting)
