"""The likeliest years for the dates that a work writes without one.

The time that the story has reached is the state of a hidden Markov chain. Each date either moves the story there or is
given in passing, and between two dates the story may drift on without a word. So a missing year follows from all the
dates before and after it, however far away, and one stray date does not lead the story astray. A year is given only if
it is likely enough, since a wrong year is worse than none.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from notables.dates.calendars import weekdays
from notables.dates.marks import Mark
from notables.dates.steps import add_years

SURE = 0.7
"""The least probability at which a year is given."""
REACH = 4
"""Only so many dates on each side of those without a year are looked at."""
KEPT, NEGLIGIBLE = 10, 1e-3
"""So many states are followed at once, unless they are less likely than this."""

# The weights of a step to a month without a year are relative to 1, which is that of staying in the same month.
DECAY = 1.6
"""A step of n months has the weight (1 + n) to the power of minus this."""
BACKWARDS = 0.25
NEW_YEAR = 0.35
"""For a step into another year, which writers mostly announce."""
AFTER_A_DRIFT = 0.06
"""For any month, once the story has drifted."""
OUTSIDE_HEADING = {True: 0.05, False: 0.15}
"""For a year that the heading does not cover, by whether the heading has only one."""
RUNS_OVER = 0.4
"""For the first months after a heading's last year, into which a chapter often runs."""
WRONG_WEEKDAY = 0.01

# These weigh a leap of n years, to a written year or after a drift.
LEAP = 2.5
"""Its weight is (1 + n) to the power of minus this."""
LEAP_BACK = 0.3
FAR = 0.001
"""The least weight of any leap."""
UNKNOWN_YEAR = 0.3
"""For a drift to a year of which the dates around say nothing."""
FROM_UNKNOWN = 0.02
IN_PASSING = 0.03
"""For any year that is given in passing, besides half of the weight of a leap to it."""

DRIFT_PER_SENTENCE = 0.012
DRIFT_AFTER_A_YEAR = 40
"""A story that is told by years drifts so many times as fast as one that is told by months."""
DRIFT_PER_SECTION = 0.03
SLOWING = 0.6
"""The odds of a drift grow with this power of the sentences, since a long passage without a date is a slow one."""


class Time(NamedTuple):
    """Where the story is. The year 0 is an unknown one, and the month is 0 if it is not known, or else `ADRIFT`."""

    year: int
    month: int


ADRIFT = -1
"""The story has gone on from this year, nobody says how far."""


_Move = tuple[Time, Time, int, float]
"""The old state, the new one, the year that this gives to an open mark, and its weight."""


def likeliest_years(marks: Sequence[Mark]) -> Iterator[tuple[Mark, int]]:
    """Each open mark whose year is sure enough, with that year."""
    for mark, chances in chances_of_years(marks):
        if (year := max(chances, key=chances.__getitem__)) and chances[year] >= SURE:
            yield mark, year


def chances_of_years(marks: Sequence[Mark]) -> Iterator[tuple[Mark, dict[int, float]]]:
    """Each open mark with the probability of each year. The year 0 stands for all others."""
    near = {other for at, mark in enumerate(marks) if mark.is_open for other in range(at - REACH, at + REACH + 1)}
    for is_near, stretch in groupby(range(len(marks)), near.__contains__):
        yield from _forwards_and_back([marks[at] for at in stretch]) if is_near else ()


def _forwards_and_back(marks: Sequence[Mark]) -> Iterator[tuple[Mark, dict[int, float]]]:
    chances, steps = {Time(0, ADRIFT): 1.0}, []
    for at, mark in enumerate(marks):
        ahead = [later.year for later in marks[at + 1 : at + 30] if later.year][:2] if mark.is_open else []
        moves = [
            (old, new, year, share * weight)
            for old in chances
            for time, share in _drifted(old, marks[max(at - 1, 0)], mark)
            for new, year, weight in _moves(time, mark, ahead)
        ]
        steps.append((chances, moves))
        chances = _likeliest(chances, moves)

    following = dict.fromkeys(chances, 1.0)
    for mark, (chances, moves) in zip(reversed(marks), reversed(steps), strict=True):
        earlier, of_year = defaultdict[Time, float](float), defaultdict[int, float](float)
        for old, new, year, weight in moves:
            if new in following:
                earlier[old] += weight * following[new]
                of_year[year] += chances[old] * weight * following[new]
        total = sum(of_year.values())
        following = {time: weight / total for time, weight in earlier.items()}
        if mark.is_open:
            yield mark, {year: weight / total for year, weight in of_year.items()}


