"""``knowledge fetch``, ``knowledge fetch-people`` and ``corpus fetch``, which their groups register."""

from pathlib import Path
from typing import Annotated

import typer

from notables.cli.common import RequiredGraph, reporting

LanguageOption = Annotated[
    list[str] | None,
    typer.Option("--language", metavar="CODE", help="Also keep the names in this language, such as de."),
]


def knowledge_fetch(
    graph: RequiredGraph,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="Names, titles, Wikidata ids or IRIs. [default: what the graph names]"),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Fetch each line or row of this file, or - for input.")
    ] = None,
    service: Annotated[
        str,
        typer.Option("--from", "--endpoint", metavar="SERVICE", help="wikidata, dbpedia, yago, or a SPARQL address."),
    ] = "wikidata",
    biographies: Annotated[
        bool, typer.Option("--biographies", help="Also fetch the persons' Wikipedia pages.")
    ] = False,
    language: LanguageOption = None,
) -> None:
    """Fetch names, types and biographies from Wikidata, DBpedia, YAGO or any SPARQL endpoint."""
    from notables import fetch_knowledge
    from notables.knowledge.formats.name_lists import read_names

    wanted = [*(names or []), *(read_names(file, prefer_ids=True) if file else [])] or None
    with reporting() as report:
        fetch_knowledge(
            wanted, graph=graph, service=service, biographies=biographies, languages=language or (), report=report
        )


def people_fetch(
    graph: RequiredGraph,
    top: Annotated[int, typer.Option("--top", metavar="N", min=1, help="How many people.")] = 250_000,
    service: Annotated[
        str, typer.Option("--from", "--endpoint", metavar="SERVICE", help="wikidata, or the address of a copy of it.")
    ] = "wikidata",
    language: LanguageOption = None,
) -> None:
    """Fetch Wikidata's best-known people, for use offline. A run that is cut off goes on where it stopped."""
    from notables import fetch_people

    with reporting() as report:
        fetch_people(top, graph=graph, service=service, languages=language or (), report=report)


def corpus_fetch(
    out: Annotated[Path, typer.Option("--out", metavar="FOLDER", help="Where the pages and pairs.csv go.")],
    timelines: Annotated[
        list[str] | None, typer.Argument(metavar="TIMELINE", help="Titles. [default: all 'Timeline of' pages]")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", metavar="N", min=1, help="The most topics to fetch.")] = 600,
) -> None:
    """Download Wikipedia's timelines with their history articles, and write their manifest."""
    from notables.pages import fetch_corpus

    with reporting() as report:
        print(fetch_corpus(out, timelines or (), limit=limit, report=report))
