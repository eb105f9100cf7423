"""Dates that are counted from an earlier one: "two years later", "the next day", "that summer", "on the 24th"."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from notables.dates.context import word_before
from notables.dates.points import AD, BC, Point
from notables.dates.record import Date, Precision
from notables.dates.spans import Span
from notables.dates.spelled import BELOW_HUNDRED, spelled_number

SEASONS = {"spring": (3, 5), "summer": (6, 8), "autumn": (9, 11), "fall": (9, 11)}
"""The first and last month of each. Winter is left out, since it lies in two years."""
DIRECTIONS = {
    **dict.fromkeys(("next", "following", "ensuing", "succeeding", "later", "after", "afterward", "afterwards"), 1),
    **dict.fromkeys(("previous", "preceding", "earlier", "before", "previously"), -1),
    **dict.fromkeys(("same", "that", "this"), 0),
}

_UNIT = re.compile(
    r" (?:(year|month|week|day|decade|century|fortnight|morning|evening|night)s?|(spring|summer|autumn|fall)"
    r"|([0-3]?\d)(?:st|nd|rd|th|d))\b(?![-'’])"
)
_SIZES = {"century": ("year", 100), "decade": ("year", 10), "week": ("day", 7), "fortnight": ("day", 14)}
_TIMES_OF_DAY = ("morning", "evening", "night")
_NOT_OF_SOMETHING = r"(?=[,.;:)]|\s(?:he|she|they|it|we|I|there|in|on|at|by|and|when|had|was)\b)"
_LATER = re.compile(
    r"\s(?:(later|earlier|afterwards?|previously)\b(?!\sthan)"
    rf"|(after|before|following)(?:\sth(?:is|at)(?=,)|(?!\s(?:he|she|they|it|we|I|there)\b){_NOT_OF_SOMETHING}))"
)
_COUNT = re.compile(
    rf"(?i)\b(?:(?P<vague>few|some|several|many)|(?P<circa>(?:about|some|nearly|almost|over|than|around)\s)?"
    rf"(?:(?P<digits>(?<![\d,.–-])\d{{1,2}})|(?<!hundred\sand\s)(?P<words>{BELOW_HUNDRED})|an?|the))$"
)
_POINTER = re.compile(
    r"(?i)\b(?:(?:the|that|this)\s(?:very\s)?)?(?:(next|following|ensuing|succeeding|previous|preceding|same)"
    r"|(that|this)|(?:end|close)\sof\sthe|(?:later?|earl(?:y|ier))\sin\sthe)$"
)
_OF_ANOTHER_THING = re.compile(r"\s(?:or|as|of|after|before|in\swhich|that\s(?!the\b))\b")
_SEASON_OPENS = re.compile(r"(?:^|,\s|\b(?:[Bb]ut|[Aa]nd)\s)(?:[Ii]n|By|During|Early\sin)\s(the)$")
_ON_THE = re.compile(r"\b(?:[Oo]n|[Bb]y|(?:morning|evening|night)\sof)\s(the)$")
_ENDS_THE_DAY = re.compile(r"[,.;:)]|\s(?!of\b|day\b|[A-Z]|\w+\s[A-Z]\w+\s(?:Division|Army|Regiment))")
_NOUN_AFTER_ORDINAL = re.compile(r"\s(?:anniversary|parallel|ballot|floor|centur|year|month|page|and\s\d|of\b)")


class Step(NamedTuple):
    """``text[start:end]`` lies ``amount`` units after an earlier date. The amount is None for "some years later".

    ``unit`` is "year", "month" or "day"; or "day of the month", where ``amount`` is that day; or a key of `SEASONS`,
    where ``amount`` says whether it is the next or the previous one, and is 0 if the text does not say.
    """

    start: int
    end: int
    unit: str
    amount: int | None
    circa: bool = False


def find_steps(text: str) -> Iterator[Step]:
    """The relative dates of a sentence. "Two years after the war" is none, since it counts from an event."""
    for match in _UNIT.finditer(text):
        window = max(0, match.start() - 32), match.start()
        if match[3]:
            cue = _ON_THE.search(text, *window)
            if cue and _ENDS_THE_DAY.match(text, match.end()) and not _NOUN_AFTER_ORDINAL.match(text, match.end()):
                yield Step(cue.start(1), match.end(), "day of the month", int(match[3]))
        elif match[1] and (later := _LATER.match(text, match.end())):
            yield from filter(None, [_counted(text, window, match, later)])
        elif not match[0].endswith("s") and not _OF_ANOTHER_THING.match(text, match.end()):
            yield from filter(None, [_pointed(text, window, match)])


def _counted(text: str, window: tuple[int, int], match: re.Match[str], later: re.Match[str]) -> Step | None:
    """Reads "two years later" and "the day before"."""
    unit, size = _SIZES.get(match[1], ("day" if match[1] in _TIMES_OF_DAY else match[1], 1))
    found = _COUNT.search(text, *window)
    if not found or found["vague"] or (match[0].endswith("s") and not (found["digits"] or found["words"])):
        start = found.start() if found else match.start() + 1
        return Step(start, later.end(), unit, None) if match[0].endswith("s") else None
    count = int(found["digits"]) if found["digits"] else spelled_number(found["words"]) if found["words"] else 1
    circa = bool(found["circa"]) or match[1] == "decade" or (unit == "year" and count >= 20 and count % 10 == 0)
    return Step(found.start(), later.end(), unit, count * size * DIRECTIONS[later[1] or later[2]], circa)


def _pointed(text: str, window: tuple[int, int], match: re.Match[str]) -> Step | None:
    """Reads "the next day", "in the same year", "by the end of the month" and "that summer"."""
    unit = match[2] or ("day" if match[1] in _TIMES_OF_DAY else match[1])
    if unit in _SIZES:
        return None
    if not (found := _POINTER.search(text, *window)):
        opens = match[2] and _SEASON_OPENS.search(text, *window)
        return Step(opens.start(1), match.end(), unit, 0) if opens else None
    word = (found[1] or found[2] or "same").casefold()
    # "To this day" is the writer's own time, and "early in the morning" is of no particular day.
    is_present = word == "this" and (unit != "year" or word_before(text, found.start()) not in ("in", "of", "during"))
    if word not in DIRECTIONS or is_present or (unit == "day" and not (found[1] or found[2])):
        return None
    return Step(found.start(), match.end(), unit, DIRECTIONS[word])


def stepped(step: Step, origin: Date, *, to_the_day: bool) -> Date | None:
    """The date that a step from ``origin`` leads to, as exactly as is known. None if not even the year is sure.

    Without ``to_the_day``, days may have passed since the origin, so that a step of days gives only the month.
    """
    count, year = step.amount or 0, origin.last
    month, day = origin.last_month, origin.last_day
    if step.unit == "year":
        return date_at(step.start, step.end, add_years(year, count), circa=step.circa or origin.circa)
    if not month:
        is_short = step.unit == "day" and abs(count) <= 14
        return date_at(step.start, step.end, year, circa=origin.circa) if is_short else None
    if step.unit == "day of the month":
        years, month = divmod(month - 1 + (count + 10 < (day or 0)), 12)
        month, day = month + 1, count if 0 < count <= _days_in(month + 1) else None
    elif step.unit == "month":
        years, month = divmod(month - 1 + count, 12)
        month, day = month + 1, None
    else:
        # A recent year with the same leap day stands in, since `datetime` has no years BC.
        stand_in = 2004 + (year % 4 if year > 0 and (year % 100 or year <= 1700 or year % 400 == 0) else 1)
        moved = datetime.date(stand_in, month, 1) + datetime.timedelta((day or 15) - 1 + count)
        years, month = moved.year - stand_in, moved.month
        if not day and abs(count) > 3:
            return date_at(step.start, step.end, add_years(year, years)) if 1 < month < 12 else None
        day = moved.day if day and to_the_day and not step.circa else None
    return date_at(step.start, step.end, add_years(year, years), month, day, circa=origin.circa)


def _days_in(month: int) -> int:
    return 29 if month == 2 else 30 if month in (4, 6, 9, 11) else 31


def add_years(year: int, count: int) -> int:
    """The year after 1 BC is AD 1."""
    moved = year + (year < 0) + count
    return moved - (moved <= 0)


def date_at(
    start: int, end: int, year: int, month: int | None = None, day: int | None = None, *, circa: bool = False
) -> Date:
    """The relative date that ``text[start:end]`` was found to mean."""
    precision = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
    point = Point(start, end, abs(year), precision, month, day, circa=circa)
    return Span(point, point).date(BC if year < 0 else AD)._replace(carried=True, relative=True)
