"""The forms that a timeline and an index can take. Light, since the command line's help needs it."""

from enum import StrEnum
from typing import TypeVar

from notables import files
from notables.errors import InputError
from notables.files import Source

DEFAULT_LENGTH = 40


class TimelineFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    TIMELINEJS = "timelinejs"
    HTML = "html"


class IndexFormat(StrEnum):
    MARKDOWN = "markdown"
    CSV = "csv"
    JSONL = "jsonl"
    TABLE = "table"


_Format = TypeVar("_Format", TimelineFormat, IndexFormat)
_BY_ENDING = {
    ".txt": "table",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".json": "timelinejs",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
}


def pick_format(kind: type[_Format], format: str | None, out: Source | None) -> _Format:
    """The format asked for, or else the one that the ending of ``out`` tells, or else the first of its kind."""
    if format is not None:
        return kind(format)
    if out is None:
        return next(iter(kind))
    endings = {ending: kind(name) for ending, name in _BY_ENDING.items() if name in list(kind)}
    if (found := endings.get(files.suffix(out))) is None:
        raise InputError(out, f"the ending must be one of {', '.join(endings)}, or give --format")
    return found
