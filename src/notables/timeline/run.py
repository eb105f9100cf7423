"""From a user's sources, or a stored topic, to a timeline. All that is given is read as one work."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from notables.files import Source
from notables.pipeline.corrections import read_corrections
from notables.ranking.stored import read_ranking
from notables.ranking.work import rank_work
from notables.report import Report
from notables.store import Graph, open_store
from notables.timeline.building import timeline_of
from notables.timeline.events import Timeline
from notables.timeline.formats import DEFAULT_LENGTH


def build_timeline(
    sources: Source | Iterable[Source],
    *,
    length: int = DEFAULT_LENGTH,
    first_year: int | str | None = None,
    last_year: int | str | None = None,
    person: str | None = None,
    era: str | None = None,
    topic: str | None = None,
    graph: Graph = None,
    model: str | Path | None = None,
    finder: str | Path | None = None,
    wikidata: bool = False,
    workers: int | None = None,
    report: Report | None = None,
) -> Timeline:
    """The ``length`` events that matter most in an article, or in the chapters of a book given in order.

    ``topic`` names the work, and a ``graph`` gives its corrections. The years, ``person`` and ``era`` are as for
    `timeline_of`, and the other options and the errors as for `notables.rank`. Write the result with `write_timeline`.
    """
    with nullcontext() if graph is None else open_store(graph, write=True) as store:
        ranking = rank_work(sources, topic, store, model, finder, workers, report, wikidata)
        corrections = read_corrections(store).all if store else ()
    timeline = timeline_of(
        ranking, length, first_year=first_year, last_year=last_year, person=person, era=era, corrections=corrections
    )
    if report is not None:
        report.count("events", len(timeline.events))
    return timeline


def stored_timeline(
    topic: str | None = None,
    *,
    graph: Graph,
    length: int = DEFAULT_LENGTH,
    first_year: int | str | None = None,
    last_year: int | str | None = None,
    person: str | None = None,
    era: str | None = None,
) -> Timeline:
    """The timeline of a topic that the graph holds, with its corrections. It only reads, and needs no source files.

    Without a name, it is the graph's only topic. The options are as for `timeline_of`. Raises `NotablesError` if the
    graph has no such topic.
    """
    with open_store(graph) as store:
        ranking, corrections = read_ranking(store, topic), read_corrections(store).all
    return timeline_of(
        ranking, length, first_year=first_year, last_year=last_year, person=person, era=era, corrections=corrections
    )
