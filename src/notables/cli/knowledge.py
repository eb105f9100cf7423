"""``knowledge load``, ``knowledge anchors`` and ``names``."""

import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import TextWrapper
from typing import TYPE_CHECKING, Annotated, Any

import typer

from notables.cli import fetch
from notables.cli.common import FormatOption, OutOption, RequiredGraph, WorkersOption, reporting, say
from notables.numerals import year_text
from notables.output import Format, pick_format, text_output, write_rows

if TYPE_CHECKING:
    from notables.knowledge import Bearer
    from notables.store import Store

MISSES_EXPLAINED = 10
_ON_A_CARD = 12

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
    language: fetch.LanguageOption = None,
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
knowledge.command("fetch-people")(fetch.people_fetch)


@knowledge.command()
def anchors(
    string: Annotated[str, typer.Argument(metavar="STRING", help="The text of links, with its case and punctuation.")],
    graph: RequiredGraph,
    entity: Annotated[bool, typer.Option("--entity", help="It is an entity: list the texts of links to it.")] = False,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Count links by text and target, with P(entity | string) and P(string | entity)."""
    from notables.knowledge import entity_anchors, string_anchors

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
    things: Annotated[bool, typer.Option("--things", help="Also list places, events and other things.")] = False,
    within: Annotated[bool, typer.Option("--within", help="Also match longer names that have these words.")] = False,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Who goes by this name, and what else they are called."""
    from notables.knowledge import all_names
    from notables.knowledge.formats.name_lists import read_names
    from notables.store import open_store

    asked = [" ".join(name)] if name else []
    asked += read_names(file) if file else []
    format, inputs = pick_format(Format, format, out), [file] if file else []
    with open_store(graph) as store:
        everyone = ((None, bearer) for bearer in all_names(store, things=things))
        found = _look_up(store, asked, things, within) if asked else everyone
        if format != Format.TABLE:
            write_rows((_row(query, bearer) for query, bearer in found), format, out, inputs=inputs)
        elif not asked:
            write_rows((_short_row(bearer) for _, bearer in found), format, out)
        else:
            with text_output(out, inputs) as stream:
                for number, (query, bearer) in enumerate(found):
                    stream.write("\n" * bool(number) + _card(query if len(asked) > 1 else None, bearer))


def _look_up(store: "Store", asked: list[str], things: bool, within: bool) -> Iterator[tuple[str | None, "Bearer"]]:
    from notables.knowledge import names, suggest_names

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


def _row(query: str | None, bearer: "Bearer") -> dict[str, Any]:
    return ({} if query is None else {"query": query}) | asdict(bearer)


def _short_row(bearer: "Bearer") -> dict[str, Any]:
    """For the list of everyone."""
    row = {"name": bearer.name, "life": _life(bearer), "mentions": bearer.mentions or None}
    return row | {"types": _few(_types(bearer), 3), "also": _few(bearer.variants[1:], 2)}


def _card(query: str | None, bearer: "Bearer") -> str:
    """Several lines on one person, since what they are called and why does not fit in a row."""
    fields = {
        "asked": [query] if query else [],
        "about": [bearer.description] if bearer.description else [],
        "person": {True: [], False: ["no"], None: ["no source says"]}[bearer.is_person],
        "called": [f"{text} ({n})" if n else text for text, n in zip(bearer.variants, bearer.counts, strict=True)],
        "types": _types(bearer),
        "ids": [bearer.entity, *bearer.ids] if bearer.entity else [],
        "topics": bearer.topics,
        "sources": bearer.sources,
        "rules": bearer.rules,
    }
    lines = [f"{bearer.name}  {_life(bearer)}".rstrip()]
    lines += (f"  {field:9}{'; '.join(_few(items, _ON_A_CARD))}" for field, items in fields.items() if items)
    plain = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
    width = shutil.get_terminal_size((120, 0)).columns
    wrap = TextWrapper(width, subsequent_indent=" " * 11, break_long_words=False, break_on_hyphens=False)
    return "".join(wrap.fill(line) + "\n" for line in plain)


def _life(bearer: "Bearer") -> str:
    born, died = (year_text(year) if year else "" for year in (bearer.born, bearer.died))
    return f"{born}–{died}" if born and died else f"born {born}" if born else f"died {died}" if died else ""


def _types(bearer: "Bearer") -> list[str]:
    """A Wikidata class has no name until its own item is loaded, and its id tells a reader nothing."""
    named = [name for name in bearer.types if not re.fullmatch("Q[0-9]+", name)]
    return named + [f"{count} unnamed" for count in [len(bearer.types) - len(named)] if count]


def _few(items: Sequence[str], most: int) -> list[str]:
    return list(items) if len(items) <= most + 1 else [*items[:most], f"and {len(items) - most} more"]
