"""The options that commands share, and their progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from notables.output import Format, clear_progress
from notables.report import WORDS_LEFT_OUT, Report

PROBLEMS_SHOWN = 10
SECONDS_BETWEEN_UPDATES = 0.5
SECONDS_BETWEEN_LOG_LINES = 15

_GRAPH = typer.Option(
    "--graph", envvar="NOTABLES_GRAPH", metavar="PATH|ADDRESS", help="An embedded graph, or Neo4j at bolt://HOST:PORT."
)
GraphOption = Annotated[str | None, _GRAPH]
RequiredGraph = Annotated[str, _GRAPH]
FormatOption = Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="[default: table]")]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write to this file; its ending picks the format.")
]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, help="Processes. [default: one a core]")
]
SchedulerOption = Annotated[str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on a Dask scheduler.")]
SourcesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="SOURCE", help="Files, folders, Wikipedia addresses, or - for standard input."),
]
TitleOption = Annotated[
    list[str] | None, typer.Option("--title", metavar="TITLE", help="Fetch this page from English Wikipedia.")
]
TopicOption = Annotated[
    str | None, typer.Option("--topic", metavar="NAME", help="Read all sources, in order, as one work so named.")
]
WorkOption = Annotated[
    str | None, typer.Option("--topic", metavar="NAME", help="The name of the work. [default: from the sources]")
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", metavar="MODEL", help="'frequency', or a file from `train`. [default: the shipped ranker]"),
]
FinderOption = Annotated[
    str | None,
    typer.Option("--finder", metavar="FINDER", help="'spacy', 'spacy:PIPELINE', or a file from `finder train`."),
]
WikidataOption = Annotated[
    bool, typer.Option("--wikidata", help="Look the text's names up in Wikidata. This sends them over the network.")
]
PaperOption = Annotated[
    bool, typer.Option("--paper", help="Give an ambiguous name to the commonest person, and not by its context.")
]


def say(message: str) -> None:
    clear_progress(sys.stderr)
    print(message, file=sys.stderr)


@contextmanager
def reporting() -> Iterator[Report]:
    """A report that shows progress, then the problems and counts, and exits with 1 if an input failed."""
    terminal = sys.stderr.isatty()
    pause = SECONDS_BETWEEN_UPDATES if terminal else SECONDS_BETWEEN_LOG_LINES
    due = time.monotonic() + pause

    def show(report: Report) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + pause
            sys.stderr.write(f"\033[K{_counts(report)[:79]}\r" if terminal else f"{_counts(report)} ...\n")

    report = Report(on_progress=show)
    try:
        yield report
    finally:
        clear_progress(sys.stderr)
        for notice in report.notices:
            say(f"notables: {notice}")
        for source, kind, text in report.left_out:
            say(f"{source}: left out as {kind}: {text}")
        for problem in report.skipped[:PROBLEMS_SHOWN]:
            say(f"notables: skipped {problem}")
        for problem in report.failed:
            say(f"notables: {problem}")
    if counts := _counts(report):
        say(counts)
    if report.failed:
        raise typer.Exit(1)


def _counts(report: Report) -> str:
    counts = [(what, number) for what, number in report.counts.items() if number]
    parts = [f"{what}: {number:,}" for what, number in counts if not what.startswith(WORDS_LEFT_OUT)]
    left_out = sorted((-n, what[len(WORDS_LEFT_OUT) + 1 :]) for what, n in counts if what.startswith(WORDS_LEFT_OUT))
    if left_out:
        kinds = ", ".join(f"{kind} {-number:,}" for number, kind in left_out)
        parts.append(f"words left out: {-sum(number for number, _ in left_out):,} ({kinds})")
    return ", ".join(parts)


def sources_of(sources: list[str] | None, titles: list[str] | None) -> list[str]:
    """The sources, then the address of each ``--title``."""
    from notables import pages

    if not sources and not titles:
        raise typer.BadParameter("name a file, a folder or a --title, or - for standard input")
    return [*(sources or []), *(pages.wikipedia_address(title) for title in titles or [])]
