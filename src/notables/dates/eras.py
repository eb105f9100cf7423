"""Settling the era of each written year, and whether a doubtful number is a year at all.

History is mostly told forwards and in small steps. So of all ways to read a work's numbers, the one is taken in which
the story jumps least and turns back least often. That carries "BC" across chapters, and finds it where it is never
written but the years run downwards.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import log1p
from typing import NamedTuple

from notables.dates.calendars import CONVERTED, converted
from notables.dates.company import by_their_names
from notables.dates.context import LATEST_YEAR, Verdict
from notables.dates.lives import LONGEST_LIFE
from notables.dates.points import AD, BC
from notables.dates.record import Date, Precision
from notables.dates.spans import Span

ERAS = ("AD", "BC", *CONVERTED)
"""The eras that a user can give for the years that are written without one."""

MODERN = 1400
"""From here on, a plain year in a story BC is mostly that of a find or a book."""
REMOTE = 800
"""A plain year of four digits can be BC only if the last date that is marked BC lies at least so far back."""
ALWAYS_AD = 1700
"""From here on, a plain year is not BC, unless it is approximate, its range counts down, or it goes on from one BC."""
A_REIGN = 45

# The costs of a reading. A step of n years costs log(1 + n / 10).
TURNING_BACK = 1.0
LONG_STEP = 400
"""A longer step ahead costs no more, or one leap over the early centuries AD would be cheaper than telling them."""
UNWRITTEN_START = 1.6
"""For entering another era than AD where the text does not name it: more than one step back, and less than two."""
UNWRITTEN = 0.1
"""For each year that is read in such an era."""
UNWRITTEN_IN_A_SURVEY = {True: 1.6, False: 0.6}
"""The same in a work that is largely about later times, where AD goes without saying, by whether it ever writes BC."""
NAMED_CHANGE = -1.2
"""Writers name the era where it changes, so "AD" makes it likelier that the years before it were BC."""
UNNAMED_CHANGE = 0.3
"""For going from BC to AD without saying so."""
DIGRESSION = {True: 3.0, False: 7.0}
"""For a date that the story does not move to, by whether it is modern or doubtful."""
KEPT_READINGS = 4


class Written(NamedTuple):
    """A number that may be a year, in the sentence ``text``.

    ``looks_back`` says that it follows "since" or "had": it is not the story's time.
    """

    span: Span
    verdict: Verdict
    looks_back: bool
    text: str


class _Habit(NamedTuple):
    """The era that the user gave, if any, and the cost of each other year that is not read as AD."""

    given: str | None
    unwritten: float


class _Reading(NamedTuple):
    """One way to read the numbers so far. ``story`` is the date that it has reached, in ``era``."""

    cost: float
    story: Date | None
    era: str
    date: Date | None
    earlier: "_Reading | None"


def settle(numbers: Sequence[Written], era: str | None = None) -> list[Date | None]:
    """The date for each of a work's numbers, or None for one that is a count. ``era`` is one of `ERAS`."""
    named = {_named_era(number.span) for number in numbers}
    eras = ["AD"] if era == "AD" else [name for name in ERAS if name in {"AD", "BC", era, *named}]
    options = []
    marked = next((number.span for number in numbers if number.span.era), None)
    for span, *_ in numbers:
        marked = span if span.era else marked
        is_remote = marked is not None and marked.era == BC and marked.begin.years(BC)[0] <= -REMOTE
        if marked and is_remote and era != "AD" and _goes_on_from(marked, span):
            options.append({"BC": span.date(BC)})
        else:
            options.append(_options(span, eras, era == "BC" or is_remote))
    late = sum(date.first >= 1000 for dates in options if len(dates) == 1 and (date := dates.get("AD")))
    is_survey = late >= 5 and 4 * late > len(numbers)
    habit = _Habit(era, UNWRITTEN_IN_A_SURVEY["BC" in named] if is_survey else UNWRITTEN)
    dates = _cheapest(numbers, options, habit)
    if "BC" in named and not era:
        dates = by_their_names(dates, options, [(number.text, number.span.begin.start) for number in numbers])
    return _without_counts(numbers, dates)


