"""Ranking sources end to end, and keeping the scores of stored topics up to date."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from notables import files, pages
from notables.files import Source
from notables.pages.batches import map_batches
from notables.pipeline.derive import derive_again
from notables.pipeline.drafts import Method, draft_batch
from notables.pipeline.loading import read_drafts, store_drafts
from notables.pipeline.placing import without_repeats
from notables.pipeline.topics import stale_topics
from notables.ranking.scoring import score_topics
from notables.records import Ranking, Topic
from notables.report import Report
from notables.store import Graph, Store, open_store

Model = str | Path | None


def rank_sources(
    sources: Source | Iterable[Source],
    *,
    graph: Graph = None,
    topic: str | None = None,
    model: Model = None,
    finder: str | Path | None = None,
    paper: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Iterator[Ranking]:
    """Each topic with its sentences, name sets and ranked people, as it is done. `notables.rank` has the options."""
    sources = files.listed(sources)
    method = Method.of(finder, paper)
    if graph is None and topic is None and not any(map(pages.is_address, sources)):
        batches = map_batches(partial(_rank_alone, method, model), sources, workers, scheduler, report)
    else:
        batches = _rank_in(graph, sources, topic, method, model, workers, scheduler, report)
    for batch in batches:
        for ranking in batch:
            if report is not None:
                report.count("articles", len(ranking.topic.articles))
                report.count("people", len(ranking.people))
            yield ranking


def refresh(store: Store, report: Report | None = None) -> None:
    """Derive and score again the topics whose knowledge, corrections or articles have changed."""
    for names in stale_topics(store):
        _derive_and_score(store, partial(derive_again, store, names), None)
        if report is not None:
            report.count("topics derived again", len(names))


def write_scores(store: Store, rankings: Iterable[Ranking]) -> None:
    """Put each person's rank, score, selection and reasons on their NameSet, where a query can sort by them."""
    store.merge(
        "NameSet",
        [
            {"id": p.id, "rank": p.rank, "score": p.score, "selected": p.selected, "reasons": list(p.reasons)}
            for ranking in rankings
            for p in ranking.people
        ],
    )


def _rank_in(
    graph: Graph,
    sources: Sequence[Source],
    topic: str | None,
    method: Method,
    model: Model,
    workers: int | None,
    scheduler: str | None,
    report: Report | None,
) -> Iterator[list[Ranking]]:
    with open_store(graph, write=True) as store:
        if any(map(pages.is_address, sources)):
            from notables.pipeline.fetch import fetch_linked

            fetch_linked(store, sources, report)
        refresh(store, report)
        for batch in read_drafts(sources, topic, method, workers=workers, scheduler=scheduler, report=report):
            yield _derive_and_score(store, partial(store_drafts, store, batch), model)


def _rank_alone(method: Method, model: Model, batch: list[pages.RawPage]) -> tuple[list[Ranking], Report]:
    """A batch in a throwaway graph of its own, so that processes need not take turns at one."""
    drafts, report = draft_batch(method, batch)
    rankings = []
    for part in without_repeats(drafts):
        with open_store(None, write=True) as store:
            rankings += _derive_and_score(store, partial(store_drafts, store, part), model)
    return rankings, report


def _derive_and_score(store: Store, derive: Callable[[], list[Topic]], model: Model) -> list[Ranking]:
    def work() -> list[Ranking]:
        rankings = score_topics(store, derive(), model)
        write_scores(store, rankings)
        return rankings

    return store.atomically(work)
