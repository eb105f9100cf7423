"""``rank``, ``load``, ``people`` and ``remove``."""

from typing import Annotated

import typer

import notables
from notables import files
from notables.cli import common
from notables.cli.reading import reading_options
from notables.output import Format, pick_format, write_rows

app = typer.Typer()


@app.command()
@reading_options
def rank(
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.TopicOption = None,
    graph: common.GraphOption = None,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the best so many of each topic.")] = None,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    wikidata: common.WikidataOption = False,
    workers: common.WorkersOption = None,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Rank the people of each article, best first.

    With --graph, its knowledge and corrections are used, and the articles are stored in it.
    """
    sources, format = common.sources_of(sources, title), pick_format(Format, format, out)
    if out:
        files.refuse_overwrite(out, [*sources, *filter(None, (model, finder))])
    with common.reporting() as report:
        people = notables.rank(
            sources,
            graph=graph,
            topic=topic,
            model=model,
            finder=finder,
            paper=paper,
            wikidata=wikidata,
            workers=workers,
            report=report,
        )
        if report.failed and not report.counts["articles"]:
            raise typer.Exit(1)  # Before an empty result takes the place of an older file.
        shown = ["rank", "name", "score", "selected", "mentions", "description", "variants", "reasons"]
        write_rows((p for p in people if top is None or p.rank <= top), format, out, shown=shown, heading="topic")


@app.command()
@reading_options
def load(
    graph: common.RequiredGraph,
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.TopicOption = None,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    wikidata: common.WikidataOption = False,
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
            wikidata=wikidata,
            workers=workers,
            scheduler=scheduler,
            report=report,
        )


@app.command()
def people(
    graph: common.RequiredGraph,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the best so many.")] = None,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Rank the people of all the topics in a graph together."""
    ranked = notables.rank_library(graph=graph, top=top)
    write_rows(ranked, format, out, shown=["rank", "name", "score", "mentions", "description", "topics"])
    if not ranked:
        common.say("The graph names nobody; `notables load` puts articles into it.")


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME", help="Topics, titles, or the files as loaded.")],
    graph: common.RequiredGraph,
) -> None:
    """Take topics or articles out of a graph."""
    with common.reporting() as report:
        report.count("articles removed", notables.remove(names, graph=graph, report=report))