def _named_era(span: Span) -> str | None:
    era = span.begin.era or span.finish.era
    return span.calendar or (era and ("BC" if era == BC else "AD")) or None


def _goes_on_from(marked: Span, span: Span) -> bool:
    """True for "in 1763" after "1792 BC", but not for "dug up in 1878" after "1900 BC", which is an estimate."""
    start, year = marked.finish.number or 0, span.begin.number or 0
    if not span.begin.is_plain_year or year < ALWAYS_AD:
        return False
    return 0 <= start - year <= LONG_STEP if year > LATEST_YEAR else 0 <= start - year <= A_REIGN and start % 10 > 0


def _options(span: Span, eras: list[str], reaches_far_back: bool) -> dict[str, Date]:
    """The date in each era that it can be of."""
    date = span.date(AD)
    if date.first > LATEST_YEAR and span.begin.is_plain_year:
        return {}
    if date.first >= ALWAYS_AD and span.begin.is_plain_year and span.finish is span.begin:
        return {"AD": date}
    if span.calendar:
        return {span.calendar: other} if (other := converted(date, span.calendar)) else {}
    if (named := _named_era(span)) or date.precision == Precision.YEARS_AGO:
        return {named or "AD": date}
    number = span.begin.number or 0
    counts_down = number > (span.finish.number or 0) and span.begin.precision == span.finish.precision
    options = {"AD": Span(span.begin, span.begin).date(AD) if counts_down else date}
    limit = 10_000 if counts_down or date.circa else ALWAYS_AD
    if "BC" in eras and date.first < (limit if reaches_far_back else 1000) and (early := _before_christ(span)).last < 0:
        options["BC"] = early
        if counts_down and 0 < early.last - early.first <= LONGEST_LIFE:  # "Sulla (138–78)"
            return {"BC": early}
    return options | {name: other for name in eras[2:] if (other := converted(date, name))}


def _before_christ(span: Span) -> Date:
    """A range that was taken as shortened, "138–78" for 138 to 178, ends in 78 if it is BC."""
    begin, finish = span.begin, span.finish
    if (digits := finish.end - finish.start) < finish.digits and begin.number and finish.number:
        last = finish.number % 10**digits
        last = last if begin.number - last <= LONGEST_LIFE else finish.number - 10**digits
        span = Span(begin, replace(finish, number=last or finish.number))
    return span.date(BC)


def _cheapest(numbers: Sequence[Written], options: list[dict[str, Date]], habit: _Habit) -> list[Date | None]:
    """A beam search. Where no choice is near, one reading goes on alone."""
    given = habit.given
    readings = [_Reading(0.0, None, given or "AD", None, None)]
    for at, (number, dates) in enumerate(zip(numbers, options, strict=True)):
        first = next(iter(dates.values()), None)
        if first is None or first.precision == Precision.YEARS_AGO:
            readings = [_Reading(*reading[:3], first, reading) for reading in readings]
        elif not given and max(map(len, options[max(0, at - KEPT_READINGS) : at + KEPT_READINGS])) < 2:
            readings = [_Reading(0.0, first, next(iter(dates)), first, readings[0])]
        else:
            readings = _extended(readings, number, dates, habit)
    chosen = []
    reading = readings[0]
    while reading.earlier:
        chosen.append(reading.date)
        reading = reading.earlier
    return chosen[::-1]


