"""What each date of a work says about the time that its story has reached."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from notables.dates.asides import clause_before, looks_back, opens_a_look_back
from notables.dates.clues import Clue, Line
from notables.dates.context import in_brackets, word_before
from notables.dates.record import Aside, Date
from notables.dates.steps import SEASONS

OPENING = 30
"""A date within so many characters of the start opens its sentence."""

# How likely the story is to go on from a date.
TOLD, TRAILS, IN_PASSING, ASIDE = 0.93, 0.6, 0.3, 0.08
PERIOD = 0.5
"""Likewise from the first of several years that a heading covers."""
VAGUE = 0.2
"""Likewise from "the 1840s", and from "twenty years later", which is mostly a look ahead."""
FEW_YEARS = 5
STEP_REACH = 3
"""How many sentences back the date may stand from which "two years later" is counted."""
LEAVES_THE_STORY = (Aside.LIFE, Aside.VALUE, Aside.CITATION)

_PART_OF_YEAR = re.compile(
    r"(?i)\b(spring|summer|autumn|fall|early|beginning|start|mid|middle|late|end|close)(?:\s(?:of|in))?(?:\sthe)?"
    r"(?:\syear)?[\s,-]*(?:(?:[AB]\.?[DC]\.?\s)?\d+\D{0,5})?$"
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = re.compile(rf"({'|'.join(_WEEKDAYS)})(?:\s(?:morning|evening|night))?,?\s\(?(?:the\s)?$")
_MONTHS_OF_PART = SEASONS | {"mid": (5, 8), "middle": (5, 8)}
_MONTHS_OF_PART |= dict.fromkeys(("early", "beginning", "start"), (1, 3))
_MONTHS_OF_PART |= dict.fromkeys(("late", "end", "close"), (10, 12))


class Mark(NamedTuple):
    """A date at the character ``start`` of a line. ``weight`` is the probability that the story goes on from it.

    ``year`` and ``month`` are 0 where they are not written. A month whose year is sought ``is_open``. A mark that is
    neither open nor has a year moves the story ``years_on``, or by an unknown time.

    The rest is of open marks. ``direction`` is 1 or -1 for the next or the last such month, and ``looks_back`` is true
    of "he had left in May". ``weekday`` is the day of the month and that of the week, from 0 for Monday, where both are
    written. ``heading`` has the years that the heading covers.
    """

    line: int
    start: int
    section: int
    weight: float
    year: int = 0
    month: int = 0
    years_on: int | None = None
    is_open: bool = False
    direction: int = 0
    looks_back: bool = False
    weekday: tuple[int, int] | None = None
    heading: range | None = None


def stories_of(lines: Sequence[Line], clues: Mapping[int, Sequence[Clue]]) -> Iterator[list[Mark]]:
    """The marks of each footnote's sentence, which goes by its own dates alone, and last those of the text."""
    story: list[Mark] = []
    headings: list[tuple[int, range]] = []
    has_left_heading = False
    for at, line in enumerate(lines):
        if line.level is not None:
            headings = [heading for heading in headings if heading[0] < line.level]
        if at not in clues:
            continue
        if line.note:
            yield [mark for clue in clues[at] if (mark := _mark(line, clue))]
            continue
        if line.level is not None and (years := _years_covered(clues[at])):
            headings, has_left_heading = [*headings, (line.level, years)], False
            weight = TOLD if len(years) <= 2 else PERIOD
            story.append(Mark(at, 0, line.section, weight, years[0], clues[at][0].date.month or 0))
            continue
        for clue in clues[at]:
            if mark := _mark(line, clue):
                if mark.years_on and story and at - story[-1].line > STEP_REACH:  # It counts from something undated.
                    mark = mark._replace(weight=min(mark.weight, VAGUE))
                is_covered = mark.is_open and headings and not has_left_heading
                story.append(mark._replace(heading=headings[-1][1]) if is_covered else mark)
                if mark.year and headings and clue.date.told and (clue.date.month or mark.start < OPENING):
                    has_left_heading = clue.date.first not in headings[-1][1]
    yield story


def _years_covered(clues: Sequence[Clue]) -> range | None:
    dates = [clue.date for clue in clues if clue.date.first and clue.date.exact]
    return range(min(date.first for date in dates), max(date.last for date in dates) + 1) if dates else None


def _mark(line: Line, clue: Clue) -> Mark | None:
    """None for a clue that leaves the story where it is, as a price's year and "the next day" do."""
    date, step = clue.date, clue.step
    if date.aside in LEAVES_THE_STORY:
        return None
    mark = Mark(clue.line, date.start, line.section, _weight(line, date))
    if date.first:
        return (
            mark._replace(year=date.last, month=_month(line.text, date))
            if date.exact
            else mark._replace(weight=min(mark.weight, VAGUE))
        )
    if step and step.unit not in SEASONS:
        if step.unit != "year" or (step.amount is not None and step.amount <= 0):
            return None
        goes_on = date.start < OPENING and (step.amount or 0) <= FEW_YEARS
        return mark._replace(years_on=step.amount, weight=mark.weight * (1 if goes_on else VAGUE))
    month = sum(SEASONS[step.unit]) // 2 if step else date.month or 0
    if clue.years_on:
        return mark._replace(years_on=clue.years_on, month=month)
    before = word_before(line.text, date.start)
    is_back = looks_back(clause_before(line.text, date.start)) and before != "by"
    is_back = is_back or before == "since" or opens_a_look_back(line.text, date)
    named = _WEEKDAY.search(line.text, max(0, date.start - 30), date.start) if date.day else None
    return mark._replace(
        weight=mark.weight if is_back or not date.told else TOLD if date.day or date.start < OPENING else TRAILS,
        month=month,
        is_open=True,
        direction=clue.direction,
        looks_back=is_back,
        weekday=(date.day or 0, _WEEKDAYS.index(named[1])) if named else None,
    )


def _month(text: str, date: Date) -> int:
    """That in which the date ends. "The spring of 1815" has one too."""
    if not date.last_month and (part := _PART_OF_YEAR.search(text, max(0, date.start - 25), date.end)):
        return sum(_MONTHS_OF_PART.get(part[1].lower(), (6, 6))) // 2
    return date.last_month or 0


def _weight(line: Line, date: Date) -> float:
    """How likely the story is to go on from this date."""
    text, is_range = line.text, date.last - date.first > bool(date.month)
    if date.aside not in (None, Aside.LIST):
        return ASIDE
    clause = clause_before(text, date.start)
    if is_range or looks_back(clause) or "would " in clause or word_before(text, date.start) in ("until", "till"):
        return IN_PASSING
    if date.start < OPENING:
        return TOLD
    if in_brackets(text, date) and word_before(text, date.start) != "(":
        return IN_PASSING
    # A sentence often ends in what came of it: "..., which led to a treaty in April 1941".
    return TRAILS if len(text) - date.end < 3 and not date.day and not in_brackets(text, date) else TOLD
