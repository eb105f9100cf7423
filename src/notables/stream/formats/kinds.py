"""Telling what kind of file a source is, and refusing the kinds that hold no documents for us."""

import re
from functools import cache
from mimetypes import MimeTypes
from typing import Literal

from notables import files
from notables.errors import InputError
from notables.pages.words import WORDS
from notables.stream.formats.kba import THRIFT_STARTS

FileKind = Literal["lines", "thrift", "json", "feed", "warc", "html", "text", "extract"]
"""``lines`` is JSON Lines, ``json`` is one JSON value, and ``extract`` is a page's text in a WET file."""

_BY_ENDING: dict[str, FileKind] = {
    **dict.fromkeys((".jsonl", ".ndjson"), "lines"),
    **dict.fromkeys((".sc", ".thrift"), "thrift"),
    **dict.fromkeys((".rss", ".atom"), "feed"),
    **dict.fromkeys((".warc", ".wet"), "warc"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
}
_OTHER_ENDINGS = frozenset((".mbox", ".yaml", ".yml", ".toml", ".ics", ".opml", ".wat", ".arc", ".sql", ".zst", ".gpg"))
"""Formats that are neither in Python's table of media types nor among those that `pages` refuses."""
_OTHER_STARTS = re.compile(rb"%PDF-|\{\\rtf|BEGIN:V[A-Z]+\s|From \S+ +\w{3} \w{3} [ \d]\d \d\d:|Return-Path:|Received:")
_FIRST_TAG = re.compile(rb"(?:\s|<\?[^>]*+>|<!--.*?-->|<!(?!doctype html)[^>]*+>|\]>)*+<([!\w:]+)[\s>/]", re.I | re.S)
_FEED_ROOTS = (b"rss", b"feed", b"rdf")
_HTML_TAGS = (b"!doctype", b"html", b"head", b"body", b"meta", b"title", b"h1", b"h2", b"p", b"div", b"article")
_READABLE = "use RSS, Atom, WARC, WET, JSON Lines, HTML or plain text"


def kind_of(path: str, head: bytes) -> FileKind:
    """By the first bytes where they settle it, else by the ending. Raises `InputError` for any other kind of file."""
    if head.startswith(THRIFT_STARTS):
        return "thrift"
    head, ending = head.lstrip(), files.suffix(path)
    tag = first[1].lower() if (first := _FIRST_TAG.match(head)) else b""
    if tag.rpartition(b":")[2] in _FEED_ROOTS:
        return "feed"
    if head.startswith((b"WARC/1.", b"WARC/0.")):
        return "warc"
    known = _BY_ENDING.get(ending)
    if known == "lines" and head.startswith((b"[\n", b"[\r", b"[{")):
        return "json"
    if known or (ending == ".xml" and not tag):  # XML in UTF-16 shows no tag until it is decoded.
        return known or "feed"
    if tag in _HTML_TAGS:
        return "html"
    if tag:
        raise InputError(path, f"XML with <{tag.decode()[:40]}> at its root is not a feed; {_READABLE}")
    if _OTHER_STARTS.match(head) or _is_other_ending(ending):
        raise InputError(path, f"this kind of file cannot be read as a stream; {_READABLE}")
    if head.rstrip() in (b"{", b"[") or head.startswith(b"[{"):
        return "json"
    return "lines" if head.startswith(b"{") or ending == ".json" or path == files.STDIN else "text"


@cache
def _is_other_ending(ending: str) -> bool:
    media_type = MimeTypes().types_map[True].get(ending, "text/plain")
    plain = media_type in ("text/plain", "text/markdown", "text/x-rst", "application/json")
    return not plain or ending in WORDS["foreign"] or ending in _OTHER_ENDINGS
