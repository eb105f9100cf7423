"""Years of other eras than the Christian. Three are converted, and the rest are known so as not to be read as AD."""

import datetime

from notables.dates.record import Date, Precision
from notables.numerals import year_text

CONVERTED = ("AH", "AUC", "SH")
"""From the Hijra in lunar years, from the founding of Rome, and from the Hijra in solar years."""
LATEST = {"AH": 1500, "AUC": 1300, "SH": 1450}
"""A larger number that is written without an era is not a year of it."""

_HIJRA = r"H(?:egira|ejira|ijrah?|ijri|egirae)"
_LETTERS = r"A\.\s?H\b\.?|A\.\s?U\.\s?C\b\.?|a\.u\.c\.|a\.h\.|S\.\s?H\b\.?|(?:AH|AUC|SH)\b"
CALENDAR_AFTER = (
    rf"(?:{_LETTERS}|(?:(?:of|after|from)\sthe\s)?{_HIJRA}\b|[Aa]b\s[Uu]rbe\s[Cc]ondita"
    r"|(?:from|after)\sthe\s(?:founding|foundation|building)\sof\s(?:Rome|the\s[Cc]ity)"
    r"|H\b\.?(?=[,/)]|\s[a-z])|AP\b|(?:B\.\s?[SE]|V\.\s?S|A\.\s?M)\b(?!\.\s[A-Z])\.?"
    r"|(?:BS|BE|VS|AM|BH|Saka|Shaka|Vikram\sSamvat|[Aa]nno\s[Mm]undi)\b)"
)
"""A pattern for the name of an era after a year."""
CALENDAR_BEFORE = (
    rf"(?:{_LETTERS}|(?:year\sof\sthe|[Aa]nno)\s{_HIJRA},?|year\sof\s(?:Rome|the\s[Cc]ity),?"
    r"|A\.\s?M\.|B\.\s?E\.|BE|BS|VS|Saka|Samvat|[Aa]nno\s[Mm]undi|year\sof\sthe\s[Ww]orld)"
)
"""A pattern for the name of an era before a year."""

_DAY_OF_THE_HIJRA = 227_015
"""16 July 622, counted as `datetime.date.toordinal` counts."""
_FIRST_GREGORIAN_DAY = datetime.date(1582, 10, 15).toordinal()


def calendar_name(written: str) -> str:
    """One of `CONVERTED` for what the patterns match, or "other"."""
    letters = "".join(filter(str.isalpha, written)).upper()
    if letters in CONVERTED:
        return letters
    if letters == "AP":
        return "SH"
    if letters == "H" or any(part in letters for part in ("GIRA", "JIRA", "HIJR")):
        return "AH"
    return "AUC" if letters.endswith(("ROME", "CITY", "CONDITA")) else "other"


def christian_years(year: int, calendar: str) -> tuple[int, int]:
    """The years in which a year of one of `CONVERTED` begins and ends: (1971, 1972) for 1350 SH."""
    if calendar == "AUC":
        return (year - 753 if year > 753 else year - 754,) * 2
    if calendar == "SH":
        return year + 621, year + 622
    return _year_of_day(_lunar_new_year(year)), _year_of_day(_lunar_new_year(year + 1) - 1)


def converted(date: Date, calendar: str) -> Date | None:
    """A date that was read as AD, read as of another era. None if that era is not converted or has no such year."""
    if calendar not in CONVERTED or not 0 < date.first <= date.last <= LATEST[calendar]:
        return None
    first, last = christian_years(date.first, calendar)[0], christian_years(date.last, calendar)[1]
    years = year_text(first) if first == last else f"{year_text(first)}–{year_text(last)}"
    label = f"{'c. ' * date.circa}{years} ({date.label.removeprefix('c. ').replace('AD ', '')} {calendar})"
    date = date._replace(first=first, last=last, label=label)
    if calendar == "AUC" or not date.month:
        return date
    return date._replace(month=None, day=None, last_month=None, last_day=None, precision=Precision.YEAR)


def weekdays(year: int, month: int, day: int) -> list[int]:
    """The weekday of a date, from 0 for Monday, in each of the Julian and Gregorian calendars that was then in use."""
    years, months = divmod(12 * (year + (year < 0)) + month - 3, 12)  # From March, so that the leap day comes last.
    julian = years + years // 4 + (153 * months + 2) // 5 + day - 1
    gregorian = julian - years // 100 + years // 400 + 2
    return [days % 7 for days, is_in_use in ((julian, year < 1924), (gregorian, year >= 1582)) if is_in_use]


def _lunar_new_year(year: int) -> int:
    """By the tabular calendar, which has 11 leap days in 30 years of 354 days."""
    return _DAY_OF_THE_HIJRA + 354 * (year - 1) + (3 + 11 * year) // 30


def _year_of_day(day: int) -> int:
    """Historians date by the Julian calendar until 1582."""
    if _FIRST_GREGORIAN_DAY <= day <= datetime.date.max.toordinal():
        return datetime.date.fromordinal(day).year
    return (4 * (day + 1) + 1464) // 1461
