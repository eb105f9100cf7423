"""``knowledge load``, ``knowledge anchors`` and ``names``."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from notables import files
from notables.cli import fetch
from notables.cli.common import FormatOption, OutOption, RequiredGraph, WorkersOption, reporting, say
from notables.output import write_rows

if TYPE_CHECKING:
    from notables.pipeline.knowledge import Bearer
    from notables.store import Store

MISSES_EXPLAINED = 10
_IN_A_TABLE = 4
_COLUMNS = ["name", "entity", "born", "died", "called", "types", "ids", "found_in", "rules"]

app = typer.Typer()
knowledge = typer.Typer(help="Names, types, redirects, anchors and biographies.", no_args_is_help=True)
app.add_typer(knowledge, name="knowledge")


@knowledge.command()
def load(
    sources: Annotated[list[str], typer.Argument(metavar="FILE", help="Files, folders, or - for input.")],
    graph: RequiredGraph,
    people_only: Annotated[bool, typer.Option("--people-only", help="Keep only persons.")] = False,
    named_only: Annotated[
        bool, typer.Option("--named-only", help="Keep only what the graph's articles name or link to.")
    ] = False,
    language: Annotated[
        list[str] | None,
        typer.Option("--language", metavar="CODE", help="Also keep the names in this language, such as de."),
    ] = None,
    workers: WorkersOption = None,
) -> None:
    """Load YAGO, Wikidata, DBpedia, entity tables, Wikipedia pages or the cross-lingual dictionary."""
    from notables import load_knowledge

    with reporting() as report:
        load_knowledge(
            sources,
            graph=graph,
            people_only=people_only,
            named_only=named_only,
            languages=language or (),
            workers=workers,
            report=report,
        )


knowledge.command("fetch")(fetch.knowledge_fetch)


@knowledge.command()
def anchors(
    string: Annotated[str, typer.Argument(metavar="STRING", help="The text of links, with its case and punctuation.")],
    graph: RequiredGraph,
    entity: Annotated[bool, typer.Option("--entity", help="It is an entity: list the texts of links to it.")] = False,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Count links by text and target, with P(entity | string) and P(string | entity)."""
    from notables.pipeline.knowledge import entity_anchors, string_anchors

    rows = (entity_anchors if entity else string_anchors)(string, graph)
    if not rows:
        say(f"no link {'leads to' if entity else 'has the text'} {string!r}")
    write_rows(rows, format, out)


@app.command()
def names(
    graph: RequiredGraph,
    name: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Without one, everyone is listed.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Look up each line of this file, or - for input.")
    ] = None,
    things: Annotated[bool, typer.Option("--things", help="Also list what is known not to be a person.")] = False,
    within: Annotated[bool, typer.Option("--within", help="Also match longer names that have these words.")] = False,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Who goes by this name, and what else they are called."""
    from notables.knowledge.name_lists import read_names
    from notables.pipeline.knowledge import all_names
    from notables.store import open_store

    asked = [" ".join(name)] if name else []
    asked += read_names(file) if file else []
    table = format == "table" or (format is None and (out is None or files.suffix(out) == ".txt"))
    shown = ["query"] * (len(asked) > 1) + _COLUMNS
    with open_store(graph) as store:
        everyone = ((None, bearer) for bearer in all_names(store, things=things))
        found = _look_up(store, asked, things, within) if name or file else everyone
        rows = (_row(query, bearer, table) for query, bearer in found)
        write_rows(rows, format, out, shown=shown, inputs=[file] if file else [])


def _look_up(store: "Store", asked: list[str], things: bool, within: bool) -> Iterator[tuple[str | None, "Bearer"]]:
    from notables.pipeline.knowledge import names, suggest_names

    misses = 0
    for name in asked:
        found = names(name, store, things=things, within=within)
        yield from ((name, bearer) for bearer in found)
        if found:
            continue
        misses += 1
        if misses > MISSES_EXPLAINED:
            say(f"nobody goes by {name!r}")
        elif names(name, store, things=True, within=within):
            say(f"{name!r} is known, but not as a person; --things lists it")
        else:
            near = suggest_names(name, store)
            say(f"nobody goes by {name!r}" + (f"; did you mean {' or '.join(map(repr, near))}?" if near else ""))


def _row(query: str | None, bearer: "Bearer", table: bool) -> dict[str, Any]:
    row = ({} if query is None else {"query": query}) | asdict(bearer)
    if table:
        called = [f"{text} ({n})" if n else text for text, n in zip(bearer.variants, bearer.counts, strict=True)]
        found_in = [*bearer.topics, *bearer.sources]
        lists = {"called": called, "types": bearer.types, "found_in": found_in, "rules": bearer.rules}
        row |= {column: _few(list(items)) for column, items in lists.items()}
    return row


def _few(items: list[str]) -> list[str]:
    return items if len(items) <= _IN_A_TABLE + 1 else [*items[:_IN_A_TABLE], f"and {len(items) - _IN_A_TABLE} more"]
