"""The date in a cell of a table, where a bare number is a year."""

import re

from notables.dates.calendars import converted
from notables.dates.points import AD, DASH
from notables.dates.record import MONTHS, Date
from notables.dates.spans import find_spans
from notables.numerals import whole_number, year_text

MAX_CELL = 200

_SIGNED = re.compile(rf"{DASH}\s?0*(\d[\d,]*)(-\d\d-\d\d)?")
_ROUNDED = re.compile(rf"{DASH}?[\d.,]+[Ee]\+?\d+")  # What is left of 1066 in "1.07E+03".
_YEAR_FIRST = re.compile(r"\+?(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:[T ]\d\d?:.*)?")
_YEAR_AND_MONTH = re.compile(r"(\d{4})[-/](0[1-9]|1[0-2])")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.]\s?(\d{4})")
_SPACED_FIGURES = re.compile(r"\d\d?\. \d\d?\. \d{4}")
_MONTH_WORD = re.compile(rf"(?i)[-/]?\b({'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept)\b\.?[-/]?")
_YEAR_THEN_MONTH = re.compile(r"(\d{3,4}(?:\sBCE?)?)[\s,:–-]+((?:\d\d?\s)?[A-Z][a-z]+(?:\s\d\d?)?)")


def parse_date(cell: str) -> Date | None:
    """Read "44 BC", "-44", "1789-07-14", "14/7/1789", "14-JUL-1789", "c. 1200", "1914–18" or "5th century".

    "3/4/1900" may be in March or April, so only its year is kept. The offsets cover the whole cell.
    """
    text = _standard(" ".join(cell[:MAX_CELL].split()))
    for span in find_spans(text):
        if span.begin.number and span.finish.number:
            date = converted(span.date(AD), span.calendar) if span.calendar else span.date(AD)
            return date._replace(start=0, end=len(cell)) if date and date.last < 10_000 else None
    return None


def _standard(text: str) -> str:
    """The spellings that only tables use, rewritten as prose has them."""
    if (year := whole_number(text)) is not None:
        return year_text(year)
    if _ROUNDED.fullmatch(text):
        return ""
    if match := _SIGNED.fullmatch(text):
        return f"{match[1].zfill(4)}{match[2]} BC" if match[2] else f"{match[1]} BC"
    if match := _YEAR_FIRST.fullmatch(text):
        return _written(match[1], int(match[3]), int(match[4]))
    if (match := _YEAR_AND_MONTH.fullmatch(text)) and not 0 < int(match[2]) - int(match[1][2:]) < 12:
        return _written(match[1], int(match[2]), 0)
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return _written(match[2], int(match[1]), 0)
    if _SPACED_FIGURES.fullmatch(text):
        return text.replace(" ", "")
    text = text.replace("~", "c. ")
    text = re.sub(r"(?i)(?<![a-z])(?:b\.?c\.?e?|a\.?d|c\.?e)(?![a-z])", lambda era: era[0].upper(), text)
    text = _MONTH_WORD.sub(lambda month: f" {month[1].title()} ", text)
    text = " ".join(re.sub(r"(?<=\d)\. (?= ?[A-Z][a-z])", " ", text).split()).replace(" ,", ",")
    if (match := _YEAR_THEN_MONTH.fullmatch(text)) and _MONTH_WORD.search(match[2]):
        return f"{match[2]}, {match[1]}"
    return text


def _written(year: str, month: int, day: int) -> str:
    return f"{day or ''} {MONTHS[month - 1]} {year}" if 1 <= month <= len(MONTHS) else year
