"""The options for reading a book, which every command that reads articles shares."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

_PANEL = "Reading a book"


def _option(name: str, kind: Any, default: object, help: str, metavar: str | None = None) -> inspect.Parameter:
    option = typer.Option(f"--{name.replace('_', '-')}", help=help, metavar=metavar, rich_help_panel=_PANEL)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])


_OPTIONS = (
    _option("starts_at", str | None, None, "The work starts at the heading or paragraph that opens so.", "WORDS"),
    _option("ends_before", str | None, None, "The work ends before the heading or paragraph that opens so.", "WORDS"),
    _option("page_offset", int, 0, "Add this to each Arabic page number.", "N"),
    _option("footnotes", bool, False, "Read the footnotes as well."),
    _option("show_left_out", bool, False, "Print the text that was left out, on standard error."),
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `notables.Book`. If one is used, the command's ``sources`` arrive as books."""

    @functools.wraps(command)
    def with_books(**arguments: Any) -> None:
        options = {option.name: arguments.pop(option.name) for option in _OPTIONS}
        if any(options.values()):
            from notables.cli.common import sources_of
            from notables.pages import Book

            arguments["sources"] = [
                Book(path, **options) for path in sources_of(arguments["sources"], arguments["title"])
            ]
            arguments["title"] = None
        command(**arguments)

    signature = inspect.signature(command)
    extended = signature.replace(parameters=[*signature.parameters.values(), *_OPTIONS])
    with_books.__signature__ = extended  # type: ignore[attr-defined]
    with_books.__annotations__ = {name: parameter.annotation for name, parameter in extended.parameters.items()}
    return with_books
