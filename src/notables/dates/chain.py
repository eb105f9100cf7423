"""The likeliest years for a run of dates that are written without one.

A reader takes a missing year from the last few dates, from the heading, and from where the story goes next. So the run
is a hidden Markov chain whose states are years, with one more state for "none of these". A date gets its likeliest
year only if that is likely enough, since a wrong year is worse than none.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from notables.dates.calendars import weekdays
from notables.dates.steps import add_years

SURE = 0.7
"""The least probability at which a year is given."""

# The weights below are relative to 1, which is that of staying in the same month.
DECAY = 1.3
"""A step of n months has the weight (1 + n) to the power of minus this."""
BACKWARDS = 0.25
NEW_YEAR = 0.2
"""For a step into another year, which writers mostly announce."""
LOST_PER_SENTENCE = 0.002
"""For having moved to an unknown year, with each sentence since the last date."""
LOST_PER_SECTION = 0.01
OUTSIDE_HEADING = {True: 0.05, False: 0.15}
"""For a year that the heading does not cover, by whether the heading has only one."""
RUNS_OVER = 0.4
"""For the first months after a heading's last year, into which a chapter often runs."""
WRONG_WEEKDAY = 0.01
NEXT_IS_UNRELATED = 0.07
"""For any year, whatever date comes next."""


class Moment(NamedTuple):
    year: int
    month: int | None


class Anchor(NamedTuple):
    """A known date. ``weight`` is the probability that the story goes on from it. A vague date has no ``moment``."""

    line: int
    section: int
    moment: Moment | None
    weight: float


class Period(NamedTuple):
    """The years that a heading of this level covers, and its first date."""

    level: int
    anchor: Anchor
    first: int
    last: int


class Gap(NamedTuple):
    """A month without a year. ``direction`` is 1 or -1 if it is said to be the next or the last such month.

    ``looks_back`` says that it is likelier before the story's time than after it, as in "he had left in May".
    ``weekday`` is the day of the month and the day of the week, from 0 for Monday, where both are written.
    """

    line: int
    section: int
    month: int
    direction: int
    looks_back: bool
    weekday: tuple[int, int] | None


def likeliest_years(
    gaps: Sequence[Gap], before: Sequence[Anchor], after: Sequence[Anchor], heading: Period | None
) -> list[int | None]:
    """A year or None for each gap. ``before`` and ``after`` are the dates around the run, in order of the text."""
    origins, lost = _origins(gaps[0], before, heading)
    known = {moment.year for moment, weight in origins if weight > 0.01}
    known |= {anchor.moment.year for anchor in after[:1] if anchor.moment and _is_near(anchor.moment.year, known)}
    turns = sum(later.month < earlier.month for earlier, later in pairwise(gaps))
    years = sorted({add_years(year, step) for year in known for step in range(-1, 2 + min(turns, 3))})
    if not origins or not years:
        return [None] * len(gaps)

    start = [sum(weight * _step(moment, year, gaps[0]) for moment, weight in origins) + lost / 10 for year in years]
    fits = [_fit(gap, years, heading) for gap in gaps]
    forward = [_scaled([*start, lost], fits[0])]
    moves = [_moves(earlier, later, years) for earlier, later in pairwise(gaps)]
    for table, fit in zip(moves, fits[1:], strict=True):
        reached = [sum(p * row[to] for p, row in zip(forward[-1], table, strict=True)) for to in range(len(fit))]
        forward.append(_scaled(reached, fit))

    backward = [_leads_to(Moment(year, gaps[-1].month), gaps[-1], after) for year in years] + [2 * NEXT_IS_UNRELATED]
    chosen: list[int | None] = []
    for at in reversed(range(len(gaps))):
        likelihood, year = max(zip(_scaled(forward[at], backward), [*years, 0], strict=True))
        chosen.append(year if year and likelihood >= SURE else None)
        if at:
            ahead = _scaled(backward, fits[at])
            backward = [sum(move * p for move, p in zip(row, ahead, strict=True)) for row in moves[at - 1]]
    return chosen[::-1]


def _is_near(year: int, years: set[int]) -> bool:
    return any(abs(year - other) <= 10 for other in years)


