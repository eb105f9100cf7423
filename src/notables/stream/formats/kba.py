"""The KBA track's stream items: JSON of 2012, and StreamCorpus Thrift of versions 0.1 to 0.3."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from notables.errors import InputError
from notables.stream.documents import Document, make_document
from notables.stream.formats.pages import from_html

THRIFT_STARTS = _VERSIONED, _UNVERSIONED = b"\x08\x00\x01\x00", b"\x0b\x00\x01\x00"

ITEM_START = re.compile(
    rb"(?:\x08\x00\x01\x00\x00\x00[\x00\x01]\x0b\x00\x02|\x00\x0b\x00\x01)\x00\x00\x00 [0-9a-f]{32}\x0b"
)
"""Thrift marks no end of a record, but an item opens with its version, if any, and an MD5 sum.

An item of 0.1 is known with the byte that closes the one before it; `item_start` takes that byte off.
"""

_FIELDS = """
struct Time { 1: double epoch_ticks, 2: binary zulu_timestamp }
struct Content { 1: binary raw, 2: binary encoding, 4: binary clean_html, 5: binary clean_visible }
struct Item { 7: Content body, 9: binary stream_id, 10: Time stream_time, 11: map<binary, Content> other_content }
struct OldContent { 1: binary raw, 2: binary encoding, 3: binary cleansed }
struct OldItem { 6: OldContent title, 7: OldContent body, 10: binary stream_id, 11: Time stream_time }
"""
"""Only the fields that are used. Thrift passes over the others."""
_TAG = re.compile(r"</?[a-zA-Z]|&#?\w{1,8};")


class CutOff(ValueError):
    """An item ends before its last field."""


def from_json(record: Mapping[str, Any], source: str) -> Document:
    """Raises ValueError if the record is no stream item."""
    try:
        title, body = (_unescaped(record.get(part) or {}) for part in ("title", "body"))
        time = record.get("stream_time") or {}
        return _document(
            record["stream_id"], time.get("zulu_timestamp") or time.get("epoch_ticks"), title, [body], source
        )
    except (AttributeError, TypeError):
        raise ValueError("not a KBA stream item") from None


def _unescaped(content: Mapping[str, Any]) -> dict[str, bytes]:
    """The corpus wrote bytes as Python 2 string literals."""
    fields = {name: content.get(name) or "" for name in ("raw", "encoding", "cleansed")}
    return {name: text.encode().decode("unicode_escape").encode("latin-1", "replace") for name, text in fields.items()}


def item_start(match: re.Match[bytes]) -> int:
    return match.start() + (match[0][0] == 0)


def from_thrift(data: bytes, source: str, ends_file: bool) -> Iterator[tuple[int, Document | ValueError]]:
    """Each item, or what is wrong with it, with its offset. Reading goes on at the next item's start."""
    from thriftpy2.protocol.binary import read_struct  # Its compiled twin trusts the lengths in a corrupt file.
    from thriftpy2.thrift import TException

    for start, end in pairwise(sorted({0, *map(item_start, ITEM_START.finditer(data)), len(data)})):
        frame = _Frame(data[start:end])
        while (offset := start + frame.tell()) < end:
            item = _structs().OldItem() if data.startswith(_UNVERSIONED, offset) else _structs().Item()
            try:
                read_struct(frame, item, decode_response=False)
                yield offset, _from_item(item, source)
            except (TException, ValueError) as error:
                cut_off = isinstance(error, CutOff) and end == len(data) and ends_file
                yield offset, CutOff("the item is cut off") if cut_off else ValueError("a corrupt stream item")
                break


class _Frame(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        if len(data := super().read(size)) != size:
            raise CutOff
        return data


@cache
def _structs() -> Any:
    import thriftpy2

    return thriftpy2.load_fp(io.StringIO(_FIELDS), module_name="streamcorpus_thrift")


def _from_item(item: Any, source: str) -> Document:
    if not item.stream_id:
        raise ValueError("no stream id")
    other = getattr(item, "other_content", None) or {}
    title = getattr(item, "title", None) or other.get(b"title") or other.get(b"feed_entry_title")
    bodies = [vars(body) for body in (item.body, other.get(b"extract"), other.get(b"feed_entry")) if body]
    time = item.stream_time and ((item.stream_time.zulu_timestamp or b"").decode() or item.stream_time.epoch_ticks)
    return _document(item.stream_id.decode(), time, vars(title) if title else {}, bodies, source)


def _document(
    id: str, time: str | float | None, title: Mapping[str, bytes], bodies: list[dict[str, bytes]], source: str
) -> Document:
    page_title, text = next((read for body in bodies if (read := _text(body, source))[1].strip()), ("", ""))
    return make_document(id, time, _text(title, source)[1].strip() or page_title, text)


def _text(content: Mapping[str, bytes], source: str) -> tuple[str, str]:
    """The title, if it is a page that has one, and the text."""
    if cleansed := content.get("cleansed"):
        return "", cleansed.decode(errors="replace")
    data = content.get("clean_html") or content.get("raw") or content.get("clean_visible") or b""
    try:
        text = data.decode()  # First, because the corpus says ISO-8859-1 wherever a server said nothing.
    except UnicodeDecodeError:
        text = data.decode(errors="replace")
        with suppress(LookupError, ValueError):
            text = data.decode((content.get("encoding") or b"latin-1").decode(), errors="replace")
    try:
        return from_html(text, source)[2:4] if _TAG.search(text) else ("", text)
    except InputError as problem:
        raise ValueError(problem.problem) from None
