"""Ranking all that a user gives as one work, as a timeline and an index need it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from notables import files, pages
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.pipeline.placing import made_up_name
from notables.ranking.run import rank_sources
from notables.records import Ranking
from notables.report import Report
from notables.store import Graph


def rank_work(
    sources: Source | Iterable[Source],
    topic: str | None,
    graph: Graph,
    model: str | Path | None,
    finder: str | Path | None,
    workers: int | None,
    report: Report | None,
    wikidata: bool = False,
) -> Ranking:
    """Rank an article, or the chapters of a book, as one topic. The options are those of `notables.rank`."""
    given = files.listed(sources)
    parts = list(dict.fromkeys(part for source in given for part in pages.article_files(source)))
    unnamed = topic is None and (len(parts) > 1 or any(Path(source).is_dir() for source in given))
    if unnamed:
        topic = made_up_name(_name(given), given)
    found = rank_sources(
        given, graph=graph, topic=topic, model=model, finder=finder, wikidata=wikidata, workers=workers, report=report
    )
    rankings = list(islice(found, 2))
    if not rankings:
        raise report.failed.pop() if report and report.failed else NotablesError("the sources hold no article")
    if len(rankings) > 1:
        raise InputError(parts[0], "holds several articles; give --topic NAME to read them as one work")
    [ranking] = rankings
    first, *others = ranking.topic.articles
    name = _name(given) if others else first.title
    return replace(ranking, topic=replace(ranking.topic, name=name)) if unnamed else ranking


def _name(sources: list[Source]) -> str:
    """The folder's name, or the first and last of the files."""
    names = [files.stem(Path(source).resolve()).replace("_", " ") for source in sources]
    return names[0] if len(names) == 1 else f"{names[0]} {'and' if len(names) == 2 else 'to'} {names[-1]}"
