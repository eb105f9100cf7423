"""A document of the stream, and its time."""

import re
import unicodedata
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from notables.errors import InputError

_KBA_ID = re.compile(r"([0-9]{9,10})-.")
_WHITE_SPACE = re.compile(r"\s")
_LAST_EPOCH_SECOND = 1e11
"""A larger number counts milliseconds."""


class Document(NamedTuple):
    """``time`` is as the source gave it: an ISO date, or seconds since 1970. ``link`` is its web address, if known."""

    id: str
    time: str | float | None
    title: str
    text: str
    link: str = ""

    @property
    def content(self) -> str:
        """What is searched, and what offsets refer to. The empty line keeps a name from spanning title and text."""
        return f"{self.title}\n\n{self.text}"

    @property
    def seconds(self) -> float | None:
        """Since 1970, from the time or else a KBA stream id. None if neither tells."""
        return seconds_of_id(self.id) if self.time in (None, "") else seconds_of(self.time)


def make_document(id: str, time: str | float | None, title: str, text: str, link: str = "") -> Document:
    """With an id that fits in a column of a run file, plain spaces, and accents composed as they are in names."""
    if not id.isprintable() or " " in id:
        id = _WHITE_SPACE.sub(lambda space: quote(space[0]), id.strip())
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Document(id, time, _plain(title), _plain(text), link)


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
