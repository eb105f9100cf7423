"""Commands about the graph as a whole."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import orjson
import typer

from notables import store
from notables.cli.common import FormatOption, GraphOption, OutOption, RequiredGraph, reporting, say
from notables.output import write_rows

app = typer.Typer()


class ExportFormat(StrEnum):
    PARQUET = "parquet"
    TURTLE = "turtle"


@app.command()
def stats(graph: RequiredGraph, format: FormatOption = None, out: OutOption = None) -> None:
    """Count the nodes and edges of a graph."""
    counts = store.stats(graph)
    write_rows(counts, format, out)
    if not counts:
        say("The graph is empty.")


@app.command()
def query(
    cypher: Annotated[
        str | None, typer.Argument(metavar="CYPHER_OR_SAVED_NAME", help="Leave out to list the saved queries.")
    ] = None,
    graph: GraphOption = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="The value of $NAME: JSON such as 5 or [1, 2], or else text."),
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run read-only Cypher, or a saved query."""
    if cypher is None:
        listed = store.saved_queries().values()
        rows = [{"name": q.name, "parameters": [p.name for p in q.parameters], "about": q.about} for q in listed]
    elif graph is None:
        raise typer.BadParameter("give --graph, or set NOTABLES_GRAPH")
    else:
        rows = store.query(cypher, graph, dict(map(_parameter, param or ())))
    write_rows(rows, format, out)
    if not rows:
        say("No rows.")


@app.command("export")
def export_graph(
    out: Annotated[Path, typer.Argument(metavar="DIR|FILE.ttl", help="A folder for Parquet, or a Turtle file.")],
    graph: RequiredGraph,
    format: Annotated[ExportFormat | None, typer.Option(case_sensitive=False, help="[default: by the ending]")] = None,
) -> None:
    """Write the whole graph as Parquet or Turtle."""
    if format == ExportFormat.PARQUET and out.suffix.lower() == ".ttl":
        raise typer.BadParameter("a .ttl file is Turtle; name a folder for Parquet")
    with reporting() as report:
        store.export_graph(out, graph, turtle=format == ExportFormat.TURTLE, report=report)


@app.command("import")
def import_graph(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What `export` wrote.")], graph: RequiredGraph
) -> None:
    """Fill a new graph from a Parquet export."""
    with reporting() as report:
        store.import_graph(folder, graph, report=report)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise typer.BadParameter(f"--param takes NAME=VALUE, not {text!r}")
    name = name.strip().removeprefix("$")
    try:
        return name, orjson.loads(value)
    except orjson.JSONDecodeError:
        return name, value
