"""``timeline``."""

from pathlib import Path
from typing import Annotated

import typer

from notables import files
from notables.cli import common
from notables.output import pick_format
from notables.timeline.formats import DEFAULT_LENGTH, TimelineFormat

app = typer.Typer()


@app.command()
def timeline(
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.WorkOption = None,
    length: Annotated[
        int, typer.Option("--length", "-n", metavar="N", min=1, help="The most events.")
    ] = DEFAULT_LENGTH,
    graph: common.GraphOption = None,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    workers: common.WorkersOption = None,
    format: Annotated[TimelineFormat | None, typer.Option(case_sensitive=False, help="[default: table]")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write to this file: .html, .csv, .jsonl, .txt, or .json for TimelineJS."),
    ] = None,
) -> None:
    """Pick the dated sentences that matter, in order of time.

    Several sources, or a folder, are the chapters of one work.
    """
    from notables.timeline import build_timeline, write_timeline

    sources, format = common.sources_of(sources, title), pick_format(TimelineFormat, format, out)
    if out:
        files.refuse_overwrite(out, [*sources, *filter(None, (model, finder))])
    with common.reporting() as report:
        result = build_timeline(
            sources, length=length, topic=topic, graph=graph, model=model, finder=finder, workers=workers, report=report
        )
        write_timeline(result, out, format)
        if result.why_empty:
            common.say(result.why_empty)