def _likeliest(chances: dict[Time, float], moves: Sequence[_Move]) -> dict[Time, float]:
    """The chances of the states to which the moves lead."""
    reached: dict[Time, float] = defaultdict(float)
    for old, new, _, weight in moves:
        reached[new] += chances[old] * weight
    total = sum(reached.values())
    kept = nlargest(KEPT, reached, key=reached.__getitem__) if len(reached) > KEPT else reached
    return {time: reached[time] / total for time in kept if reached[time] > NEGLIGIBLE * total}


def _drifted(time: Time, last: Mark, mark: Mark) -> Sequence[tuple[Time, float]]:
    """Where the story may be after the sentences between two marks, and how likely that is."""
    if time.month == ADRIFT:
        return [(time, 1.0)]
    rate = DRIFT_PER_SENTENCE * (1 if time.month else DRIFT_AFTER_A_YEAR)
    odds = rate * (mark.line - last.line) ** SLOWING + DRIFT_PER_SECTION * (mark.section != last.section)
    return [(time, 1 / (1 + odds)), (Time(time.year, ADRIFT), odds / (1 + odds))]


def _moves(time: Time, mark: Mark, ahead: Sequence[int]) -> Iterator[tuple[Time, int, float]]:
    """Each state that the mark may lead to, with the mark's year and a weight. ``ahead`` are the next written years."""
    if mark.year:
        leap = _leap(time, mark.year, mark.month)
        yield Time(mark.year, mark.month), 0, mark.weight * leap
        yield time, 0, (1 - mark.weight) * (IN_PASSING + leap / 2)
    elif not mark.is_open:  # "Two years later", "in the 1840s"
        is_counted = mark.years_on is not None and time.year and time.month != ADRIFT
        moved = Time(add_years(time.year, mark.years_on or 0), mark.month) if is_counted else Time(time.year, ADRIFT)
        yield moved, 0, mark.weight
        yield time, 0, 1 - mark.weight
    else:
        for year, weight in _years(time, mark, ahead):
            weight *= _fit(year, mark)
            yield Time(year, mark.month), year, weight * mark.weight
            yield time, year, weight * (1 - mark.weight)


def _years(time: Time, mark: Mark, ahead: Sequence[int]) -> Iterator[tuple[int, float]]:
    """The years that a month may be in, each with the weight of going there."""
    if time.year and time.month != ADRIFT:
        for years in (-1, 0, 1):
            if weight := _step(time.month, years, mark.month, mark.direction, mark.looks_back):
                yield add_years(time.year, years), weight
    elif not time.year and time.month > 0:
        yield 0, sum(_step(time.month, years, mark.month, mark.direction, mark.looks_back) for years in (-1, 0, 1))
    else:
        near = {add_years(time.year, years) for years in (0, 1, 2) if time.year}
        near |= {add_years(year, years) for year in ahead for years in (-1, 0)}
        near |= set(mark.heading[:3] if mark.heading else ())
        yield from ((year, AFTER_A_DRIFT * _leap(time, year, 0)) for year in sorted(near))
        yield 0, AFTER_A_DRIFT * UNKNOWN_YEAR


@cache
def _step(month: int, years: int, new_month: int, direction: int, looks_back: bool) -> float:
    """The weight of going from a month, or from a year if that is 0, to a month so many ``years`` on."""
    if not month:
        if direction:  # "The following May" is in the next year, but "the following November" may be in this.
            is_far_end = (new_month - 6.5) * direction > 1
            return 0.5 if years == direction else 0.5 * is_far_end * (years == 0)
        if years == 1:
            return 0.0 if looks_back else 0.05 if new_month <= 3 else 0.01
        return 0.4 if years == 0 else 0.005 * (1 + 9 * looks_back)
    months = 12 * years + new_month - month
    if direction:
        return 0.5 if 0 < months * direction <= 12 else 0.0
    is_against = months > 0 if looks_back else months < 0
    return float((1 + abs(months)) ** -DECAY * (BACKWARDS if is_against else 1) * NEW_YEAR ** abs(years))


def _leap(time: Time, year: int, month: int) -> float:
    if not time.year:
        return FROM_UNKNOWN
    years: float = year - time.year + (year < 0) - (time.year < 0)
    if month and time.month > 0:
        years += (month - time.month) / 12
    return FAR + float((1 + abs(years)) ** -LEAP) * (LEAP_BACK if years < 0 else 1)


def _fit(year: int, mark: Mark) -> float:
    """How well a year agrees with the heading, and with a written weekday, which rules out most years."""
    fit = 1.0
    if mark.heading and year not in mark.heading:
        runs_over = year == mark.heading.stop and mark.month <= 3
        fit = RUNS_OVER if runs_over else OUTSIDE_HEADING[len(mark.heading) == 1]
    if mark.weekday:
        day, weekday = mark.weekday
        fit *= 1 / 7 if not year else 1 if weekday in weekdays(year, mark.month, day) else WRONG_WEEKDAY
    return fit
