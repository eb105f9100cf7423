"""Telling the dates of a work's apparatus, which are in no story: citations, tables, contents and indexes."""

import re
from collections.abc import Sequence

from notables.dates.context import WORDS, word_before
from notables.dates.record import Date

_WORD = re.compile(r"[^\W\d_]")
_LEADERS = re.compile(r"\.\s?\.\s?\.\s?\.\s?\.|\.--[A-Z].*\.--[A-Z]")
_PROSE = re.compile(r"\b[a-z]{2}")
_COLUMNS = re.compile(r"\s\d{3,4}\s(?![a-z]{2})")
_AUTHOR_BEFORE = re.compile(r"[(;]\s?(?:see\s|cf\.\s)?[A-Z][\w’'-]+(?:\s(?:and|&)\s[A-Z][\w’'-]+|\set\sal\.)?,?\s$")
_AUTHORITY_BEFORE = re.compile(r"\b(?:[Aa]ccording\sto|[Ss]ee|cf\.)(?:\s(?:[A-Z][\w.’'-]*|and|et\sal\.)){1,4}\s\($")
_IMPRINT_BEFORE = re.compile(
    r"(?:\b(?:Retrieved|Accessed|Archived)(?:\s\w+){0,4}|\b(?:Press|edn?\.|edition|vols?\.|Copyright|Reprinted|printing),?|©"
    r"|(?:^|[(,.;]\s?)(?:London|New\sYork|Oxford|Cambridge|Paris|Leipzig|Berlin|Boston|Edinburgh)(?::[^.;]{2,40})?,)\s$"
)
_CITED_AFTER = re.compile(
    r"\)?[,:.]\s\(?(?:pp?\.|vol\.|Vol\.|[ivx]+\.,?\s(?:p|\d)|ISBN)|:\s?\d+[-–\d]*\)"
    r"|\)[,.]?\s(?:[\"“][A-Z]|(?:argues|notes|writes|suggests|states|says|shows|claims|estimates|finds)\b)"
)
_PLACE_BEFORE = re.compile(r"[a-z]{2}\.?,\s(?:[A-Z][a-z]+\s){1,2}$")
_AUTHOR_AND_TITLE = re.compile(r"\b[A-Z]\.\s[A-Z][\w-]+,\s[A-Z][\w’']*\s\w")


def is_list(text: str, dates: Sequence[Date]) -> bool:
    """Whether a sentence with these dates is a row of a table, of contents or of an index, or is only a date."""
    is_an_index_entry = (parts := text.count(";") + 1) > 4 and len(text) < 40 * parts
    if is_an_index_entry or any(_COLUMNS.match(text, date.end) for date in dates):
        return True
    if (". . ." in text or "....." in text or ".--" in text) and _LEADERS.search(text, 0, 1000):
        return True
    if is_run_in_heading(text) or _PROSE.search(text, dates[-1].end) or _PROSE.search(text, 0, dates[0].start):
        return False
    rest = _rest(text, dates)
    return not (_PROSE if dates[0].start else _WORD).search(rest)


def is_run_in_heading(text: str) -> bool:
    """True for "Fall of the town, 1453.--", with which a paragraph of an old book may open."""
    return text.endswith(("--", "—")) and text.rstrip('-— "”').endswith(".")


def _rest(text: str, dates: Sequence[Date]) -> str:
    starts, ends = [date.start for date in dates], [date.end for date in dates]
    return " ".join(text[end:start] for end, start in zip([0, *ends], [*starts, len(text)], strict=True))


def is_cited(text: str, date: Date) -> bool:
    """Whether it is the date of a source, as in "(Brandt, 1994)" and "A History of Tin, Leeds 1943"."""
    if _CITED_AFTER.match(text, date.end):
        return True
    if (before := word_before(text, date.start)) in WORDS["closed"] and before != "on":
        return False
    window = max(0, date.start - 60), date.start
    if date.first >= 1800 and not date.month and text.startswith((".", ";", ","), date.end):
        is_in_a_title = before == "," and _AUTHOR_AND_TITLE.search(text, max(0, date.start - 200), date.start)
        if is_in_a_title or (before not in WORDS["times"] and _PLACE_BEFORE.search(text, *window)):
            return True
    # "(Waterloo, 1815)" is a battle, but "(Brandt, 1994)" is a book.
    is_book = date.first >= 1950 and not date.month and _AUTHOR_BEFORE.search(text, *window)
    is_book = is_book or (before == "(" and _AUTHORITY_BEFORE.search(text, *window))
    return bool(is_book or ((not date.month or date.first >= 1995) and _IMPRINT_BEFORE.search(text, *window)))
