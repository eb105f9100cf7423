"""Timelines: dated entries from tables, lists, CSV and plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from notables import files, tables
from notables.errors import InputError
from notables.files import Source
from notables.pages import inline, lines, marks, plain
from notables.pages.apparatus import sift
from notables.pages.documents import RawPage, default_title
from notables.pages.entries import Entry, entries
from notables.pages.outline import Block, Outline
from notables.pages.reading import read_outline, read_raw
from notables.records import Page, Paragraph, Section

_DATE_COLUMNS = ("date", "year")
_SYNONYMS = {"years": "year", "dates": "date", "when": "date"}
_HEADER = re.compile(r'^"?(?:date|year)"? ?[,;]|^"?(?:event|description)"?[,;\t]', re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Chronology:
    """A timeline that a person wrote, as it was read."""

    title: str
    source: str
    entries: tuple[Entry, ...]

    def as_page(self) -> Page:
        """A page with one section, whose paragraph ``n`` is the text of entry ``n``, to find the people in."""
        paragraphs = tuple(Paragraph(entry.text, entry.links) for entry in self.entries)
        return Page(self.title, self.source, (Section("", 1, paragraphs),))


def read_timeline(source: Source) -> Chronology:
    """The entries of a "Timeline of ..." page in any format, or of a CSV file with a date or year column.

    Raises `InputError` for a file that cannot be read.
    """
    source = str(source)
    if files.suffix(source) not in (".csv", ".tsv"):
        documents = read_raw(source)
        raw = next(documents, None)
        if raw is None or next(documents, None):
            raise InputError(source, "a timeline must be one page")
        if raw.format != "plain" or source == files.STDIN or not _HEADER.search(raw.text[:500]):
            return parse_timeline(raw)
    return _timeline(Outline(default_title(source), list(_table(source))), source)


def parse_timeline(raw: RawPage) -> Chronology:
    outline = plain.read(raw.text, raw.title, guess_headings=False) if raw.format == "plain" else read_outline(raw)
    return _timeline(outline, raw.source)


def _timeline(outline: Outline, source: str) -> Chronology:
    blocks = [block for block in sift(marks.lift_all(outline.blocks), []) if block.kind != "note"]
    found = tuple(entries(blocks, outline.title))
    if not any(entry.date for entry in found):
        raise InputError(source, "holds no dated entries, such as '1066: William lands' or rows of date and event")
    return Chronology(outline.title, source, found)


def _table(source: str) -> Iterator[Block]:
    for column in _DATE_COLUMNS:
        rows = (row for _, row in tables.read_table(source, [column], _SYNONYMS))
        try:
            first = next(rows, None)
        except InputError as problem:
            if problem.line:
                raise
            missing = problem
            continue
        if first:
            yield Block("header", cells=tuple(first))
            yield from (Block("row", cells=tuple(map(_cell, row.values()))) for row in chain([first], rows))
        return
    raise InputError(source, missing.problem.replace("column year", "column date or year"))


def _cell(text: str) -> str:
    return lines.clean(inline.plain(text))