def _extended(readings: list[_Reading], number: Written, dates: dict[str, Date], habit: _Habit) -> list[_Reading]:
    """The best readings after one more number, which the story either moves to or passes by."""
    named, given = _named_era(number.span), habit.given
    moved: dict[str, _Reading] = {}
    passed = []
    for reading in readings:
        # An era holds until the text names another. Only AD and BC can begin unnamed, and only if none is given.
        allowed = [era for era in dates if named or era in (reading.era, *((given,) if given else ("AD", "BC")))]
        for era in allowed:
            cost = reading.cost + _cost(reading, dates[era], era, bool(named), habit)
            if era not in moved or cost < moved[era].cost:
                moved[era] = _Reading(cost, dates[era], era, dates[era], reading)
        date = next(iter(dates.values()))
        date = dates.get(reading.era, date) if given or date.first < MODERN else date
        cost = (
            0.0
            if number.looks_back and reading.story
            else DIGRESSION[date.first >= MODERN or number.verdict == Verdict.DOUBTFUL]
        )
        passed.append(_Reading(reading.cost + cost, reading.story, reading.era, date, reading))
    best = sorted([*moved.values(), *passed], key=lambda reading: reading.cost)
    # The best reading in each era stays, since the evidence for it may come only slowly.
    firsts = {reading.era: reading for reading in reversed(best)}
    return [r for rank, r in enumerate(best) if rank < KEPT_READINGS - 1 or r is firsts[r.era]]


def _cost(reading: _Reading, date: Date, era: str, is_named: bool, habit: _Habit) -> float:
    cost = 0.0
    if is_named:
        cost += NAMED_CHANGE * (era != reading.era == "BC")
    elif era == "AD":
        cost += UNNAMED_CHANGE * (reading.era == "BC")
    elif era != habit.given:
        # A century is near to much, so its nearness says less.
        cost += (
            habit.unwritten * (1 if date.exact else 2)
            + UNWRITTEN_START * (era != reading.era)
            + (date.first <= -MODERN)
        )
    if story := reading.story:
        # A century or a range that holds the story's year is no step.
        back = story.first - (date.last if date.last - date.first <= 100 else date.first)
        ahead = min(date.first - story.last, LONG_STEP)
        cost += log1p(max(back, ahead, 0) / 10) + TURNING_BACK * (back > 0)
    return cost


def _without_counts(numbers: Sequence[Written], dates: list[Date | None]) -> list[Date | None]:
    """A doubtful number stays if it fits between the date before it and the next sure one."""
    sure_after: list[Date | None] = []
    following = None
    for number, date in zip(reversed(numbers), reversed(dates), strict=True):
        sure_after.append(following)
        following = date if date and number.verdict == Verdict.YEAR else following
    kept: list[Date | None] = []
    previous = None
    for number, date, following in zip(numbers, dates, reversed(sure_after), strict=True):
        if date and number.verdict != Verdict.YEAR and not _fits(number, date, previous, following):
            date = None
        elif date and date.precision == Precision.CENTURY and number.span.begin.precision == Precision.DECADE:
            date = _decade_or_century(number.span, date, [other for other in (previous, following) if other])
        kept.append(date)
        # A doubtful number vouches for no other, or a table of counts would pass as years.
        if date and number.verdict != Verdict.DOUBTFUL and not (previous and previous.first < 0 <= date.first - MODERN):
            previous = date
    return kept


def _fits(number: Written, date: Date, previous: Date | None, following: Date | None) -> bool:
    neighbours = [other for other in (previous, following) if other]
    begin = number.span.begin
    if number.verdict == Verdict.PRESUMED and not neighbours:
        return True
    follows_a_month = begin.month and begin.digits > 2  # "On 3 September, 1900 soldiers landed"
    if follows_a_month and previous and following and previous.first <= date.first <= following.last:
        return True
    if number.verdict == Verdict.DOUBTFUL:
        reach = 10 if follows_a_month else 120 if begin.digits > 2 else 40
    else:
        reach = 60 if begin.digits == 4 else 250
    return any(other.first - reach <= date.first <= other.last + reach for other in neighbours)


def _decade_or_century(span: Span, century: Date, neighbours: list[Date]) -> Date:
    """Between 1901 and 1919, "the late 1900s" are a decade."""
    year = span.begin.number or 0
    is_near = all(other.exact and year - 15 <= other.first <= year + 30 for other in neighbours)
    if not neighbours or not is_near or span.finish is not span.begin or span.begin.part == "early":
        return century
    point = replace(span.begin, ten_years=True)
    return Span(point, point).date(AD) if century.first > 0 else century
