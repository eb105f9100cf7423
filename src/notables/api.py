"""The calls behind the commands that rank articles, or put articles, knowledge and corrections into a graph."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from notables import knowledge
from notables.files import Source, listed
from notables.people.correction_kinds import Correction
from notables.pipeline.copies import discarding_copies
from notables.pipeline.correcting import add_corrections, undo_corrections
from notables.pipeline.corrections import read_corrections
from notables.pipeline.drafts import Method
from notables.pipeline.removing import remove_articles
from notables.ranking.run import Job, change_ranker, rank_people, rank_sources, refresh
from notables.records import Person
from notables.report import Report
from notables.store import Graph, Store, open_store

if TYPE_CHECKING:
    from notables.knowledge.ingest.loading import KnowledgeSource


def rank(
    sources: Source | Iterable[Source],
    *,
    graph: Graph = None,
    topic: str | None = None,
    model: str | Path | None = None,
    finder: str | Path | None = None,
    paper: bool = False,
    wikidata: bool = False,
    workers: int | None = None,
    report: Report | None = None,
) -> list[Person]:
    """Everyone in each article, best first: ``rank("History_of_France.txt")[0].name``.

    With a ``graph``, its knowledge and corrections are used, and the articles are stored in it. ``topic`` reads all
    sources as one work of that name. ``model`` is "frequency" or a file from ``train``; ``finder`` is "spacy",
    "spacy:PIPELINE" or a file from ``finder train``. ``paper`` gives an ambiguous name to the commonest person, and
    not by context. ``wikidata`` looks the text's names up there first, and keeps the answers in a cache.
    With a ``report``, a bad file is noted there and the others go on; without one, it raises.
    """
    return rank_people(
        Job(listed(sources), topic, model, Method.of(finder, paper), wikidata, workers, None, report), graph
    )


def load(
    sources: Source | Iterable[Source],
    *,
    graph: Graph,
    topic: str | None = None,
    model: str | Path | None = None,
    finder: str | Path | None = None,
    paper: bool = False,
    wikidata: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> int:
    """Store articles with their ranked people, as `rank` does but in flat memory, and say how many topics it wrote.

    The topics get ``model`` as their ranker, in place of whatever they had; "shipped" is the default one.
    ``scheduler`` is the address of a Dask scheduler whose workers parse the pages and find the people.
    Raises `InputError` for a bad source unless there is a ``report``, and `StoreError` if the graph cannot be written.
    """
    with open_store(graph, write=True) as store:
        rankings = rank_sources(
            sources,
            graph=store,
            topic=topic,
            model=model,
            finder=finder,
            paper=paper,
            wikidata=wikidata,
            workers=workers,
            scheduler=scheduler,
            report=report,
        )
        names = [ranking.topic.id for ranking in rankings]
        if model is not None:
            change_ranker(store, list(dict.fromkeys(names)), model)
    return len(names)


def remove(names: Source | Iterable[Source], *, graph: Graph, report: Report | None = None) -> int:
    """Remove topics by name, or articles by title, file or folder, and say how many articles went.

    Raises `InputError`, and removes nothing, if a name stands for nothing in the graph.
    """
    given = listed(names)

    def take_out() -> int:
        with discarding_copies(store):  # Before the commit, so that a kill cannot leave a copy behind.
            return remove_articles(store, given, report or Report())

    with _open_to_change(graph) as store:
        removed = store.atomically(take_out)
        refresh(store, report)
    return removed


def load_knowledge(
    sources: "KnowledgeSource | Iterable[KnowledgeSource]",
    *,
    graph: Graph,
    people_only: bool = False,
    named_only: bool = False,
    languages: Collection[str] = (),
    workers: int | None = None,
    report: Report | None = None,
) -> Report:
    """Load dumps, entity tables, Wikipedia pages, RDFLib graphs or `Records`, and derive the stored topics again.

    ``people_only`` keeps persons, and ``named_only`` what the graph's articles name or link to. Names in the further
    ``languages`` become aliases. The result tells what was read and skipped.
    Raises `InputError` for a source that cannot be read, unless there is a ``report``.
    """
    with open_store(graph, write=True) as store:
        done = knowledge.load_knowledge(
            store,
            sources,
            people_only=people_only,
            named_only=named_only,
            languages=languages,
            workers=workers,
            report=report,
        )
        refresh(store, done)
    return done


def fetch_knowledge(
    wanted: Iterable[str] | None = None,
    *,
    graph: Graph,
    service: str = "wikidata",
    biographies: bool = False,
    languages: Collection[str] = (),
    report: Report | None = None,
) -> Report:
    """Load names and types from "wikidata", "dbpedia", "yago" or a SPARQL address, and derive the topics again.

    ``wanted`` holds names, Wikipedia titles, Wikidata ids or IRIs; without it, whatever the graph's articles name or
    link to is fetched. With ``biographies``, the persons' Wikipedia pages follow.
    The result tells what was fetched. Raises `ServiceError` if the service fails.
    """
    from notables.pipeline import fetch

    with open_store(graph, write=True) as store:
        done = fetch.fetch_knowledge(
            store, wanted, service=service, biographies=biographies, languages=languages, report=report
        )
        refresh(store, done)
    return done


def fetch_people(
    count: int = 250_000,
    *,
    graph: Graph,
    service: str = "wikidata",
    languages: Collection[str] = (),
    report: Report | None = None,
) -> Report:
    """Load the ``count`` people with the most sitelinks in Wikidata, and derive the stored topics again.

    ``service`` may be the address of a copy of Wikidata. The result tells what was loaded. If the service fails,
    nothing is written, `ServiceError` is raised or noted in the ``report``, and the next call goes on from the cache.
    """
    from notables.pipeline import fetch

    with open_store(graph, write=True) as store:
        done = fetch.fetch_people(store, count, service=service, languages=languages, report=report)
        refresh(store, done)
    return done


def correct(
    corrections: Iterable[Correction], *, graph: Graph, undo: bool = False, report: Report | None = None
) -> None:
    """Keep corrections in the graph, or take them back, and derive the topics that they touch again.

    Raises `NotablesError`, and keeps none of them, if one names a person, place or topic that the graph lacks.
    """
    given = list(corrections)
    with _open_to_change(graph) as store:
        if any(correction.kind.is_about_an_event for correction in given):
            from notables.timeline.checking import checked

            given = checked(given, store, undo=undo)
        if undo:
            store.atomically(lambda: undo_corrections(store, given))
        else:
            store.atomically(lambda: add_corrections(store, given, report or Report()))
        refresh(store, report)


def corrections(*, graph: Graph) -> list[Correction]:
    """The corrections that a graph keeps.

    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        return list(read_corrections(store).all)


def _open_to_change(graph: Graph) -> AbstractContextManager[Store]:
    """Opened to read first, which refuses a mistyped name where opening to write would make a new graph."""
    with open_store(graph):
        pass
    return open_store(graph, write=True)