def _fit(gap: Gap, years: list[int], heading: Period | None) -> list[float]:
    """How well each state agrees with the heading, and with a written weekday, which rules out most years."""
    fit = [1.0] * (len(years) + 1)
    if heading:
        outside = OUTSIDE_HEADING[heading.first == heading.last]
        spill = {add_years(heading.last, 1): RUNS_OVER} if gap.month <= 3 else {}
        fit = [1.0 if heading.first <= year <= heading.last else spill.get(year, outside) for year in years] + [outside]
    if not gap.weekday:
        return fit
    day, weekday = gap.weekday
    agrees = [1.0 if weekday in weekdays(year, gap.month, day) else WRONG_WEEKDAY for year in years] + [1 / 7]
    return [weight * factor for weight, factor in zip(fit, agrees, strict=True)]


def _origins(gap: Gap, before: Sequence[Anchor], heading: Period | None) -> tuple[list[tuple[Moment, float]], float]:
    """The moments that the story may have been at, each with its weight, and the weight of its being at none."""
    origins, left, lost = [], 1.0, 0.0
    for anchor in reversed(before):
        weight, left = left * anchor.weight, left * (1 - anchor.weight)
        if anchor.moment:
            origins.append((anchor.moment, weight))
        lost += weight * (_lost(anchor, gap) if anchor.moment else 0.3)
    total = 1 - left or 1.0
    origins, lost = [(moment, weight / total) for moment, weight in origins], lost / total
    if heading and (moment := heading.anchor.moment):
        is_first = not before or before[-1].line <= heading.anchor.line
        origins.append((moment, 0.5 if heading.first == heading.last else 0.1 if is_first else 0.005))
        lost += 0.02 * (heading.first != heading.last and not before)
    return origins, lost


def _lost(earlier: Anchor | Gap, later: Gap) -> float:
    is_only_a_year = isinstance(earlier, Anchor) and earlier.moment and not earlier.moment.month
    sentences = later.line - earlier.line
    sentences += 3 * max(sentences - 3, 0) if is_only_a_year else 0  # A story told by years moves faster.
    return LOST_PER_SENTENCE * sentences + LOST_PER_SECTION * (later.section != earlier.section)


def _years_between(earlier: int, later: int) -> int:
    return later - earlier + (later < 0) - (earlier < 0)


def _step(origin: Moment, year: int, gap: Gap) -> float:
    """The weight of going from a moment to the gap's month in this year."""
    years = _years_between(origin.year, year)
    if origin.month is None:
        if gap.direction:  # "The following May" is in the next year, but "the following November" may be in this.
            is_far_end = (gap.month - 6.5) * gap.direction > 1
            return 0.5 if years == gap.direction else 0.5 * is_far_end * (years == 0)
        if years == 1 and not gap.looks_back:
            return 0.05 if gap.month <= 3 else 0.01
        return 0.4 if years == 0 else 0.005 * (1 + 9 * gap.looks_back) if years == -1 else 0.0
    months = 12 * years + gap.month - origin.month
    if gap.direction:
        return 0.5 if 0 < months * gap.direction <= 12 else 0.0
    is_against = months > 0 if gap.looks_back else months < 0
    return float((1 + abs(months)) ** -DECAY * (BACKWARDS if is_against else 1) * NEW_YEAR ** abs(years))


def _moves(earlier: Gap, later: Gap, years: list[int]) -> list[list[float]]:
    """The weight of going from each state to each. The last state is that of an unknown year."""
    lost = _lost(earlier, later)
    table = [[_step(Moment(old, earlier.month), new, later) + lost / 10 for new in years] + [lost] for old in years]
    staying = sum(_step(Moment(2000, earlier.month), year, later) for year in (1999, 2000, 2001))
    return [*table, [lost / 10] * len(years) + [staying + lost]]


def _leads_to(moment: Moment, gap: Gap, after: Sequence[Anchor]) -> float:
    """How well the next written dates follow on a moment."""
    weight, left = NEXT_IS_UNRELATED, 1.0
    for anchor in after:
        if anchor.moment:
            years = _years_between(moment.year, anchor.moment.year)
            months = 12 * years + (anchor.moment.month or (6 if years else moment.month or 0)) - (moment.month or 0)
            share = left * min(anchor.weight, 0.7) * (1 if anchor.section == gap.section else 0.5)
            weight += share * (1 / (1 + months / 12) if months >= 0 else 0.5 / (1 - months / 2))
            left -= share
    return weight


def _scaled(weights: Sequence[float], factors: Sequence[float]) -> list[float]:
    """The products, as probabilities."""
    products = [weight * factor for weight, factor in zip(weights, factors, strict=True)]
    total = sum(products) or 1.0
    return [product / total for product in products]
