"""``timeline``."""

from pathlib import Path
from typing import Annotated, Any

import typer

from notables import files
from notables.cli import common
from notables.cli.reading import reading_options
from notables.output import pick_format
from notables.timeline.formats import DEFAULT_LENGTH, TimelineFormat

app = typer.Typer()


@app.command()
@reading_options
def timeline(
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.WorkOption = None,
    length: Annotated[
        int, typer.Option("--length", "-n", metavar="N", min=1, help="The most events.")
    ] = DEFAULT_LENGTH,
    first_year: Annotated[
        str | None, typer.Option("--from", metavar="YEAR", help="Only events from this year on, such as '44 BC'.")
    ] = None,
    last_year: Annotated[str | None, typer.Option("--to", metavar="YEAR", help="Only events up to this year.")] = None,
    person: Annotated[str | None, typer.Option(metavar="NAME", help="Only this person's events.")] = None,
    era: Annotated[
        str | None,
        typer.Option(metavar="AD|BC|AH|AUC|SH", help="The era of years written without one. [default: inferred]"),
    ] = None,
    edits: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read back an edited CSV export. With --graph, the edits are kept."),
    ] = None,
    graph: common.GraphOption = None,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    wikidata: common.WikidataOption = False,
    workers: common.WorkersOption = None,
    format: Annotated[TimelineFormat | None, typer.Option(case_sensitive=False, help="[default: table]")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write to this file: .html, .csv, .jsonl, .txt, or .json for TimelineJS."),
    ] = None,
) -> None:
    """Pick the events that matter, in order of time.

    Several sources, or a folder, are the chapters of one work. Without sources, --graph and --topic name a stored one.
    To drop, pin, add, retitle or redate an event, give its id to `notables correct`, or edit a CSV export.
    """
    import notables

    given = [] if graph and not sources and not title else common.sources_of(sources, title)
    format = pick_format(TimelineFormat, format, out)
    if out:
        files.refuse_overwrite(out, [*given, *(path for path in (model, finder, edits) if path)])
    wanted: dict[str, Any] = {"length": length, "first_year": first_year, "last_year": last_year}
    wanted |= {"person": person, "era": era}
    with common.reporting() as report:
        if given:
            result = notables.build_timeline(
                given,
                topic=topic,
                graph=graph,
                model=model,
                finder=finder,
                wikidata=wikidata,
                workers=workers,
                report=report,
                **wanted,
            )
        else:
            result = notables.stored_timeline(topic, graph=graph, **wanted)
        if edits:
            made = notables.read_timeline_edits(edits, result, era=era)
            if graph:
                notables.correct(made, graph=graph, report=report)
            report.count("corrections kept" if graph else "corrections applied", len(made))
            result = notables.timeline_of(result.ranking, corrections=[*result.corrections, *made], **wanted)
        report.counts["events"] = len(result.events)
        report.notices += [f"the text no longer tells the event of this correction: {c}" for c in result.unapplied]
        notables.write_timeline(result, out, format)
        if result.why_empty:
            common.say(result.why_empty)
