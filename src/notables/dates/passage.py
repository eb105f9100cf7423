"""The dates of a passage, where one date settles what the next leaves out: its era, its year, or that it is one."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from notables.dates.context import Verdict, in_brackets, judge, word_before
from notables.dates.lives import dates_a_life
from notables.dates.points import AD, BC
from notables.dates.record import Date, Precision
from notables.dates.spans import Span, find_spans

NEAR = 120
"""How many years from its neighbour a doubtful number may lie and still be read as a year."""
BC_REACH = 250
"""How many years from the last date BC a date without an era may lie and still be BC."""
BACKWARD_COST = 3
"""History is mostly told forwards, so a step back in time counts as this many times as far."""
ASIDE = 30
"""How many years a story may step back, after its last date marked BC, and still be BC."""
MODERN = 1400
"""From here on, a plain year after a date BC is that of a find or a book."""
YEAR_REACH = 4
"""How many sentences a year carries on to dates such as "on 6 June"."""
OPENING = 30
"""A date within so many characters of the start opens its sentence."""

_ANOTHER_YEAR = re.compile(r"\b(?:(?:next|following|previous|each|every)\syear|years?\s(?:later|earlier|after|before))")
_MONTH_CUES = frozenset({"in", "on", "by", "from", "until", "between", "during", "since", "that", "of"})


class _Found(NamedTuple):
    sentence: int
    span: Span
    verdict: Verdict
    life: bool
    looks_back: bool
    """It follows "since", and so is not of the story's own time."""
    as_written: Date | None
    """Read as AD where no era is written; None without a year."""


class _Told(NamedTuple):
    """The last date of the story, whose year holds for ``reach`` more sentences."""

    sentence: int
    date: Date
    reach: int


def find_dates(text: str) -> list[Date]:
    """The dates of a sentence or a paragraph, in order. "1500 soldiers" holds none."""
    return find_passage_dates([text])[0]


def find_passage_dates(sentences: Iterable[str]) -> list[list[Date]]:
    """The dates of each sentence of a section. After "In 218 BC", "in 216" is BC too, and "on 2 August" is in 216."""
    texts = list(sentences)
    found = [
        _found(number, text, span, verdict)
        for number, text in enumerate(texts)
        for span in find_spans(text)
        if (verdict := Verdict.DOUBTFUL if span.begin.number is None else judge(text, span)) != Verdict.COUNT
    ]
    dates: list[list[Date]] = [[] for _ in texts]
    previous: Date | None = None
    told: _Told | None = None
    for item, following in zip(found, _next_sure_dates(found), strict=True):
        if item.as_written is None:
            date = _with_carried_year(texts, item, told) if told else None
        else:
            date = _in_context(item, item.as_written, previous, following)
        if date is None:
            continue
        dates[item.sentence].append(date)
        is_modern_aside = previous and previous.first < 0 and date.first >= MODERN
        if not (is_modern_aside or (previous and item.looks_back) or date.precision == Precision.YEARS_AGO):
            previous = date
        if not date.life:
            told = _Told(item.sentence, date, _reach(texts[item.sentence], date, told))
    return dates


def _found(sentence: int, text: str, span: Span, verdict: Verdict) -> _Found:
    life, looks_back = dates_a_life(text, span), text.endswith("since ", 0, span.begin.start)
    return _Found(sentence, span, verdict, life, looks_back, span.date(AD, life=life) if span.begin.number else None)


def _next_sure_dates(found: list[_Found]) -> list[Date | None]:
    """For each, the next date that needs no context, passing over early years without an era before a date BC."""
    result: list[Date | None] = []
    following = None
    for item in reversed(found):
        result.append(following)
        date = item.as_written
        if not date or item.verdict != Verdict.YEAR or item.looks_back or date.precision == Precision.YEARS_AGO:
            continue
        if item.span.era or not (following and following.first < 0 and date.first < MODERN):
            following = date
    return result[::-1]


def _in_context(item: _Found, date: Date, previous: Date | None, following: Date | None) -> Date | None:
    span = item.span
    if span.era or span.finish.era or date.precision == Precision.YEARS_AGO:
        return date
    if _is_bc(span, previous, following):
        date = span.date(BC, life=item.life)
    elif _counts_down(span):
        date = Span(span.begin, span.begin).date(AD, life=item.life)
    if item.verdict == Verdict.DOUBTFUL:
        reach = NEAR if span.begin.digits > 2 else NEAR // 2
        near = (other for other in (previous, following) if other)
        return date if any(other.first - reach <= date.first <= other.last + reach for other in near) else None
    return date


def _counts_down(span: Span) -> bool:
    return (span.begin.number or 0) > (span.finish.number or 0) and span.begin.precision == span.finish.precision


def _is_bc(span: Span, previous: Date | None, following: Date | None) -> bool:
    """Whether a date without an era fits the story better before Christ."""
    neighbour = previous or following
    if not neighbour or neighbour.first > 0:
        return False
    early, late = span.date(BC), span.date(AD)
    if early.last > 0 or (late.first >= MODERN and not late.circa and not _counts_down(span)):
        return False
    leaves_bc = not following or following.first > 0
    if leaves_bc and previous and not _counts_down(span):
        turn_of_the_era = not late.exact and late.first < 100
        if turn_of_the_era or early.last < max(previous.first, previous.last - 100) - ASIDE:
            return False
    reach = max(BC_REACH, -neighbour.first // 4)
    if not previous:
        return early.first - ASIDE <= neighbour.first <= early.last + reach
    step = _step(previous, early)
    if leaves_bc and following and 2 * _step(late, following) < step - ASIDE:
        return False
    return step <= min(_step(previous, late), reach)


def _step(before: Date, after: Date) -> int:
    return max(after.first - before.last, BACKWARD_COST * (before.first - after.last), 0)


def _reach(text: str, date: Date, before: _Told | None) -> int:
    """Another year late in a sentence is often an aside: "..., which led to a treaty in April 1941"."""
    if date.start < OPENING:
        return YEAR_REACH if date.month else 1
    runs_on = not before or (before.date.first == date.first and before.reach > 0)
    is_aside = in_brackets(text, date) or word_before(text, date.start) in ("until", "till", "since")
    return YEAR_REACH if date.month and (runs_on or (date.day and not date.carried and not is_aside)) else 0


def _with_carried_year(texts: list[str], item: _Found, last: _Told) -> Date | None:
    """Only where the story plainly runs on within one year: a wrong year is worse than none."""
    sentence, told, reach = last
    begin, finish, text = item.span.begin, item.span.finish, texts[item.sentence]
    if not told.exact or told.circa or told.first != told.last or item.sentence - sentence > reach or item.life:
        return None
    if not (begin.part or word_before(text, begin.start) in _MONTH_CUES):
        return None
    if not (told.month or 0) <= (begin.month or 0) <= (finish.month or 0):
        return None
    between = [texts[sentence][told.end : told.end + 2000], *texts[sentence + 1 : item.sentence + 1]]
    if any(_ANOTHER_YEAR.search(part, 0, 2000) for part in between):
        return None
    begin, finish = (replace(point, number=abs(told.first)) for point in (begin, finish))
    return Span(begin, finish).date(BC if told.first < 0 else AD, carried=True)
