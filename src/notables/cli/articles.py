"""``rank``, ``load`` and ``remove``."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

import notables
from notables.cli import common
from notables.output import write_rows
from notables.records import Person, Ranking
from notables.report import Report

app = typer.Typer()


@app.command()
def rank(
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.TopicOption = None,
    graph: common.GraphOption = None,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the best so many of each topic.")] = None,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    workers: common.WorkersOption = None,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Rank the people of each article, best first.

    With --graph, its knowledge and corrections are used, and the articles are stored in it.
    """
    sources = common.sources_of(sources, title)
    with common.reporting() as report:
        rankings = notables.rank_sources(
            sources, graph=graph, topic=topic, model=model, finder=finder, paper=paper, workers=workers, report=report
        )
        shown = ["rank", "name", "score", "selected", "mentions", "variants", "reasons"]
        write_rows(_people(rankings, top, report), format, out, shown=shown, heading="topic", inputs=sources)


def _people(rankings: Iterable[Ranking], top: int | None, report: Report) -> Iterator[Person]:
    for ranking in rankings:
        if not ranking.people:
            common.say(f"{ranking.topic.name}: no people found")
        yield from ranking.people[:top]
    if report.failed and not report.counts["articles"]:
        raise typer.Exit(1)  # Before an empty result takes the place of an older file.


@app.command()
def load(
    graph: common.RequiredGraph,
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.TopicOption = None,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    workers: common.WorkersOption = None,
    scheduler: common.SchedulerOption = None,
) -> None:
    """Keep articles in a graph, with their people.

    An edited article replaces its old self. With --topic, the articles are added to the topic of that name.
    With --model, the topics keep that ranker from now on; 'shipped' gives the default one back.
    """
    with common.reporting() as report:
        notables.load(
            common.sources_of(sources, title),
            graph=graph,
            topic=topic,
            model=model,
            finder=finder,
            paper=paper,
            workers=workers,
            scheduler=scheduler,
            report=report,
        )


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME", help="Topics, titles, or the files as loaded.")],
    graph: common.RequiredGraph,
) -> None:
    """Take topics or articles out of a graph."""
    with common.reporting() as report:
        report.count("articles removed", notables.remove(names, graph=graph, report=report))
