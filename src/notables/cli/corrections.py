"""``correct``."""

from pathlib import Path
from typing import Annotated

import typer

import notables
from notables import files
from notables.cli import common
from notables.output import Format, pick_format, write_rows

app = typer.Typer()


@app.command()
def correct(
    graph: common.RequiredGraph,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="KIND NAME", help="Without these, the corrections are listed.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of corrections: kind, names, value, topic, at.")
    ] = None,
    topic: Annotated[str, typer.Option(metavar="NAME", help="Only in this topic. [default: in all]")] = "",
    at: Annotated[
        str,
        typer.Option(metavar="PLACE", help="Only here: a heading, a quotation, or 'first words ... last words'."),
    ] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Take the corrections back.")] = False,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Put right who is who, edit a timeline, or list the corrections made.

    \b
    same NAME NAME...       these names are one person
    different NAME NAME...  these names are not one person
    not-a-person NAME...    this is no person
    person NAME...          this is a person, who was missed
    means NAME PERSON       the name means this person (use --at)
    show NAME SHOWN         show the person under this name
    entity NAME ENTITY      the person is this entity, such as Louis_XIV
    not-entity NAME ENTITY  the person is not this entity

    \b
    drop-event ID           leave an event out of the timeline
    pin-event ID            keep an event in it
    add-event TEXT DATE     add an event
    retitle-event ID TITLE  give an event this title
    redate-event ID DATE    give an event this date

    To tell namesakes apart, write a place or a topic after a name: "Charles II @ died at Madrid".
    """
    if not words and not file:
        if undo:
            raise typer.BadParameter("say which correction to undo, in the words that made it")
        write_rows(kept := notables.corrections(graph=graph), format, out)
        if not kept:
            common.say("The graph has no corrections.")
        return
    if out:  # A wrong --out is refused before anything is changed.
        pick_format(Format, format, out)
        files.refuse_overwrite(out, [file] if file else [])
    given = [notables.make_correction(words[0], words[1:], at=at)] if words else []
    given += notables.read_correction_file(file) if file else []
    with common.reporting() as report:
        notables.correct([c._replace(topic=c.topic or topic) for c in given], graph=graph, undo=undo, report=report)
        report.count("corrections undone" if undo else "corrections kept", len(given))
    if out or format:
        write_rows(notables.corrections(graph=graph), format, out)
