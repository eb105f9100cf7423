"""``index``."""

from pathlib import Path
from typing import Annotated

import typer

from notables import files
from notables.cli import common
from notables.cli.reading import reading_options
from notables.index.formats import IndexFormat
from notables.output import pick_format

app = typer.Typer()


@app.command()
@reading_options
def index(
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.WorkOption = None,
    min_mentions: Annotated[
        int, typer.Option(metavar="N", min=1, help="Leave out those who are named less often than this.")
    ] = 1,
    graph: common.GraphOption = None,
    wikidata: common.WikidataOption = False,
    finder: common.FinderOption = None,
    workers: common.WorkersOption = None,
    format: Annotated[IndexFormat | None, typer.Option(case_sensitive=False, help="[default: markdown]")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write to this file: .docx, .html, .md, .tsv, .csv, .jsonl or .txt."),
    ] = None,
) -> None:
    """Make an index of persons, with their pages or paragraphs.

    Several sources, or a folder, are the chapters of one work.
    """
    from notables.index import build_index, write_index

    sources, format = common.sources_of(sources, title), pick_format(IndexFormat, format, out)
    if out:
        files.refuse_overwrite(out, [*sources, *filter(None, [finder])])
    with common.reporting() as report:
        result = build_index(
            sources,
            min_mentions=min_mentions,
            topic=topic,
            graph=graph,
            finder=finder,
            wikidata=wikidata,
            workers=workers,
            report=report,
        )
        write_index(result, out, format)
        if not result.entries:
            common.say("No people were found, so the index is empty.")
