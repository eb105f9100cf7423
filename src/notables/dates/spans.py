"""Joining two points into a range, and turning a range into a `Date`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from notables.dates.calendars import christian_years
from notables.dates.points import AD, BC, DASH, Point, find_points
from notables.dates.record import MONTHS, Date, Precision

_DASH = re.compile(rf"\??\s?(?:{DASH}{{1,2}}|/)\s?")
_WORD = re.compile(r"-?\s(to|until|till|through|and|or)\s(?:the\s)?")
_BETWEEN = re.compile(r"[Bb]etween\s(?:the\s)?(?:years\s)?$")
_IN = re.compile(r"\b[Ii]n\s$")
_LONGEST_GAP = len("- through the ")
_ORDINAL_UNITS = (Precision.CENTURY, Precision.MILLENNIUM)


@dataclass(slots=True)
class Span:
    """From one point to another. A single date has the same point at both ends."""

    begin: Point
    finish: Point

    @property
    def era(self) -> int | None:
        """The era of the beginning, if it is written."""
        return self.begin.era

    @property
    def calendar(self) -> str:
        """The era that is written at either end, if it is not the Christian one."""
        return self.begin.calendar or self.finish.calendar

    def date(self, era: int) -> Date:
        """Read it with ``era`` where none is written."""
        begin, finish = self.begin, self.finish
        if finish is begin and begin.is_plain_year and era == AD:  # Most dates are of this kind.
            year = round(begin.number or 0)
            return Date(begin.start, begin.end, year, year, label=str(year))
        eras = begin.era or era, finish.era or begin.era or era
        if eras[0] == BC and not finish.era and finish.years(BC)[1] < begin.years(BC)[0]:
            eras = BC, AD
        first, last = begin.years(eras[0])[0], finish.years(eras[1])[1]
        if first > last:  # Ages are often given youngest first.
            first, last = finish.years(eras[1])[0], begin.years(eras[0])[1]
        precision = begin.precision or Precision.YEAR
        if precision == Precision.DECADE and begin.number and begin.number % 100 == 0 and last - first > 10:
            precision = Precision.CENTURY
        circa = begin.circa or precision == Precision.YEARS_AGO
        label = "c. " * circa + _label(begin, finish, eras)
        ends = finish.month, finish.last_day or finish.day
        if begin.month and not finish.month and first == last:  # "From March 1950 until late 1950"
            ends = len(MONTHS), None
        return Date(begin.start, finish.end, first, last, begin.month, begin.day, precision, circa, *ends, label=label)


def find_spans(text: str) -> Iterator[Span]:
    if not (points := list(find_points(text))):
        return
    # "264 and 241 BC", "the 5th, 4th and 3rd centuries": what the last of a list says holds for all.
    for left, right in reversed(list(pairwise(points))):
        if right.start - left.end > _LONGEST_GAP:
            continue
        gap = text[left.end : right.start]
        if (gap == ", " and left.precision is None) or _DASH.fullmatch(gap) or _WORD.fullmatch(gap):
            _share(left, right, is_range=bool(_DASH.fullmatch(gap)))
    index = 0
    while index < len(points):
        begin = points[index]
        following = points[index + 1] if index + 1 < len(points) else None
        if following and following.start - begin.end > _LONGEST_GAP:
            following = None
        if following and _is_one_year_in_two_eras(text, begin, following):
            # Only the Christian year is kept, since the other may straddle two.
            if (begin.calendar or not following.calendar) and not begin.era:
                following.start = begin.start if text[following.start - 1] == "/" else following.start
                index += 1
            else:
                del points[index + 1]
            continue
        finish = _finish(text, begin, following) if following else None
        index += 2 if finish else 1
        if finish and text[begin.end] == "?":  # "1397?–1475"
            begin.circa = True
        if finish and _is_dual_dated(text, begin, finish):
            begin, finish = replace(begin, number=finish.number, end=finish.end), None
        if begin.precision is not None:
            yield Span(begin, finish or begin)


def _is_one_year_in_two_eras(text: str, left: Point, right: Point) -> bool:
    """True for "656 AH (1258)", "1258 (AH 656)" and "656/1258"."""
    gap = text[left.end : right.start] if right.start - left.end < 6 else ""
    if gap.strip() not in ("/", "(", "[", "=", ", or", "or") or not left.number or not right.number:
        return False
    if left.calendar or right.calendar:
        return not (left.calendar and right.calendar)
    return gap == "/" and left.digits > 2 and right.number in christian_years(round(left.number), "AH")


def _is_dual_dated(text: str, begin: Point, finish: Point) -> bool:
    """In "30 January 1648/9" the first year is the old one, which began on 25 March, and the second is ours."""
    in_old_year = begin.month in (1, 2, 3) and not finish.month and text[begin.end : finish.start] == "/"
    return in_old_year and finish.number == (begin.number or 0) + 1


def _share(left: Point, right: Point, *, is_range: bool) -> None:
    if left.precision is None and right.precision in _ORDINAL_UNITS:
        left.precision = right.precision
        left.era = left.era or right.era
    elif right.precision == Precision.YEARS_AGO and left.precision == Precision.YEAR and not left.era:
        left.precision, left.scale = right.precision, right.scale if (left.number or 0) < 1000 else 1
    elif left.number is None and right.month and right.number and left.month:
        left.number = right.number + (right.era or AD) * -(left.month > right.month)
        left.digits = right.digits
    if right.calendar and not left.era and left.digits == right.digits:
        left.calendar = left.calendar or right.calendar
    if not left.era and right.era and left.number and right.number is not None:
        in_order = left.number >= right.number if right.era == BC else left.number <= right.number
        left.era = right.era if in_order or (is_range and left.digits == right.digits) else None


def _finish(text: str, begin: Point, point: Point) -> Point | None:
    """The end of the range that ``begin`` opens, if ``point`` is one."""
    gap = text[begin.end : point.start]
    if word := _WORD.fullmatch(gap):
        between = _BETWEEN.search(text, max(0, begin.start - 20), begin.start)
        if word[1] in ("and", "or") and not between and begin.precision not in _ORDINAL_UNITS:
            return None
        if _IN.search(text, max(0, begin.start - 4), begin.start) and begin.precision == Precision.YEAR:
            return None  # "From 100 in 1924 to 1500 in 1990"
    elif not _DASH.fullmatch(gap):
        return None
    if begin.number is None or point.number is None or point.precision is None:
        return point if begin.month and point.month and begin.number == point.number else None
    if begin.digits == 4 and not point.era and (point.amount or (word and 0 < point.digits < 3)):
        return point if begin.precision == Precision.YEARS_AGO else None
    if begin.precision == Precision.YEARS_AGO or (begin.era or AD) < (point.era or begin.era or AD):
        return point
    if not word and begin.era != BC and 0 < point.digits < begin.digits and point.digits <= 2 and not point.month:
        size = 10**point.digits  # "1914–18", "1999–00"
        year = begin.number - begin.number % size + point.number
        year += size if year <= begin.number else 0
        return replace(point, number=year, digits=begin.digits) if year - begin.number < 0.9 * size else None
    if not word and begin.era == BC and 0 < point.digits < begin.digits and not point.month:
        # "673/2 BC" and "480–79 BC" are shortened, but "332–30 BC" is not.
        years_on = (begin.number - point.number) % 10**point.digits
        if years_on == 1 or (years_on and (point.digits == 1 or text[point.start] == "0")):
            return replace(point, number=begin.number - years_on, digits=begin.digits, era=BC)
    if begin.era and begin.years(begin.era)[0] > point.years(point.era or begin.era)[1]:
        in_any_order = not point.era or not word or begin.precision in _ORDINAL_UNITS
        return point if begin.era == BC and in_any_order else None
    return None if point.precision == Precision.YEARS_AGO else point


def _label(begin: Point, finish: Point, eras: tuple[int, int]) -> str:
    """What both ends share is written once: "3 May – 4 June 1940", "5th–4th century BC"."""
    left = _words(begin, eras[0], eras)
    right = left if finish is begin else _words(finish, eras[1], eras)
    if left == right:
        return " ".join(left)
    shared: list[str] = []
    while len(left) > 1 and len(right) > 1 and left[-1] == right[-1]:
        shared.insert(0, left.pop())
        right.pop()
    dash = "–" if len(left) == len(right) == 1 else " – "
    return " ".join([" ".join(left) + dash + " ".join(right), *shared])


def _words(point: Point, era: int, eras: tuple[int, int]) -> list[str]:
    if point.precision == Precision.YEARS_AGO:
        age = (point.number or 0) * point.scale
        return [f"{age / 1e6:,g}", "million", "years ago"] if age >= 1e6 else [f"{age:,.0f}", "years ago"]
    number = round(point.number or 0)
    if point.precision in _ORDINAL_UNITS:
        ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        words = [point.part.replace("half", "half of the"), f"{number}{ending}", str(point.precision)]
    elif point.precision == Precision.DECADE:
        words = [point.part.replace("half", "half of the"), f"{number}s"]
    else:
        days = "–".join(str(day) for day in (point.day, point.last_day) if day)
        words = [days, MONTHS[point.month - 1] if point.month else "", f"{number:,}" if number > 9999 else str(number)]
    if era == BC:
        words.append("BC")
    elif BC in eras or (number < 100 and point.precision not in _ORDINAL_UNITS):
        words.insert(len(words) - (point.precision not in (*_ORDINAL_UNITS, Precision.DECADE)), "AD")
    return [word for word in words if word]
