"""Following the story's time, to give years to "on 6 June" and dates to "two years later"."""

from collections.abc import Sequence
from dataclasses import replace

from notables.dates.asides import clause_before
from notables.dates.chain import likeliest_years
from notables.dates.clues import Clue, Line
from notables.dates.marks import LEAVES_THE_STORY, STEP_REACH, stories_of
from notables.dates.points import AD, BC
from notables.dates.record import Aside, Date
from notables.dates.spans import Span
from notables.dates.steps import SEASONS, add_years, date_at, stepped

DAY_REACH = 30
"""So many sentences after an earlier day, "on the 26th" is of its month, since a writer says when the month changes."""
KEPT_DATES = 5


def follow(lines: Sequence[Line], clues: dict[int, list[Clue]]) -> dict[int, list[Date]]:
    """The dates of each line that has clues. A clue whose year is in doubt is left out."""
    years = {
        (mark.line, mark.start): year for marks in stories_of(lines, clues) for mark, year in likeliest_years(marks)
    }
    story = _Story(lines, clues)
    for at, own in clues.items():
        for clue in own:
            story.add(clue, years.get((at, clue.date.start)))
    return story.dates


class _Story:
    def __init__(self, lines: Sequence[Line], clues: dict[int, list[Clue]]) -> None:
        self.lines, self.clues = lines, clues
        self.dates: dict[int, list[Date]] = {at: [] for at in clues}
        self.recent: list[tuple[int, Date | None]] = []
        """The last dates with their lines. None stands for a date whose year was not found."""

    def add(self, clue: Clue, year: int | None) -> None:
        """``year`` is the likeliest for a month that is written without one."""
        if clue.date.first:
            self._keep(clue, clue.date)
        elif clue.date.aside in LEAVES_THE_STORY or (self.lines[clue.line].note and not self.dates[clue.line]):
            return
        elif clue.years_on is not None or (clue.step and clue.step.unit not in SEASONS):
            self._count_on(clue, year)
        else:
            if not year and clue.short_year is not None:  # Any year nearby gives the century.
                year = next((date.first for _, date in reversed(self.recent) if date), None)
            if year:
                self._keep(clue, _in_year(clue, year))

    def _count_on(self, clue: Clue, year: int | None) -> None:
        """Give a date to "the next day" or "in May of that year"."""
        step, date = clue.step, None
        if (found := self._origin(clue)) and (not step or step.amount is not None):
            at, origin = found
            if step and clue.years_on is None:
                date = stepped(step, origin, to_the_day=clue.line - at <= 2)
            else:
                date = _in_year(clue, add_years(origin.last, clue.years_on or 0))
        elif year:
            date = _in_year(clue, year)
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
            if clue.step and clue.step.unit == "day of the month":
                reach = DAY_REACH if date and 0 < (date.last_day or 0) < (clue.step.amount or 0) else 2 * reach
            elif clue.step and (clue.step.unit, clue.step.amount) == ("year", 0):
                reach *= 2
            is_near = clue.line - at <= (reach if other.section == line.section else 2)
            return (at, date) if date and is_near and date.exact and date.last - date.first <= 1 else None
        return None

    def _is_look_back(self, at: int, date: Date) -> bool:
        return date.relative and any(clue.step and (clue.step.amount or 0) < 0 for clue in self.clues[at][:5])

    def _before(self, line: int) -> list[tuple[int, Date | None]]:
        """A footnote goes by its own dates alone."""
        return [(line, date) for date in self.dates[line][-2:]] if self.lines[line].note else self.recent

    def _keep(self, clue: Clue, date: Date | None) -> None:
        line = self.lines[clue.line]
        if date:
            date = date if date is clue.date else date._replace(aside=clue.date.aside)
            self.dates[clue.line].append(date)
        is_a_period = date and line.level is not None and not (date.exact and date.first == date.last)
        if not (line.note or clue.date.aside in LEAVES_THE_STORY or is_a_period):
            self.recent = [*self.recent[1 - KEPT_DATES :], (clue.line, date)]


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
