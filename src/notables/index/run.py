"""From a user's sources to an index. All that is given is read as one work."""

from collections.abc import Iterable
from pathlib import Path

from notables.files import Source
from notables.index.entries import Index, index_of
from notables.ranking.work import rank_work
from notables.report import Report
from notables.store import Graph


def build_index(
    sources: Source | Iterable[Source],
    *,
    min_mentions: int = 1,
    topic: str | None = None,
    graph: Graph = None,
    finder: str | Path | None = None,
    wikidata: bool = False,
    workers: int | None = None,
    report: Report | None = None,
) -> Index:
    """An index of the persons in an article, or in the chapters of a book. Write it with `write_index`.

    Those named fewer than ``min_mentions`` times are left out. ``topic`` names the work. The other options, and the
    errors, are those of `notables.rank`.
    """
    ranking = rank_work(sources, topic, graph, "frequency", finder, workers, report, wikidata)
    return index_of(ranking, min_mentions=min_mentions)
