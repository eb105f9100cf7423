"""The spellings of one point in time, before it is known whether a bare number is a year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from notables.dates.calendars import CALENDAR_AFTER, CALENDAR_BEFORE, LATEST, calendar_name
from notables.dates.record import MONTHS, PRESENT, Precision
from notables.dates.spelled import ORDINALS, SPELLED_YEAR, spelled_number

BC, AD = -1, 1
DASH = r"[-‐‑‒–—―−]"
LOOK_BACK = 40

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_SCALES = {"thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6, "billion": 10**9, "": 1}

_FULL_MONTH = "|".join(MONTHS)
_MONTH = rf"(?:{_FULL_MONTH}|{_FULL_MONTH.upper()}|(?:Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)\b\.?)(?![^\W\d])"
_DAY = r"[0-3]?\d(?:st|nd|rd|th|d)?\b"
_ERA = (
    r"(?:B\.\s?C\b\.?(?:\s?E\b\.?)?|A\.\s?D\b\.?|C\.\s?E\b\.?|b\.\s?c\.|a\.\s?d\.|(?:(?:cal\s)?BCE?|AD|CE|bce?)\b"
    r"|(?:before|after|of)\s(?:Christ|(?:the|our)\s(?:(?:Christian|[Cc]ommon)\s|(?<=our\s))[Ee]ra)\b)"
)
_YEAR_OF = r"(?:in\sthe\syear\s(?:of\s(?:our\sLord|[Gg]race),?\s)?)"
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,3}\s000|\d{1,9})"
_ENDS = r"(?![.,:]?\d)"
_ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?i:twenty\sfirst|{'|'.join(ORDINALS)}))"
_STYLE = r"[^\[\]()]{0,25}(?:[ON]\.\s?S\.|(?:Old|New)\sStyle)[^\[\]()]{0,25}"
_OTHER_CALENDAR = rf"\s[\[(](?:{_STYLE}|{_DAY}\s{_MONTH}|{_MONTH}\s{_DAY}|{_DAY})[\])]"
"""The same day by the other calendar, as in "25 October (7 November) 1917"."""

_POINT = re.compile(
    rf"""(?:
      (?P<iso>\d{{4}}-[01]\d-[0-3]\d)\b
    | (?P<figures>[0-3]?\d(?P<mark>[-/.])[0-3]?\d(?P=mark)\d{{4}})\b{_ENDS}
    | (?P<age>{_NUMBER}(?:\.\d{{1,3}})?)\s?
      (?:(?:(?P<scale>thousand|million|billion)\s)?(?:years\s(?:ago|before\s(?:the\s)?present)|(?:years\s|cal\s)?BP)
        |(?P<short_scale>[kmM])ya)\b
    | (?:(?P<day>{_DAY}|{_ORDINAL}(?=\s(?:day\s)?of\s))
        (?:(?:\s?{DASH}\s?|/|\s(?:to|and)\s)(?P<last_day>{_DAY}))?\s(?:(?:day\s)?of\s)?)?
      (?P<month>{_MONTH}|Christmas(?:\s(?:[Dd]ay|[Ee]ve|night|morning))?\b)
      (?(day)|(?:\s(?:the\s)?(?P<day_after>{_DAY})(?:{_ENDS}|(?=,\d{{4}}\b))(?!\s?{_ERA})
        (?:\s?{DASH}\s?(?P<last_day_after>{_DAY})(?!\s{_MONTH}))?)?)
      (?:(?:{_OTHER_CALENDAR})?(?:,?\s{_YEAR_OF}?|,|\s,\s|\sof\s)(?P<era_first>{_ERA}\s)?
        (?P<year>\d{{1,4}}|{SPELLED_YEAR}){_ENDS}(?:\b|(?={_ERA}))(?!\s{_MONTH}))?
    | (?P<ordinal>{_ORDINAL})(?!\shalf)(?=.{{1,40}}?(?i:centur|millenni))
      (?:[\s-](?P<unit>(?i:centur(?:y|ies)|millenni(?:um|a))))?\b
    | (?P<spelled>{SPELLED_YEAR})
    | (?P<decade>\d{{1,3}}0)['’]?s\b
    | (?P<number>{_NUMBER}(?:\.\d{{1,3}}(?=\s?{DASH}|\s(?:to|and)\s))?){_ENDS}(?:\b|(?={_ERA}))
    )(?:\s?(?:(?P<era>{_ERA})|(?P<calendar>{CALENDAR_AFTER}))(?!\s\d{{1,4}}\b(?<!\d{{4}})))?""",
    re.VERBOSE,
)
# Where a date can start. The first letter stands alone, since the search for one of a few letters is the fastest.
_STARTS = re.compile(
    r"[\dJFMASONDC](?<!\w.)(?:(?<=\d)|an|eb|a[ry]|pr|u[nlg]|ep|ct|ov|ec|hristmas|[A-Z]{2})",
)
_STARTS_WITH_WORDS = re.compile(
    r"[\dJFMASONDCTEfsteno](?<!\w.)"
    r"(?:(?<=[\dA-Z])|i[rfxng]|e[cvn]|h(?:ir|re)|our|le|w[eo]|ne\s)",
)
_BEFORE_A_MONTH = re.compile(r" of [JFMASOND](?<=(?:th|st|nd|rd|ay) of .)")
_BEFORE = re.compile(
    rf"""\b(?P<circa>(?i:c\.?|ca\.?|circa|around|about|approximately|roughly)\s{{0,2}}(?:the\s(?:year\s)?)?)?
    (?:(?P<part>(?i:early|mid|middle|later?|(?:first|second|latter)\shalf|beginning|start|end))(?:\sof\sthe\s|[\s-]))?
    (?P<era>(?:A\.\s?D\.|B\.\s?C\.|a\.d\.|b\.c\.|AD|CE|BCE?)\s?
      |(?:year\sof\s(?:our\sLord|[Gg]race)|[Aa]nno\s[Dd]omini),?\s)?
    (?P<calendar>{CALENDAR_BEFORE}\s?)?$""",
    re.VERBOSE,
)
_PLAIN_OPENINGS = (
    " the ",
    ", ",
    " until ",
    " since ",
    "By ",
    " in ",
    "In ",
    " on ",
    "On ",
    "(",
    " of ",
    " to ",
    " and ",
    " from ",
    " by ",
    "–",
)
_WITH_A_WORD_BEFORE = (" of the ", "ound the ", "bout the ", "ly the ", ". the ", "ca the ", "Lord, ", "ace, ", "ra, ")
_PARTS = {
    "middle": "mid",
    "beginning": "early",
    "start": "early",
    "end": "late",
    "later": "late",
    "latter half": "second half",
}


@dataclass(slots=True)
class Point:
    """``number`` is the year, the decade's first year, the ordinal or the age, as written. "6 June" has none.

    ``precision`` is None for an ordinal that waits for its unit, as the first in "5th and 6th centuries" does.
    ``amount`` says that the number is written as amounts are: "1,500". ``calendar`` names an era that is not the
    Christian one. ``ten_years`` says that "the 1900s" are a decade, and ``spelled`` that the year is not in digits.
    """

    start: int
    end: int
    number: float | None
    precision: Precision | None = Precision.YEAR
    month: int | None = None
    day: int | None = None
    last_day: int | None = None
    era: int | None = None
    circa: bool = False
    part: str = ""
    digits: int = 0
    amount: bool = False
    scale: int = 1
    calendar: str = ""
    ten_years: bool = False
    spelled: bool = False

    @property
    def is_plain_year(self) -> bool:
        """Whether it is four digits from 1000 on and nothing else."""
        is_bare = not (
            self.month or self.era or self.circa or self.part or self.amount or self.calendar or self.spelled
        )
        return is_bare and self.digits == 4 and self.precision == Precision.YEAR and (self.number or 0) >= 1000

    def years(self, era: int) -> tuple[int, int]:
        """The first and the last year that it covers."""
        number = round((self.number or 0) * self.scale)
        if self.precision == Precision.YEARS_AGO:
            return (PRESENT - number or -1,) * 2
        if self.precision == Precision.DECADE:
            low, high = number, number + (9 if number % 100 or number >= PRESENT or self.ten_years else 99)
        elif size := {Precision.CENTURY: 100, Precision.MILLENNIUM: 1000}.get(self.precision or Precision.YEAR):
            low, high = (number - 1) * size + 1, number * size
        else:
            return era * number, era * number
        first, size = (low if era == AD else -high), high - low + 1
        shares = {"early": (0, 2), "mid": (2, 4), "late": (4, 6), "first half": (0, 3), "second half": (3, 6)}
        begin, end = shares.get(self.part, (0, 6))
        return first + size * begin // 6, first + size * end // 6 - 1


def find_points(text: str) -> Iterator[Point]:
    """Everything that is written like a date, with the words before it that belong to it."""
    done = 0
    for match in _matches(text):
        if (point := _read(match)) is None:
            continue
        if era := match["era"] or match["era_first"]:
            point.era = _era(era)
        if calendar := match["calendar"]:
            point.calendar = calendar_name(calendar)
            if "." in calendar and (point.number or 0) > LATEST.get(point.calendar, inf):  # "In 1890 A. H. Smith"
                point.calendar, point.end = "", point.start + len(match[0].removesuffix(calendar).rstrip())
        window = max(done, point.start - LOOK_BACK), point.start
        is_plain = text.endswith(_PLAIN_OPENINGS, *window) and not text.endswith(_WITH_A_WORD_BEFORE, *window)
        if not is_plain and (before := _BEFORE.search(text, *window)) and before[0]:
            point.start, point.circa = before.start(), bool(before["circa"])
            part = " ".join((before["part"] or "").lower().split())
            point.part = _PARTS.get(part, part)
            point.era = _era(before["era"]) if before["era"] else point.era
            point.calendar = calendar_name(before["calendar"]) if before["calendar"] else point.calendar
        done = point.end
        yield point


def _matches(text: str) -> Iterator[re.Match[str]]:
    """As `_POINT.finditer` on the starts of words, but faster, since few letters can start a date."""
    has_words = "entur" in text or "illenni" in text or "teen " in text or " hundred" in text or "sand and" in text
    has_words = has_words or bool(_BEFORE_A_MONTH.search(text))
    end = 0
    for start in (_STARTS_WITH_WORDS if has_words else _STARTS).finditer(text):
        if start.start() >= end and (match := _POINT.match(text, start.start())):
            end = match.end()
            yield match


def _era(text: str) -> int:
    return BC if text.lower().startswith(("b", "cal")) else AD


def _value(text: str) -> float:
    return float(re.sub(r"[,\s]", "", text))


def _ordinal(text: str | None) -> int | None:
    if not text:
        return None
    return int(text.rstrip("stndrh")) if text[0].isdigit() else ORDINALS.get("-".join(text.casefold().split()))


def _read(match: re.Match[str]) -> Point | None:
    span = match.span()
    if number := match["number"]:
        return Point(*span, _value(number), digits=len(number), amount=not number.isdigit())
    if spelled := match["spelled"]:
        year_number = spelled_number(spelled)
        return Point(*span, year_number, digits=len(str(year_number)), spelled=True)
    if (month_name := match["month"]) and month_name.startswith("Christmas"):
        day = None if month_name == "Christmas" else 24 if month_name.endswith("ve") else 25
        return _on_calendar(span, match["year"], 12, day, None)
    if month_name:
        day, last_day = (_ordinal(match[group] or match[f"{group}_after"]) for group in ("day", "last_day"))
        return _on_calendar(span, match["year"], _MONTH_NUMBERS[month_name[:3].lower()], day, last_day)
    if match["iso"]:
        year, month, day_text = match["iso"].split("-")
        return _on_calendar(span, year, int(month), int(day_text), None)
    if match["figures"]:
        *numbers, year = match["figures"].split(match["mark"])
        month, day = sorted(map(int, numbers))
        if month < day <= len(MONTHS):  # 3/4/1900 may be in March or April.
            return Point(*span, int(year), digits=len(year))
        return _on_calendar(span, year, month, day, None)
    if decade := match["decade"]:
        return Point(*span, int(decade), Precision.DECADE, digits=len(decade))
    if match["age"]:
        scale = _SCALES[(match["scale"] or match["short_scale"] or "").lower()]
        return Point(*span, _value(match["age"]), Precision.YEARS_AGO, scale=scale)
    unit = match["unit"] and (Precision.CENTURY if match["unit"][0] in "Cc" else Precision.MILLENNIUM)
    count = _ordinal(match["ordinal"])
    return Point(*span, count, unit or None) if count else None


def _on_calendar(
    span: tuple[int, int], year: str | None, month: int, day: int | None, last_day: int | None
) -> Point | None:
    """A day that the month does not have is dropped, and the month stays."""
    if not 1 <= month <= len(MONTHS):
        return None
    if not day or day > _DAYS_IN_MONTH[month - 1]:
        day = None
    if not (day and last_day and day < last_day <= _DAYS_IN_MONTH[month - 1]):
        last_day = None
    precision = Precision.DAY if day else Precision.MONTH
    if year and not year.isdigit():
        year = str(spelled_number(year))
    return Point(*span, int(year) if year else None, precision, month, day, last_day, digits=len(year or ""))
