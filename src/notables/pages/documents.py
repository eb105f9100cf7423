"""Cutting files into documents, cheaply, and telling their format."""

import html
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from notables import files
from notables.errors import InputError
from notables.pages import inline
from notables.pages.book import Book
from notables.pages.json_lines import json_records
from notables.pages.words import WORDS
from notables.report import Report

Format = Literal["plain", "extracted", "html", "markdown", "wikitext", "pdf", "epub", "docx"]

CHUNK_BYTES = 1 << 16
MAX_BINARY_BYTES = 512 << 20
"""Of a PDF, EPUB or DOCX file, with its pictures."""
_BY_ENDING: dict[str, Format] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".wiki", ".wikitext", ".mediawiki"), "wikitext"),
}
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_DOC_START = re.compile(r'<doc\b[^<>"]*(?:"[^"\n]*"[^<>"]*)*+>|<doc .*>')
_DOC_TITLE = re.compile(r'title="(.*?)"(?: \w+="|>$)')
_JSON_START = re.compile(rb'(?:\[\s*)?\{\s*"')
_DUMP_START = re.compile(rb"(?:<\?xml[^<>]*>\s*)?(?:<!DOCTYPE mediawiki|<mediawiki\b)")
_HTML_START = re.compile(r"\s*<(?:!doctype html|!--|\?xml|html|head|body|meta|title|h1|p|article|main|section)\b", re.I)
_HTML_SIGN = re.compile(r"</(?:p|li|td|h[1-6])>", re.IGNORECASE)
_WIKITEXT_SIGN = re.compile(r"\{\{[^{}\n]{1,80}[|}\n]|'''|<ref[ >]|^\{\||\[\[[^\[\]\n]{1,200}\]\]", re.M)
_MARKDOWN_SIGN = re.compile(r"^#{1,6} \S|\]\((?:https?:|[./#])|\*\*\w[^*\n]{0,80}\*\*|^```", re.MULTILINE)


class RawPage(NamedTuple):
    """A document that is not yet parsed. It pickles, so `parse` can run in another process.

    ``line`` is where it starts in a file of many documents, and None for a file of one. ``book`` has the
    user's options for reading it, and ``is_alone`` says that they are meant for no other document.
    A PDF, EPUB or DOCX has its ``data`` and no ``text``.
    """

    format: Format
    text: str
    source: str
    title: str
    line: int | None = None
    book: Book | None = None
    data: bytes = b""
    is_alone: bool = False


def documents(source: str, report: Report | None) -> Iterator[RawPage]:
    """The documents of a file or of standard input, streamed where there can be many."""
    with files.open_bytes(source) as stream:
        if (ending := files.suffix(source)) in WORDS["foreign"]:
            raise InputError(
                source, f"a {ending} file is not read as an article; save its text as .docx, .txt or .html"
            )
        head = stream.read(CHUNK_BYTES)
        chunks = chain([head.removeprefix(BOM_UTF8)], iter(lambda: stream.read(CHUNK_BYTES), b""))
        start = head.removeprefix(BOM_UTF8).lstrip()
        if binary := _binary_format(head, source):
            if len(data := head + stream.read(MAX_BINARY_BYTES)) > MAX_BINARY_BYTES:
                raise InputError(source, f"is larger than {MAX_BINARY_BYTES >> 20} MB; split it")
            yield RawPage(binary, "", source, default_title(source), data=data)
        elif start.startswith((b"<doc ", b"<doc>")):
            yield from _doc_elements(chunks, source)
        elif _JSON_START.match(start) or (start and ending in (".json", ".jsonl", ".ndjson")):
            yield from _json_lines(chunks, source, report)
        elif _DUMP_START.match(start):
            yield from _dump_pages(chunks, source, report)
        else:
            text = files.with_newlines(files.to_text(head + stream.read(files.MAX_TEXT_BYTES), source))
            if not text or text.isspace():
                raise InputError(source, "is empty")
            yield RawPage(_format(text, source), text, source, default_title(source))


def default_title(source: str) -> str:
    return "Standard input" if source == files.STDIN else files.stem(source).replace("_", " ")


