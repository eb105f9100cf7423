"""Drawing a part of the graph."""

from pathlib import Path
from typing import Annotated

import typer

from notables.cli.common import RequiredGraph, say

app = typer.Typer()


@app.command()
def explore(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name, in any case and with or without accents.")],
    graph: RequiredGraph,
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    limit: Annotated[
        int, typer.Option(metavar="N", help="The most companions, variants, types and known names to draw.")
    ] = 25,
) -> None:
    """Draw a person's neighbourhood as a page that works offline."""
    from notables.explore import neighbourhood, write_neighbourhood

    drawing = neighbourhood(name, graph, limit=limit)
    write_neighbourhood(drawing, out)
    more = f"; there may be more than --limit {limit} lets in" if drawing.capped else ""
    say(f"nodes: {len(drawing.spots)}, edges: {len(drawing.lines)}{more}")
