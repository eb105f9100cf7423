"""What each line of a work says about time, before the story has supplied the years that are left out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from notables.dates.asides import clause_before, looks_back, with_asides
from notables.dates.context import WORDS, Verdict, judge, word_before
from notables.dates.eras import ALWAYS_AD, Written, settle
from notables.dates.record import Date
from notables.dates.spans import Span, find_spans
from notables.dates.steps import DIRECTIONS, SEASONS, Step, find_steps

_NAME_FOLLOWS = re.compile(r"\s(?:Revolution|Days|Day|Fourth|Laws|Uprising|Movement|Manifesto|Monarchy)\b")
_YEAR_AFTER_DAY = re.compile(r"(?:,|\sof)?\s?\d+$")
_SHORT_YEAR = re.compile(r",?\s['’‘](\d\d)\b")
_SAME_DATE = re.compile(
    r",?\s?\(?(?:(?:of|in|on|by)\s)?(?:the\s)?(?:(?:morning|night|evening|year)\s(?:of\s)?(?:the\s)?)?"
)
_UP_TO_A_BRACKET = re.compile(r"(?:(?! and )[^;(])*\(")
_EVERY_YEAR = re.compile(
    r"\b(?:(?:[Ee]ach|[Ee]very)\syear|annual(?:ly)?|yearly|is\s(?:now\s|still\s)?(?:celebr|observ|commem))"
)


class Line(NamedTuple):
    """A sentence, or a heading if it has a ``level``. The title of an article has level 0."""

    text: str
    section: int = 0
    paragraph: int = 0
    note: bool = False
    level: int | None = None


@dataclass(slots=True)
class Clue:
    """A date on the numbered line. If it has a ``span`` or a ``step``, its year is still 0.

    A span is a month or a day without a year. It lies ``years_on`` from the last date where the text says so ("in May
    of the next year"), and ``direction`` is 1 for "the following May" and -1 for "the previous May".
    """

    line: int
    date: Date
    span: Span | None = None
    step: Step | None = None
    years_on: int | None = None
    direction: int = 0
    short_year: int | None = None
    """The 40 of "10 May '40"."""


def find_clues(lines: Sequence[Line], era: str | None) -> dict[int, list[Clue]]:
    """The clues of each line that has any, in order of the text."""
    numbers: list[tuple[int, Written]] = []
    clues: dict[int, list[Clue]] = defaultdict(list)
    for at, line in enumerate(lines):
        for span in find_spans(line.text):
            if span.begin.number is not None and (verdict := judge(line.text, span)) != Verdict.COUNT:
                numbers.append((at, Written(span, verdict, _looks_back(line.text, span), line.text)))
            elif clue := _without_year(at, line, span):
                clues[at].append(clue)
    for (at, number), date in zip(numbers, settle([number for _, number in numbers], era), strict=True):
        if clue := Clue(at, date) if date else _without_year(at, lines[at], number.span):
            clues[at].append(clue)
    for at, line in enumerate(lines):
        for step in find_steps(line.text):
            if step.unit in SEASONS and _EVERY_YEAR.search(line.text, max(0, step.start - 100), step.end + 30):
                continue
            date = Date(step.start, step.end, 0, 0, relative=True)
            clues[at].append(Clue(at, date, step=step, direction=(step.amount or 0) * (step.unit in SEASONS)))
    return {at: _of_one_line(lines[at], clues[at]) for at in sorted(clues)}


def _looks_back(text: str, span: Span) -> bool:
    """Asked only of years that can be of more than one era."""
    if span.begin.is_plain_year and (span.begin.number or 0) >= ALWAYS_AD:
        return False
    return word_before(text, span.begin.start) == "since" or looks_back(clause_before(text, span.begin.start))


def _without_year(at: int, line: Line, span: Span) -> Clue | None:
    """A clue for "on 6 June" and "in May", but not for "May Ward" or "the October Revolution"."""
    begin, finish, text = span.begin, span.finish, line.text
    if not begin.month or not finish.month or span.calendar or _NAME_FOLLOWS.match(text, finish.end):
        return None
    if begin.number is not None:  # The number after it was a count.
        count = _YEAR_AFTER_DAY.search(text, finish.start, finish.end)
        if not count:
            return None
        last = replace(finish, number=None, end=count.start())
        span = Span(last if finish is begin else replace(begin, number=None), last)
    before = word_before(text, begin.start)
    is_whole_line = len(text) - (finish.end - begin.start) <= 1
    is_cued = before in WORDS["month_cues"] or before in DIRECTIONS or before in WORDS["parts_of_time"]
    if not (begin.day or begin.part or is_cued or is_whole_line or span.finish is not span.begin):
        return None
    if before == "of" and not begin.day and word_before(text, begin.start - len("of ")) in WORDS["titles"]:
        return None
    if _EVERY_YEAR.search(text, max(0, begin.start - 100), finish.end + 30):
        return None
    date = Date(begin.start, span.finish.end, 0, 0, begin.month, begin.day, carried=True)
    direction = DIRECTIONS.get(before, 0) if before not in ("after", "before", "later", "earlier") else 0
    short = _SHORT_YEAR.match(text, date.end)
    return Clue(at, date, span, direction=direction, short_year=int(short[1]) if short else None)


def _of_one_line(line: Line, clues: list[Clue]) -> list[Clue]:
    """In order, with their asides marked. A step beside a date, as in "the next day, 5 May", is one clue with it."""
    kept: list[Clue] = []
    for clue in sorted(clues, key=lambda clue: clue.date.start):
        last = kept[-1] if kept else None
        if last and (last.step or clue.step) and _is_same_date(line.text, last, clue):
            step, other = (last.step, clue) if last.step else (clue.step, last)
            if step and step.unit == "year" and step.amount is not None:
                other.years_on = step.amount
            kept[-1] = other
        else:
            kept.append(clue)
    if line.level is None:
        for clue, date in zip(kept, with_asides(line.text, [clue.date for clue in kept]), strict=True):
            clue.date = date
    return kept


def _is_same_date(text: str, left: Clue, right: Clue) -> bool:
    gap = left.date.end, right.date.start
    is_given_in_brackets = left.step and gap[1] - gap[0] < 80 and _UP_TO_A_BRACKET.fullmatch(text, *gap)
    return gap[1] < gap[0] or bool(is_given_in_brackets or _SAME_DATE.fullmatch(text, *gap))
