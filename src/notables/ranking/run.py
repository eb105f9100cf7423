"""Ranking sources end to end, and keeping the scores of stored topics up to date."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from notables import files, pages
from notables.files import Source
from notables.pages.batches import map_batches
from notables.pipeline.derive import derive, derive_again, read_topics
from notables.pipeline.drafts import Draft, Method, draft_batch
from notables.pipeline.loading import read_drafts, store_drafts
from notables.pipeline.placing import place, without_repeats
from notables.pipeline.removing import remove_missing, remove_topics
from notables.pipeline.topics import TOPICS_AT_ONCE, stale_topics
from notables.ranking.given import Given, GivenKind, give, given_to, score_as_given
from notables.ranking.scoring import score_topics
from notables.records import Ranking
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
    with ExitStack() as held:
        if graph is None and topic is None and not any(map(pages.is_address, sources)):
            batches = map_batches(partial(_rank_alone, method, model), sources, workers, scheduler, report)
        else:
            store = held.enter_context(open_store(graph, write=True))
            if any(map(pages.is_address, sources)):
                from notables.pipeline.fetch import fetch_linked

                fetch_linked(store, sources, report)
            drafts = read_drafts(sources, topic, method, workers=workers, scheduler=scheduler, report=report)
            batches = _rank_in(store, sources, drafts, model, report or Report())
        for batch in batches:
            for ranking in batch:
                if report is not None:
                    report.count("articles", len(ranking.topic.articles))
                    report.count("people", len(ranking.people))
                yield ranking


def change_ranker(store: Store, names: Sequence[str], model: str | Path) -> None:
    """Give stored topics this ranker in place of whatever they had, and score them with it."""
    given = Given.model(model)

    def change(some: Sequence[str]) -> None:
        give(store, some, given)
        write_scores(store, score_as_given(store, read_topics(store, some)))

    for start in range(0, len(names), TOPICS_AT_ONCE):
        store.atomically(partial(change, names[start : start + TOPICS_AT_ONCE]))


def refresh(store: Store, report: Report | None = None) -> None:
    """Derive and score again the topics whose knowledge, corrections or articles have changed."""
    for names in stale_topics(store):
        store.atomically(partial(_score_again, store, names))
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
    store: Store, sources: Sequence[Source], batches: Iterable[list[Draft]], model: Model, report: Report
) -> Iterator[list[Ranking]]:
    refresh(store, report)
    for batch in batches:
        yield store.atomically(partial(_keep, store, batch, model, report))
    store.atomically(partial(remove_missing, store, sources, report))
    refresh(store, report)


def _keep(store: Store, batch: Sequence[Draft], model: Model, report: Report) -> list[Ranking]:
    """Store a batch with its scores, and give it ranked by ``model``.

    A trained model becomes the ranker of the topics that have none of their own. The baseline is only for a look.
    """
    works, passing = place(store, batch, report)
    topics = derive(store, works)
    names = [topic.id for topic in topics]
    kept = given_to(store, names)
    wanted = None if model is None else Given.model(model)
    if wanted and wanted.kind == GivenKind.MODEL:
        give(store, [name for name in names if name not in kept], wanted)
        kept = dict.fromkeys(names, wanted) | kept
    rankings = score_as_given(store, topics)
    write_scores(store, rankings)
    if model is None:
        report.notices += [f"{name!r} is scored by {given.name}, which it was given" for name, given in kept.items()]
    elif any(kept.get(name) != wanted for name in names):
        rankings = score_topics(store, topics, model)
    remove_topics(store, passing)
    return rankings


def _rank_alone(method: Method, model: Model, batch: list[pages.RawPage]) -> tuple[list[Ranking], Report]:
    """A batch in a throwaway graph of its own, so that processes need not take turns at one."""
    drafts, report = draft_batch(method, batch)
    rankings = []
    for part in without_repeats(drafts):
        with open_store(None, write=True) as store:
            rankings += store.atomically(partial(_look_at, store, part, model))
    return rankings, report


def _look_at(store: Store, batch: Sequence[Draft], model: Model) -> list[Ranking]:
    """Nobody will query a throwaway graph, so the scores are not written to it."""
    return score_topics(store, store_drafts(store, batch), model)


def _score_again(store: Store, names: Sequence[str]) -> None:
    write_scores(store, score_as_given(store, derive_again(store, names)))
