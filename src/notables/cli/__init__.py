"""The command line: parse, call the public API, print. Each command imports what it needs, so that help is quick."""

import io
import os
import sys
from typing import Annotated

import typer

from notables.cli import (
    articles,
    corrections,
    explore,
    graph,
    index,
    knowledge,
    people,
    ranking,
    serve,
    session,
    stream,
    timeline,
)
from notables.errors import NotablesError
from notables.extras import install_hint
from notables.process import tune_process

app = typer.Typer(
    help="Who matters in this text? Start with `notables rank FILE` or `notables timeline FILE --out page.html`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They show local variables, which may hold a password.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    articles,
    serve,
    timeline,
    index,
    corrections,
    graph,
    explore,
    knowledge,
    people,
    ranking,
    stream,
    session,
):
    app.add_typer(module.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"notables {version('notables')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="notables")
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except NotablesError as error:
        sys.exit(f"notables: {error}")
    except ModuleNotFoundError as error:
        if hint := install_hint(error):
            sys.exit(f"notables: {hint}")
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"notables: {place}{error.strerror or error}")