def _binary_format(head: bytes, source: str) -> Format | None:
    """By the content, as for standard input, and else by the ending."""
    ending = files.suffix(source)
    if head.startswith(b"%PDF-") or (ending == ".pdf" and b"%PDF-" in head[:1024]):
        return "pdf"
    if head.startswith(_OLD_OFFICE_START):
        raise InputError(source, "is encrypted, or an old Word file; save it as .docx without a password")
    if not head.startswith(b"PK\3\4"):
        return None
    if ending == ".epub" or b"application/epub+zip" in head[:200]:
        return "epub"
    return "docx" if ending == ".docx" or b"word/" in head else None


def _format(text: str, source: str) -> Format:
    if known := _BY_ENDING.get(files.suffix(source)):
        return known
    if text.startswith("{\\rtf"):  # As a Mac's editor saves text, whatever the ending.
        raise InputError(source, "is rich text (RTF); save it as plain text")
    head = text[:CHUNK_BYTES]
    wiki, tags, markdown = (len(sign.findall(head)) for sign in (_WIKITEXT_SIGN, _HTML_SIGN, _MARKDOWN_SIGN))
    if (
        (tags or _HTML_START.match(head))
        and head.lstrip().startswith("<")
        and (tags >= wiki or "<html" in head.lower())
    ):
        return "html"
    # A few signs in a long text are leftovers, which the plain reader removes.
    if max(wiki, markdown) * 2000 < len(head):
        return "plain"
    return "wikitext" if wiki >= markdown else "markdown"


def _pieces(chunks: Iterable[bytes], end: bytes, source: str) -> Iterator[tuple[int, bytes]]:
    """The stream cut after each ``end``, with the line on which each piece starts."""
    buffer, line = bytearray(), 1
    for chunk in chunks:
        searched = max(len(buffer) - len(end), 0)
        buffer += chunk
        if (last := buffer.rfind(end, searched)) >= 0:
            for piece in bytes(buffer[:last]).split(end):
                yield line, piece + end
                line += piece.count(b"\n") + end.count(b"\n")
            del buffer[: last + len(end)]
        if len(buffer) > files.MAX_TEXT_BYTES:
            raise InputError(source, f"a document of more than {files.MAX_TEXT_BYTES >> 20} MB", line)
    yield line, bytes(buffer)


def _doc_elements(chunks: Iterable[bytes], source: str) -> Iterator[RawPage]:
    for line, piece in _pieces(chunks, b"</doc>", source):
        text = files.with_newlines(files.decode(piece, source, line))
        line += text.count("\n", 0, len(text) - len(text := text.lstrip()))
        if not text:
            continue
        start = _DOC_START.match(text)
        if not start or not text.endswith("</doc>") or "\n<doc " in text:
            raise InputError(source, "this document is cut off: it lacks its <doc> or its </doc>", line)
        title = _DOC_TITLE.search(start[0][:1000])
        name = html.unescape(title[1]) if title else default_title(source)
        yield RawPage("extracted", text[start.end() : -len("</doc>")], source, name, line)


def _json_lines(chunks: Iterable[bytes], source: str, report: Report | None) -> Iterator[RawPage]:
    for line, record in json_records(_pieces(chunks, b"\n", source), source, report):
        title = record.title or record.id or f"{default_title(source)} {line}"
        yield RawPage("extracted", record.text, source, html.unescape(title), line)


def _dump_pages(chunks: Iterable[bytes], source: str, report: Report | None) -> Iterator[RawPage]:
    """Each ``<page>`` is parsed on its own, so that no document type, and hence no entity, can be declared."""
    from xml.etree import ElementTree

    for line, piece in _pieces(chunks, b"</page>", source):
        if not piece.endswith(b"</page>"):
            if b"</mediawiki>" not in piece:
                raise InputError(source, "the dump is cut off", line + piece.count(b"\n"))
            return
        start = max(piece.find(b"<page>"), 0)
        line += piece.count(b"\n", 0, start)
        try:
            page = ElementTree.fromstring(b"<page>" + piece[start:].removeprefix(b"<page>"))
        except ElementTree.ParseError as error:
            problem = InputError(source, "the page is not well-formed XML", line + error.position[0] - 1)
            if report is None:
                raise problem from None
            report.skip(problem, "pages skipped")
            continue
        title, redirect = page.findtext("title", ""), page.find("redirect[@title]")
        if page.findtext("ns", "0") == "0" and inline.article_key(title):
            text = page.findtext("revision[last()]/text", "")
            if redirect is not None:
                text = f"#REDIRECT [[{redirect.get('title')}]]"
            yield RawPage("wikitext", text, source, title, line)
        elif report:
            report.count("pages that are not articles")
