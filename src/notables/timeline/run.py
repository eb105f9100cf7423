"""From a user's sources to a timeline. All that is given is read as one work."""

from collections.abc import Iterable
from pathlib import Path

from notables.files import Source
from notables.ranking.work import rank_work
from notables.report import Report
from notables.store import Graph
from notables.timeline.events import Timeline, timeline_of
from notables.timeline.formats import DEFAULT_LENGTH


def build_timeline(
    sources: Source | Iterable[Source],
    *,
    length: int = DEFAULT_LENGTH,
    topic: str | None = None,
    graph: Graph = None,
    model: str | Path | None = None,
    finder: str | Path | None = None,
    workers: int | None = None,
    report: Report | None = None,
) -> Timeline:
    """The ``length`` dated sentences that matter most in an article, or in the chapters of a book given in order.

    ``topic`` names the work. The other options are those of `notables.rank`. Write the result with `write_timeline`.
    """
    timeline = timeline_of(rank_work(sources, topic, graph, model, finder, workers, report), length)
    if report is not None:
        report.count("events", len(timeline.events))
    return timeline
