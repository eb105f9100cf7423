"""Giving each entry of a timeline its date, which may stand in a heading, a parent item or a row above."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notables.dates import find_dates, parse_date
from notables.dates.record import MONTHS
from notables.pages import inline
from notables.pages.outline import Block
from notables.records import Link, Paragraph

MAX_DATE_LENGTH = 60
_HEADING_RANK = -10

_MONTH = rf"\b(?:{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|Sept|Spring|Summer|Autumn|Fall|Winter)\b"
_ERA = r"(?<![A-Za-z])(?:B\.? ?C\.?(?:E\.?)?|A\.? ?D\.?|C\.?E\.?|BP)(?![A-Za-z])"
_QUALIFIER = r"(?i:(?:ca?\.?|circa|about|around|before|after|by|early|mid|late|~)[ -]?)"
_POINT = (
    rf"{_QUALIFIER}{{0,2}}(?:\d{{1,3}}(?:,\d{{3}})+\b|\d{{1,7}}(?:st|nd|rd|th|'?s)?(?![\da-z])\??|{_MONTH}|{_ERA}"
    r"|(?i:centur(?:y|ies)|millennium|years ago|present)\b)"
)
_LEADING_DATE = re.compile(
    rf"({_POINT}(?:(?:[,.]? ?| ?[–—/-] ?| (?:to|and|or|of) ){_POINT}){{0,9}})(\s?[:–—,.|;-]+\s?|\s|$)"
)
_HAS_MONTH = re.compile(_MONTH, re.IGNORECASE)
_HAS_ERA = re.compile(_ERA, re.IGNORECASE)
_HAS_YEAR = re.compile(rf"\d{{3}}|{_ERA}|centur|millenn", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{2}")
_SECOND_DAY = re.compile(r"(?<=\d) (?:or|and) \d\d?\b(?! ?[A-Z]{2})")
_DAYS = re.compile(r"(?:[12]?\d|3[01]|0\d)(?:st|nd|rd|th)?(?:\W{1,3}\d\d?)?")
_DATE_COLUMN = re.compile(r"(?:years?|dates?|century|month|day|when|period|time)(?![a-z])", re.IGNORECASE)
_EVENT_COLUMN = re.compile(r"event|descri|detail|summary|text|title|name|what|who|people|person", re.IGNORECASE)
_OTHER_COLUMN = re.compile(r"(?:ref|source|citation|image|picture|photo|url|link|id$|no\.|#)", re.IGNORECASE)
_ABOUT_THE_PAGE = re.compile(
    r"(?:This|The following|Below) .{0,60}(?:timeline|chronology|list)|.{0,20}timeline of ", re.I
)


class Entry(NamedTuple):
    """``date`` is as the timeline writes it, with what it inherits. ``year`` is its first year, negative for BC."""

    date: str
    year: int | None
    text: str
    links: tuple[Link, ...] = ()


class _When(NamedTuple):
    """A date, and the parts of it that the entries below can inherit."""

    date: str = ""
    year: int | None = None
    month: str = ""
    bc: bool = False

    def under(self, label: str) -> "_When":
        """The date that ``label`` stands for in this place: "16" under "July 1940" is 16 July 1940."""
        if self.month and _DAYS.fullmatch(label):
            label = f"{label} {self.month}"
        month = _HAS_MONTH.search(label)
        if month and not _HAS_YEAR.search(label):
            year = "" if self.year is None else f"{abs(self.year)}{' BC' * (self.year < 0)}"
            return self._replace(date=f"{label} {year}".strip(), month=month[0])
        if self.bc and not _HAS_ERA.search(label) and label[-1:].isdigit() and label[0] not in "-−":
            label += " BC"
        date = parse_date(_SECOND_DAY.sub("", label))
        return _When(label, date.first if date else None, month[0] if month else "", self.bc)


def entries(blocks: list[Block], title: str) -> Iterator[Entry]:
    year = re.search(r"\b\d{4}\b", title)
    page = _When(year=int(year[0])) if year else _When()
    scopes: list[tuple[int, _When]] = []  # The headings, date lines and parent items that the next block is under.
    header: tuple[str, ...] = ("",)
    row_above = page
    lead = next((number for number, block in enumerate(blocks) if block.kind in ("heading", "header")), 0)
    for number, block in enumerate(blocks):
        rank = block.level + _HEADING_RANK if block.kind == "heading" else block.level
        line = inline.paragraph(block.text)
        label, event = _split(line)
        while scopes and scopes[-1][0] >= rank + (rank == 0 and not label):
            scopes.pop()
        above = scopes[-1][1] if scopes else page
        if block.kind == "item" and above.month and label.isdecimal() and line.text.startswith(f"{label} {event.text}"):
            label, event = "", line  # A count, as in "1500 British troops land".
        if block.kind == "header":
            header = tuple(map(inline.plain, block.cells))
            row_above = above if header[0] or above.date else row_above  # A table may go on after a notice.
        elif block.kind == "row":
            row_above, event = _row(block.cells, header, row_above._replace(bc=above.bc))
            if _WORD.search(event.text) and (header[0] or len(set(block.cells)) > 1) and event.text.count(" · ") < 3:
                yield Entry(row_above.date, row_above.year, event.text, event.links)
        elif block.kind == "heading":
            scopes.append((rank, _heading(label, event.text, above)))
        elif label:
            when = _dated_line(label, above, scopes, rank)
            day, rest = _split(event)
            if _HAS_MONTH.search(day) and not _HAS_YEAR.search(day) and not when.month:
                when, event = when.under(day), rest
            if _WORD.search(event.text):
                yield Entry(when.date, when.year, event.text, event.links)
        elif (above.date or number >= lead) and (entry := _undated(block, event, above)):
            yield entry


def _dated_line(label: str, above: _When, scopes: list[tuple[int, _When]], rank: int) -> _When:
    """Open a scope for the line. A line that is a bare year outlasts the lines of days and months below it."""
    when = above.under(label)
    if rank == 0 and not when.month:
        rank = -1
        while scopes and scopes[-1][0] >= rank:
            scopes.pop()
    scopes.append((rank, when))
    return when


def _heading(label: str, rest: str, above: _When) -> _When:
    """A heading dates what is under it if it is one year or a month, and not if it is an era."""
    date = parse_date(label or rest)
    if date and not (label and date.exact and date.first == date.last) and not _HAS_MONTH.match(label):
        return _When(bc=date.last < 0)
    return above.under(label) if label else above


def _undated(block: Block, event: Paragraph, above: _When) -> Entry | None:
    if block.kind == "term" or _ABOUT_THE_PAGE.match(event.text):
        return None
    if above.date:
        return Entry(above.date, above.year, event.text, event.links)
    date = next((date for date in find_dates(event.text) if not date.life), None)
    if date and block.kind != "line":
        return Entry(date.label, date.first, event.text, event.links)
    return Entry("", None, event.text, event.links) if block.kind == "item" else None


def _split(paragraph: Paragraph) -> tuple[str, Paragraph]:
    """The date that starts a line, or "", and the rest. "300 ships sank" and "May Ward spoke" start with none."""
    text, links = paragraph.text, paragraph.links
    match = _LEADING_DATE.match(text)
    if not match or not (_HAS_MONTH.search(match[1]) or re.search(r"\d", match[1])):
        return "", paragraph
    label, cut = match[1], match.end()
    if match[2] in (" ", "-", ",", ".") and text[cut:]:
        is_full = _HAS_ERA.search(label) or re.search(r"\d-\d\d-", label)
        has_day = _HAS_MONTH.search(label) and re.search(r"\d|[–-]", label)
        has_year = _HAS_YEAR.search(label) and "," not in label
        if not (is_full or ((has_day or has_year) and not text[cut].islower() and not text[cut].isdigit())):
            return "", paragraph
    return label, Paragraph(text[cut:], inline.moved(links, cut))


def _row(cells: tuple[str, ...], header: tuple[str, ...], above: _When) -> tuple[_When, Paragraph]:
    """A row's date and event. An empty year cell repeats the one above, as merged cells do in a spreadsheet."""
    labels: list[tuple[str, str]] = []
    events: list[str] = []
    has_event_column = any("event" in name.lower() for name in header)
    for column, cell in enumerate(cells):
        name, text = "".join(header[column : column + 1]), inline.plain(cell)
        spans_on = cells[column + 1 : column + 2] == (cell,) and not _LEADING_DATE.fullmatch(text)
        if not text or _OTHER_COLUMN.match(name) or cell in events:
            continue
        if _DATE_COLUMN.match(name) and len(text) <= MAX_DATE_LENGTH and not spans_on:
            is_bc = re.search(r"\bBCE?\b", name) and text[-1].isdigit()
            labels.append((name.lower(), f"{text} BC" if is_bc else text))
        elif not events and not name and len(labels) < 2 and _LEADING_DATE.fullmatch(text):
            labels.append(("", text))
        elif not has_event_column or not name or _EVENT_COLUMN.search(name) or _DATE_COLUMN.match(name):
            events.append(cell)
    return _row_date(labels, above), inline.paragraph(" – ".join(events))


def _row_date(labels: list[tuple[str, str]], above: _When) -> _When:
    """From the cells of a row, the year's first. Numbers in columns named month and day are no years."""
    when = above._replace(month="") if labels else above
    ordered = sorted(labels, key=lambda label: (not label[0].startswith("year"), label[0].startswith("day")))
    for position, (name, label) in enumerate(ordered):
        if name.startswith("month") and label.isdecimal() and 1 <= int(label) <= len(MONTHS):
            label = MONTHS[int(label) - 1]
        narrower = when.under(label)
        if position == 0 or (
            narrower.year and (narrower.month or not when.year) and (name.startswith("day") or not when.month)
        ):
            when = narrower
    return when
