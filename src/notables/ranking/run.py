"""Ranking sources end to end, and keeping the scores of stored topics up to date."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from notables import files, pages
from notables.files import Source
from notables.pages.batches import map_batches
from notables.people.finding import decide
from notables.people.persons import Profile, persons_of, profiles_of
from notables.pipeline.copies import discarding_copies
from notables.pipeline.derive import derive, derive_again, read_topics
from notables.pipeline.drafts import Draft, Method, draft_batch
from notables.pipeline.loading import read_drafts, store_drafts
from notables.pipeline.name_sets import with_persons
from notables.pipeline.persons import persons_of_sets
from notables.pipeline.placing import place, without_repeats
from notables.pipeline.removing import remove_missing, remove_topics
from notables.pipeline.topics import TOPICS_AT_ONCE, stale_topics
from notables.ranking.given import Given, GivenKind, give, given_to, score_as_given
from notables.ranking.scoring import score_topics
from notables.records import Person, Ranking
from notables.report import Report
from notables.store import Graph, Store, open_store

Model = str | Path | None


class Job(NamedTuple):
    """What to rank, and how. `notables.rank` explains the options."""

    sources: Sequence[Source]
    topic: str | None
    model: Model
    method: Method
    wikidata: bool
    workers: int | None
    scheduler: str | None
    report: Report | None

    @property
    def fetches(self) -> bool:
        """Whether knowledge comes from the network, so that all the sources need one graph to share it."""
        return self.wikidata or any(map(pages.is_address, self.sources))

    def drafts(self) -> Iterator[list[Draft]]:
        return read_drafts(
            self.sources, self.topic, self.method, workers=self.workers, scheduler=self.scheduler, report=self.report
        )


class _Batch(NamedTuple):
    """Ranked topics. Where no graph has given them their Persons, these can be worked out from ``profiles``."""

    rankings: list[Ranking]
    profiles: Sequence[Profile] = ()


def rank_sources(
    sources: Source | Iterable[Source],
    *,
    graph: Graph = None,
    topic: str | None = None,
    model: Model = None,
    finder: str | Path | None = None,
    paper: bool = False,
    wikidata: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Iterator[Ranking]:
    """Each topic with its sentences, name sets and ranked people, as it is done. `notables.rank` has the options.

    A later topic can show that two Persons are one, so take ``person`` from `notables.rank` to compare topics.
    Raises as `notables.rank` does.
    """
    job = Job(files.listed(sources), topic, model, Method.of(finder, paper), wikidata, workers, scheduler, report)
    for batch in _batches(job, graph):
        yield from _with_persons(batch) if batch.profiles else batch.rankings


def _with_persons(batch: _Batch) -> Iterator[Ranking]:
    person = _persons(batch.profiles)
    for ranking in batch.rankings:
        people = tuple(replace(p, person=person[p.id]) for p in ranking.people)
        yield Ranking(with_persons(ranking.topic, person), people)


def _persons(profiles: Sequence[Profile]) -> dict[str, str]:
    """The Person of each name set, by its id."""
    return {id: member.person for id, member in persons_of(profiles).items()}


def rank_people(job: Job, graph: Graph) -> list[Person]:
    """The rows of `rank_sources`, each with the Person that it has once all the sources are in."""
    people: list[Person] = []
    profiles: list[Profile] = []
    with open_store(graph, write=True) if graph is not None or job.fetches else nullcontext() as store:
        for batch in _batches(job, store):
            people += (person for ranking in batch.rankings for person in ranking.people)
            profiles += batch.profiles
            if job.report is not None:
                job.report.notices += [f"{r.topic.name}: no people found" for r in batch.rankings if not r.people]
        final = _persons(profiles) if store is None else persons_of_sets(store, (person.id for person in people))
    return [replace(p, person=final[p.id]) if final.get(p.id, p.person) != p.person else p for p in people]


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


def _batches(job: Job, graph: Graph) -> Iterator[_Batch]:
    batches: Iterator[_Batch]
    if graph is not None or job.fetches:
        batches = _rank_in(graph, job)
    elif job.topic is None:
        work = partial(_draft_and_rank, job.method, job.model)
        batches = map_batches(work, job.sources, job.workers, job.scheduler, job.report)
    else:
        batches = (_rank_alone(batch, job.model) for batch in job.drafts())
    for batch in batches:
        if job.report is not None:
            job.report.count("articles", sum(len(ranking.topic.articles) for ranking in batch.rankings))
            job.report.count("people", sum(len(ranking.people) for ranking in batch.rankings))
        yield batch


def _rank_in(graph: Graph, job: Job) -> Iterator[_Batch]:
    report = job.report or Report()
    with open_store(graph, write=True) as store, discarding_copies(store):
        if job.fetches:
            from notables.pipeline import fetch

            fetch.fetch_linked(store, job.sources, job.report)
        refresh(store, report)
        for batch in job.drafts():
            if job.wikidata:
                batch = [d._replace(proposals=d.proposals or d.method.propose(d.texts)) for d in batch]
                names = {m.name for draft in batch if draft.proposals for m in decide(draft.proposals, {}, {})}
                fetch.fetch_named(store, sorted(names), job.report)
            yield _Batch(store.atomically(partial(_keep, store, batch, job.model, report)))
        store.atomically(partial(remove_missing, store, job.sources, report))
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


def _draft_and_rank(method: Method, model: Model, batch: list[pages.RawPage]) -> tuple[_Batch, Report]:
    drafts, report = draft_batch(method, batch)
    return _rank_alone(drafts, model), report


def _rank_alone(drafts: Sequence[Draft], model: Model) -> _Batch:
    """A batch in a throwaway graph of its own, so that processes need not take turns at one."""
    rankings = []
    for part in without_repeats(drafts):
        with open_store(None, write=True) as store:
            rankings += score_topics(store, store_drafts(store, part, lasting=False), model)
    return _Batch(rankings, [profile for ranking in rankings for profile in profiles_of(ranking.topic)])


def _score_again(store: Store, names: Sequence[str]) -> None:
    write_scores(store, score_as_given(store, derive_again(store, names)))
