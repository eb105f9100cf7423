"""Printed pages: their running heads, and the numbers that they carry."""

import re
from collections import Counter
from collections.abc import Sequence

from notables.pages import chapters, marks
from notables.pages.outline import Apparatus, LeftOut

MIN_RUNNING_HEADS = 3
MAX_HEAD_LENGTH = 120
NEAR_PAGES = 6
"""How far apart two pages may be for their numbers to confirm each other."""

_NUMBER = r"(\d{1,4}|[ivxlc]{1,7})"
_NUMBER_AT_EDGE = (
    re.compile(rf"[-–—\[(| ]*(?:[Pp]age )?{_NUMBER}(?:$|[-–—\])| ])"),
    re.compile(rf"(?:^|[-–—\[(| ]){_NUMBER}(?: of \d+)?[-–—\])| ]*$"),
)
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))

Numbering = tuple[bool, int]
"""Whether pages are numbered in Roman, and what to add to a page's position to get its number."""


def from_form_feeds(text: str) -> tuple[str, list[LeftOut]]:
    """Text with a form feed after each page, as `pdftotext` writes it: with page marks, and without running heads."""
    pages = [page.strip("\n").split("\n") for page in text.split("\f")]
    edges = [list(dict.fromkeys([*_filled(page)[:2], *_filled(page)[-1:]])) for page in pages]
    labels, heads = numbers_and_heads(edges)
    left_out = [LeftOut(Apparatus.RUNNING_HEADS, head) for found in heads for head in found]
    texts = []
    for position, (page, found) in enumerate(zip(pages, heads, strict=True)):
        rows = "\n".join(row for row in page if row not in found).strip("\n")
        if rows.strip():
            texts.append(marks.page(labels[position] or str(position + 1)) + rows)
    return "\n".join(texts), left_out


def _filled(rows: list[str]) -> list[str]:
    return [row for row in rows if row.strip()]


def numbers_and_heads(edges: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]]]:
    """From the lines at the top and foot of each page: its printed number, or "", and which lines are running heads.

    A number counts if it runs on with those of pages near by. A page without one, such as a chapter's first, counts
    on from its neighbours. A line is a head if it has the page's number, or comes again on other pages.
    """
    edges = [[line for line in lines if len(line.strip()) <= MAX_HEAD_LENGTH] for lines in edges]
    offers = [
        {n: line for line in sorted(lines, key=len, reverse=True) for n in _numberings(line, at)}
        for at, lines in enumerate(edges)
    ]
    times = Counter(key for lines in edges for key in {_unnumbered(line) for line in lines})
    needed = min(MIN_RUNNING_HEADS, max(len(edges), 2))
    chosen: list[Numbering | None] = []
    for at, offered in enumerate(offers):
        near = offers[max(at - NEAR_PAGES, 0) : at + NEAR_PAGES + 1]
        support = {numbering: sum(numbering in other for other in near) for numbering in offered}
        best = max(support, key=support.__getitem__, default=None)
        chosen.append(best if best and support[best] >= needed else None)
    heads = [
        [
            line
            for line in lines
            if (numbering and _bears(line, numbering, at, offers[at][numbering]))
            or (times[_unnumbered(line)] >= MIN_RUNNING_HEADS and _may_be_a_head(line.strip()))
        ]
        for at, (lines, numbering) in enumerate(zip(edges, chosen, strict=True))
    ]
    return _labels(chosen), heads


def _bears(line: str, numbering: Numbering, position: int, shortest: str) -> bool:
    """Whether a line is the one with the page's number, and not "Chapter 1" on page 1 or note 6 on page 6."""
    if chapters.is_named(line.strip()) and chapters.is_untitled(line.strip()):
        return False
    return numbering in _numberings(line, position) and (line == shortest or not _unnumbered(line))


def _may_be_a_head(line: str) -> bool:
    return not chapters.is_chapter(line) and not line[:1].islower() and bool(_unnumbered(line)) and line[-1] not in ",;"


def _numberings(line: str, position: int) -> list[Numbering]:
    found = (match[1] for match in (_NUMBER_AT_EDGE[0].match(line), _NUMBER_AT_EDGE[1].search(line)) if match)
    return [(not number.isdecimal(), _value(number) - position) for number in found]


def _labels(chosen: list[Numbering | None]) -> list[str]:
    labels = [""] * len(chosen)
    known = [at for at, numbering in enumerate(chosen) if numbering]
    for before, after in zip([-1, *known], [*known, len(chosen)], strict=True):
        for at in range(before + 1, min(after + 1, len(chosen))):
            # The page takes the numbering that follows, as far back as that reaches.
            options = [chosen[other] for other in (after, before) if 0 <= other < len(chosen)]
            roman, number = next(((n[0], at + n[1]) for n in options if n and at + n[1] > 0), (True, at + 1))
            labels[at] = (_roman(number) if roman else str(number)) if known else ""
    return labels


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    total = 0
    for letters, value in _ROMAN:
        while number.startswith(letters):
            number, total = number[len(letters) :], total + value
    return total


def _roman(number: int) -> str:
    numeral = ""
    for letters, value in _ROMAN:
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def _unnumbered(line: str) -> str:
    return line.strip("0123456789-–|[] \t")
