"""RSS and Atom feeds: a document for each item."""

import io
import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from html import unescape
from typing import Any
from zlib import crc32

from notables.errors import InputError
from notables.report import Report
from notables.stream.documents import Document, make_document
from notables.stream.formats.pages import from_html

_LONG_ENTITY = re.compile(rb'<!ENTITY\s++\w++\s++"[^"]{200}')
"""Old feeds declare entities for single letters. A long one, used often, would fill the memory."""
_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|rdf)\s*>", re.IGNORECASE)
_LAST_ITEM_END = re.compile(rb".*</(?:\w+:)?(?:item|entry)\s*>", re.DOTALL)


def from_feed(data: bytes, source: str, media_type: str, report: Report) -> Iterator[Document]:
    """The items of a feed, in its order. ``media_type`` is the server's Content-Type, which may name the charset.

    Raises `InputError` if the data is no feed or, after its whole items, if it is cut off.
    """
    ascii_only = data.replace(b"\0", b"")  # So that the patterns also see UTF-16.
    if _LONG_ENTITY.search(ascii_only):
        raise InputError(source, "declares an XML entity of more than 200 characters, which no feed needs")
    feed = _parse(data, source, media_type)
    if not feed.get("version") or (feed.version == "rss10" and not feed.feed and not feed.entries):
        raise InputError(source, "is not an RSS or Atom feed")
    cut_off = feed.bozo and not _END.search(ascii_only)
    if cut_off:
        whole = _LAST_ITEM_END.match(data)
        feed = _parse(whole[0] if whole else b"", source, media_type)
    links = Counter(item.get("link") for item in feed.entries)
    for number, item in enumerate(feed.entries, 1):
        try:
            yield _document(item, source, link_is_unique=links[item.get("link")] == 1)
        except InputError as problem:
            report.skip(InputError(source, f"item {number}: {problem.problem}"))
    if cut_off:
        raise InputError(source, "the feed is cut off", data.count(b"\n") + 1)


def _parse(data: bytes, source: str, media_type: str) -> Any:
    import feedparser

    headers = {"content-type": media_type} if "charset" in media_type.lower() else {}
    if source.startswith(("http://", "https://")):
        headers["content-location"] = source  # What relative links start from.
    try:
        # As a stream, because feedparser takes a string for a file name or an address to fetch.
        return feedparser.parse(
            io.BytesIO(data.lstrip()), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except (ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise InputError(source, "the feed is too damaged to be read") from None


def _document(item: Any, source: str, link_is_unique: bool) -> Document:
    title = " ".join(_text(item.get("title_detail") or {}).split())
    text = max(map(_text, [*item.get("content", ()), item.get("summary_detail") or {}]), key=len)
    parsed = item.get("published_parsed") or dict.get(item, "updated_parsed")
    link = item.get("feedburner_origlink") or item.get("link") or ""
    own = link if link and link_is_unique else f"{link or source}#{crc32((title or text).encode()):08x}"
    return make_document(
        item.get("id") or own, parsed and time.strftime("%Y-%m-%dT%H:%M:%SZ", parsed), title, text, link
    )


def _text(part: Mapping[str, str]) -> str:
    value = part.get("value") or ""
    if "html" not in part.get("type", ""):
        return value
    if "<" not in value:
        return unescape(value)
    page = from_html(value, "item", fragment=True)
    return page.content.strip()
