"""A document of the stream, and how one is made from a JSON record, a text file or a web page."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from notables.errors import InputError

MAX_TITLE_LINE = 200

_FIELDS = {
    "id": ("id", "stream_id", "doc_id", "_id", "url"),
    "time": ("time", "timestamp", "date", "published"),
    "title": ("title", "headline"),
    "text": ("text", "body", "content"),
}
_KBA_ID = re.compile(r"([0-9]{9,10})-.")
_WHITE_SPACE = re.compile(r"\s")
_LAST_EPOCH_SECOND = 1e11
"""A larger number counts milliseconds."""


class Document(NamedTuple):
    """``time`` is as the source gave it: an ISO date, or seconds since 1970."""

    id: str
    time: str | float | None
    title: str
    text: str

    @property
    def content(self) -> str:
        """What is searched, and what offsets refer to. The empty line keeps a name from spanning title and text."""
        return f"{self.title}\n\n{self.text}"

    @property
    def seconds(self) -> float | None:
        """Since 1970, from the time or else a KBA stream id. None if neither tells."""
        return seconds_of_id(self.id) if self.time in (None, "") else seconds_of(self.time)


def make_document(id: str, time: str | float | None, title: str, text: str) -> Document:
    """With an id that fits in a column of a run file, plain spaces, and accents composed as they are in names."""
    if not id.isprintable() or " " in id:
        id = _WHITE_SPACE.sub(lambda space: quote(space[0]), id.strip())
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Document(id, time, _plain(title), _plain(text))


def _plain(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.replace("\xa0", " "))


def seconds_of(time: str | float | datetime | None) -> float | None:
    """A time without a zone is UTC."""
    try:
        if isinstance(time, str):
            time = (
                float(time) if time.replace(".", "", 1).isdecimal() and len(time) > 8 else datetime.fromisoformat(time)
            )
    except ValueError:
        return None
    if isinstance(time, datetime):
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return time / 1000 if time and time > _LAST_EPOCH_SECOND else time


def cut_off_seconds(time: str | float | datetime) -> float:
    """A time that a user gave to divide the stream."""
    if (seconds := seconds_of(time)) is None:
        raise InputError(str(time), "is not a time such as 2012-01-01 or 2012-01-01T12:00:00Z")
    return seconds


def seconds_of_id(id: str) -> float | None:
    start = _KBA_ID.match(id)
    return float(start[1]) if start else None


def from_record(record: Mapping[str, Any], source: str, number: int) -> Document:
    """Raises ValueError if the record is no document. One without an id is named by its place."""
    id, time, title, text = record.get("id"), record.get("time"), record.get("title", ""), record.get("text")
    if not (type(id) is type(title) is type(text) is type(time) is str and id.strip()):
        cells = {key.strip().lower(): value for key, value in record.items() if value not in (None, "")}
        id, time, title, text = (next((cells[n] for n in names if n in cells), None) for names in _FIELDS.values())
        if not any(key.strip().lower() in _FIELDS["text"] for key in record):
            raise ValueError('the record has no "text"')
        if not isinstance(text, str | None) or not isinstance(title, str | int | None):
            raise ValueError('"title" and "text" must be strings')
        if not isinstance(id, str | int | float | None) or not isinstance(time, str | int | float | None):
            raise ValueError('"id" and "time" must be strings or numbers')
        id = f"{source}:{number}" if id is None or not str(id).strip() else str(id)
        title, text = str(title or ""), text or ""
    return make_document(id, time, title, text)


def from_text(text: str, source: str) -> Document:
    """A first line that is short and no sentence is the title."""
    first, _, rest = (part.strip() for part in "\n".join(text.strip().splitlines()).partition("\n"))
    runs_on = rest[:1].islower() or first.endswith((".", ","))
    if rest and len(first) <= MAX_TITLE_LINE and not runs_on:
        return make_document(source, None, first.lstrip("# "), rest)
    return make_document(source, None, "", text)


def read_html(html: str, source: str) -> tuple[str, str]:
    """A web page's title, and its text without menus, scripts and footers."""
    from notables.pages import RawPage, inline, marks
    from notables.pages.reading import read_outline

    outline = read_outline(RawPage("html", html, source, ""))
    lines = (inline.plain(b.text or " | ".join(dict.fromkeys(b.cells))) for b in marks.lift_all(outline.blocks))
    return outline.title, "\n".join(filter(None, lines))
