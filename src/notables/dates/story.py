"""Following the story's time, to give years to "on 6 June" and dates to "two years later"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from notables.dates.asides import clause_before, looks_back, opens_a_look_back
from notables.dates.chain import Anchor, Gap, Moment, Period, likeliest_years
from notables.dates.clues import Clue, Line
from notables.dates.context import in_brackets, word_before
from notables.dates.points import AD, BC
from notables.dates.record import Aside, Date
from notables.dates.spans import Span
from notables.dates.steps import SEASONS, add_years, date_at, stepped

OPENING = 30
"""A date within so many characters of the start opens its sentence."""
STEP_REACH = 3
"""How many sentences back the date may stand from which "two years later" is counted."""
KEPT_ANCHORS = 5
LONGEST_RUN = 60
"""So many dates without years are settled at once."""

# How likely the story is to go on from a date.
OPENS, TOLD, TRAILS, IN_PASSING, ASIDE = 0.98, 0.85, 0.6, 0.3, 0.08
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


def follow(lines: Sequence[Line], clues: dict[int, list[Clue]]) -> dict[int, list[Date]]:
    """The dates of each line that has clues. A clue whose year is in doubt is left out."""
    story = _Story(lines, clues)
    for at, line in enumerate(lines):
        if line.level is not None:
            story.open_section(line.level)
        for clue in clues.get(at, ()):
            story.add(clue)
    story.settle_run()
    return story.dates


class _Story:
    def __init__(self, lines: Sequence[Line], clues: dict[int, list[Clue]]) -> None:
        self.lines, self.clues = lines, clues
        self.dates: dict[int, list[Date]] = {at: [] for at in clues}
        self.recent: list[tuple[int, Date | None]] = []
        """The last dates with their lines. None stands for a date whose year was not found."""
        self.headings: list[Period] = []
        self.has_left_heading = False
        self.run: list[Clue] = []

    def open_section(self, level: int) -> None:
        self.settle_run()
        self.headings = [heading for heading in self.headings if heading.level < level]

    def add(self, clue: Clue) -> None:
        if clue.date.first:
            self.settle_run()
            self._keep(clue, clue.date)
        elif clue.date.aside in LEAVES_THE_STORY or (self.lines[clue.line].note and not self.dates[clue.line]):
            return
        elif clue.years_on is not None or (clue.step and clue.step.unit not in SEASONS):
            self.settle_run()
            self._count_on(clue)
        else:
            line = self.lines[clue.line]
            stands_alone = line.level is not None or line.note or clue.date.aside == Aside.UNREAL
            if stands_alone or len(self.run) >= LONGEST_RUN:
                self.settle_run()
            self.run.append(clue)
            if stands_alone:
                self.settle_run()

    def settle_run(self) -> None:
        """Give years to the dates that wait for one."""
        run, self.run = self.run, []
        if not run:
            return
        heading = self.headings[-1] if self.headings and not self.has_left_heading else None
        before = [self._anchor(at, date) for at, date in self._before(run[0].line)]
        years = likeliest_years(
            [self._gap(clue) for clue in run],
            before,
            list(self._after(run[-1])),
            heading,
        )
        for clue, year in zip(run, years, strict=True):
            if not year and clue.short_year is not None:  # Any year nearby gives the century.
                year = next((date.first for _, date in reversed(self.recent) if date), None)
            self._keep(clue, _in_year(clue, year) if year else None)

    def _count_on(self, clue: Clue) -> None:
        """Give a date to "the next day" or "in May of that year"."""
        step, date = clue.step, None
        if (found := self._origin(clue)) and (not step or step.amount is not None):
            at, origin = found
            if step and clue.years_on is None:
                date = stepped(step, origin, to_the_day=clue.line - at <= 2)
            else:
                date = _in_year(clue, add_years(origin.last, clue.years_on or 0))
        elif not step and clue.years_on == 0:
            self.run.append(clue)
            return
        # "The next day" leaves the story in its year, but "some years later" leaves it at an unknown time.
        if date or not step or (step.unit == "year" and step.amount != 0):
            self._keep(clue, date)

    def _origin(self, clue: Clue) -> tuple[int, Date] | None:
        """The date that a step counts from: the last that was told, if it is near and names one year."""
        line = self.lines[clue.line]
        for at, date in reversed(self._before(clue.line)):
            if date and at != clue.line and (date.aside not in (None, Aside.LIST) or self._is_look_back(at, date)):
                continue
            if date and at < clue.line - 1 and " born " in clause_before(self.lines[at].text, date.start):
                return None  # A life runs on for years without a date.
            other = self.lines[at]
            is_same_paragraph = other.paragraph == line.paragraph and other.level is None
            reach = STEP_REACH if is_same_paragraph or other.level is not None else STEP_REACH - 1
            if clue.step and (
                clue.step.unit == "day of the month" or (clue.step.unit, clue.step.amount) == ("year", 0)
            ):
                reach *= 2
            is_near = clue.line - at <= (reach if other.section == line.section else 2)
            return (at, date) if date and is_near and date.exact and date.last - date.first <= 1 else None
        return None

    def _is_look_back(self, at: int, date: Date) -> bool:
        return date.relative and any(clue.step and (clue.step.amount or 0) < 0 for clue in self.clues[at][:5])

    def _before(self, line: int) -> list[tuple[int, Date | None]]:
        """A footnote goes by its own dates alone."""
        return [(line, date) for date in self.dates[line][-2:]] if self.lines[line].note else self.recent

    def _after(self, last: Clue) -> Iterator[Anchor]:
        """The next two written dates, if they are near."""
        found = 0
        for at in range(last.line, min(last.line + 40, len(self.lines))):
            for clue in self.clues.get(at, ())[:20] if not self.lines[at].note else ():
                date = clue.date
                if date.first and date.exact and date.told and (at, date.start) > (last.line, last.date.start):
                    yield self._anchor(at, date, at_its_end=False)
                    if (found := found + 1) == 2:
                        return

    def _keep(self, clue: Clue, date: Date | None) -> None:
        line = self.lines[clue.line]
        if date:
            date = date if date is clue.date else date._replace(aside=clue.date.aside)
            self.dates[clue.line].append(date)
        if line.note or clue.date.aside in LEAVES_THE_STORY or (not date and clue.span and clue.years_on is None):
            return
        if not date and clue.step and clue.step.unit in SEASONS:
            return
        if date and line.level is not None:
            self._keep_heading(clue.line, line.level, date)
            return
        self.recent = [*self.recent[1 - KEPT_ANCHORS :], (clue.line, date)]
        if date and self.headings and date.told and date.exact and (date.month or date.start < OPENING):
            heading = self.headings[-1]
            self.has_left_heading = not heading.first <= date.first <= heading.last

    def _keep_heading(self, at: int, level: int, date: Date) -> None:
        if not date.exact:
            return
        first, last = date.first, date.last
        if self.headings and self.headings[-1].anchor.line == at:
            other = self.headings.pop()
            first, last = min(first, other.first), max(last, other.last)
        self.headings.append(Period(level, self._anchor(at, date, at_its_end=False), first, last))
        self.has_left_heading = False
        if first == last:
            self.recent = [*self.recent[1 - KEPT_ANCHORS :], (at, date)]

    def _anchor(self, at: int, date: Date | None, *, at_its_end: bool = True) -> Anchor:
        line = self.lines[at]
        if date is None or not date.exact:
            return Anchor(at, line.section, None, TOLD if date is None or date.told else IN_PASSING)
        text, weight = line.text, IN_PASSING if self._is_look_back(at, date) else _weight(line, date)
        year, month = (date.last, date.last_month) if at_its_end else (date.first, date.month)
        if not month and (part := _PART_OF_YEAR.search(text, max(0, date.start - 25), date.end)):
            month = sum(_MONTHS_OF_PART.get(part[1].lower(), (6, 6))) // 2
        return Anchor(at, line.section, Moment(year, month), weight)

    def _gap(self, clue: Clue) -> Gap:
        line = self.lines[clue.line]
        month = sum(SEASONS[clue.step.unit]) // 2 if clue.step else clue.date.month or 0
        is_back = (
            looks_back(clause_before(line.text, clue.date.start)) and word_before(line.text, clue.date.start) != "by"
        )
        is_back = is_back or word_before(line.text, clue.date.start) == "since"
        is_back = is_back or opens_a_look_back(line.text, clue.date)
        named = _WEEKDAY.search(line.text, max(0, clue.date.start - 30), clue.date.start) if clue.date.day else None
        weekday = (clue.date.day or 0, _WEEKDAYS.index(named[1])) if named else None
        return Gap(clue.line, line.section, month, clue.direction, is_back, weekday)


def _weight(line: Line, date: Date) -> float:
    """How likely the story is to go on from this date."""
    text, is_range = line.text, date.last - date.first > bool(date.month)
    if line.level is not None:
        return TOLD if is_range else OPENS
    if date.aside not in (None, Aside.LIST):
        return ASIDE
    clause = clause_before(text, date.start)
    if is_range or looks_back(clause) or "would " in clause or word_before(text, date.start) in ("until", "till"):
        return IN_PASSING
    if date.start < OPENING:
        return OPENS
    if in_brackets(text, date) and word_before(text, date.start) != "(":
        return IN_PASSING
    # A sentence often ends in what came of it: "..., which led to a treaty in April 1941".
    return TRAILS if len(text) - date.end < 3 and not date.day and not in_brackets(text, date) else TOLD


def _in_year(clue: Clue, year: int) -> Date:
    if not clue.span:
        return date_at(clue.date.start, clue.date.end, year)
    if clue.short_year is not None and year > 0:
        year += (clue.short_year - year + 50) % 100 - 50
    begin, finish = clue.span.begin, clue.span.finish
    last = add_years(year, (finish.month or 0) < (begin.month or 0))
    begin = replace(begin, number=abs(year), era=BC if year < 0 else AD)
    finish = (
        begin if clue.span.finish is clue.span.begin else replace(finish, number=abs(last), era=BC if last < 0 else AD)
    )
    return Span(begin, finish).date(AD)._replace(carried=True)
