"""The command line: parse, call the public API, print. Each command imports what it needs, so that help is quick."""

import io
import os
import sys

import typer

from notables.cli import articles, corrections, explore, graph, knowledge, people, ranking, session, stream, timeline
from notables.errors import NotablesError
from notables.process import collect_seldom

app = typer.Typer(
    help="Who matters in this text?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They show local variables, which may hold a password.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (articles, timeline, corrections, graph, explore, knowledge, people, ranking, stream, session):
    app.add_typer(module.app)


def main() -> None:
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="notables")
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (NotablesError, OSError) as error:
        sys.exit(f"notables: {error}")
