"""Drawing a part of the graph."""

from pathlib import Path
from typing import Annotated

import typer

from notables.cli.common import RequiredGraph, say

app = typer.Typer()


@app.command()
def explore(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A name or an alias, in any case and with or without accents.")
    ],
    graph: RequiredGraph,
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    limit: Annotated[
        int, typer.Option(metavar="N", help="The most companions, types and known names to show of each person.")
    ] = 25,
) -> None:
    """Draw everyone who goes by a name, with their neighbours, as a page that works offline."""
    from notables.explore import neighbourhood, write_neighbourhood

    drawing = neighbourhood(name, graph, limit=limit)
    write_neighbourhood(drawing, out)
    say(f"people: {len(drawing.bearers)}, nodes: {len(drawing.spots)}, edges: {len(drawing.lines)}")
    if drawing.more_bearers:
        say(f"{drawing.more_bearers:,} more people go by this name; a fuller name finds them.")
    if drawing.left_out:
        most = limit + max(number for own in drawing.left_out.values() for number in own.values())
        say(f"--limit {limit} cuts short the lists of {len(drawing.left_out)} of them; the longest has {most}.")
