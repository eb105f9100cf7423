"""What the words around a number say: is it a year or a count?"""

import re
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from notables.dates.points import Point
from notables.dates.record import Date, Precision
from notables.dates.spans import Span
from notables.words import word_lists

LATEST_YEAR = 2100

WORDS = word_lists(Path(__file__).with_name("words.toml"))
_WORD_BACKWARDS = re.compile(r"\s{0,3}(?:\.?([^\W\d_]+)|(\S))")
_WORDS_AFTER = re.compile(r"(\s{0,3})(?:([^\W\d_]+)(?:[ -]([^\W\d_]+))?|(\S))?")
_OPENS_CLAUSE = re.compile(
    r"(?:\b(?:In|By|From|Around|Between|About)|\b(?i:since|until|till|year)|(?:[,;]|\bbut|\band)\sin)\s$"
)
_LIMITS_TIME = re.compile(r"(?:(?:later|earlier)\sthan|(?:until|since)\sat\sleast)\s$")
_GLUED_BEFORE = re.compile(
    r"(?:[$£€¥₹#§№=+×^°]\s?|\d[.,:/]|\[|(?:\b1|\bone)\sin\s|(?<!mid)(?<!pre)(?<!post)(?<=\w)[-‐‑–])$"
)
_GLUED_AFTER = re.compile(r"\s?[%°×=+]|[-‐‑–/](?:(?!present|today|now|era)[a-z\d]|[A-Z]\b)")


_ALWAYS_OF_TIME = (" in ", "In ", " until ", " since ", "By ")
_IN_A_YEAR = re.compile(r"[,.;)]| (?:the|and|to|by|a|he|with|when) ")
_ROW_LABEL = re.compile(r":\s|\s[-–—]\s|\.?$")
_CHANGE_OF_SIZE = re.compile(
    r"\b(?:reduc|increas|decreas|enlarg|rais|lower|rang|var[iy]|estimat|dwindl|swell|gr[eo]w|rose|ris[ei]|fell|fallen"
    r"|dropp|shr[au]nk|cut|less\sthan|more\sthan)\w*\s(?:\w+\s){0,3}(?:from|between|to|by)\s$"
)
_EARLIER_AMOUNT = re.compile(r"\d\s([a-z]+)")


class Verdict(Enum):
    YEAR = "year"
    PRESUMED = "a year unless the passage is about another time"
    LIKELY = "a year if the passage is about that age"
    DOUBTFUL = "a year only if the passage is about that time"
    COUNT = "count"


def word_before(text: str, position: int) -> str:
    """The word or mark that ends at ``position``, in lower case."""
    match = _WORD_BACKWARDS.match(text[max(0, position - 20) : position][::-1])
    return (match[1] or match[2])[::-1].lower() if match else ""


def in_brackets(text: str, date: Date) -> bool:
    start = max(0, date.start - 200)
    return text.rfind("(", start, date.start) > text.rfind(")", start, date.start)


def judge(text: str, span: Span) -> Verdict:
    """Whether a span that has a number is a date."""
    begin, finish = span.begin, span.finish
    if not begin.number or not finish.number:
        return Verdict.COUNT
    if begin.precision == Precision.YEARS_AGO:
        return Verdict.YEAR if begin.number * begin.scale >= 1000 else Verdict.COUNT
    if finish is begin and _is_plainly_a_year(text, begin):
        return Verdict.YEAR
    if span.calendar:
        return Verdict.YEAR
    if begin.spelled and not (begin.era or _is_spelled_year(text, span)):
        return Verdict.COUNT
    if begin.era or finish.era:
        return Verdict.YEAR if begin.number < LATEST_YEAR or begin.era == -1 else Verdict.COUNT
    if begin.precision in (Precision.CENTURY, Precision.MILLENNIUM):
        return _judge_ordinal(text, span)
    if begin.amount or finish.amount:
        return Verdict.COUNT
    if max(begin.number, finish.number) > LATEST_YEAR:  # It may be BC.
        is_timed = begin.digits == 4 and word_before(text, begin.start) == "in"
        return Verdict.LIKELY if is_timed and not _counts_something(text, finish.end) else Verdict.COUNT
    if begin.precision == Precision.DECADE:
        return Verdict.YEAR if begin.digits > 2 and word_before(text, begin.start) != "of" else Verdict.COUNT
    if begin.month:
        return _judge_after_month(text, span)
    if begin.start == 0 and _ROW_LABEL.match(text, finish.end) and text[0] != "0":  # "930: Ida is crowned."
        labels_a_row = finish.end < len(text) - 1
        if begin.digits == 3 or labels_a_row:
            return Verdict.DOUBTFUL if begin.digits < 3 else Verdict.YEAR if labels_a_row else _bare(text)
    return _judge_number(text, span)


def _is_plainly_a_year(text: str, point: Point) -> bool:
    """The commonest case, "in 1066,", which needs no closer look."""
    is_timed = text.endswith(_ALWAYS_OF_TIME, 0, point.start) and not text.endswith(
        ("1 in ", "one in "), 0, point.start
    )
    return (
        is_timed
        and point.is_plain_year
        and (point.number or 0) <= LATEST_YEAR
        and bool(_IN_A_YEAR.match(text, point.end))
    )


def _bare(text: str) -> Verdict:
    """A heading "843" may be a year, but "246." numbers a paragraph."""
    return Verdict.COUNT if text.endswith(".") else Verdict.PRESUMED


def _is_spelled_year(text: str, span: Span) -> bool:
    """Words and Roman numerals mostly spell counts and names, so a year needs a word of time before it."""
    begin, end = span.begin, span.finish.end
    before = word_before(text, begin.start)
    if before == "year":
        return not _counts_something(text, end)
    is_roman = text[end - 1].isupper()
    timed = before in WORDS["times"] or (is_roman and (before in ("anno", "dated", "of") or end == len(text)))
    return timed and begin.digits == 4 and not _counts_something(text, end)


def _judge_after_month(text: str, span: Span) -> Verdict:
    """The number in "On 3 September, 1500 soldiers landed" is no year, but that in "In May 1940 troops landed" is."""
    begin = span.begin
    if not _counts_something(text, span.finish.end):
        if begin.digits == 3 and text.endswith((" of ", ", "), 0, begin.end - 3):  # "In August, 450 died"
            return Verdict.PRESUMED
        return Verdict.YEAR if begin.digits > 2 else Verdict.DOUBTFUL
    if begin.digits < 4:
        return Verdict.DOUBTFUL if begin.digits == 3 and not _is_round(begin) else Verdict.COUNT
    word, _ = _next_words(text, span.finish.end)
    if word not in WORDS["units"] and word not in WORDS["counted"] and not _is_round(begin):
        return Verdict.YEAR
    return Verdict.DOUBTFUL if _is_round(begin) else Verdict.PRESUMED


def _judge_ordinal(text: str, span: Span) -> Verdict:
    """ "The first century of Roman rule" is a length of time."""
    too_late = span.finish.years(1)[0] > LATEST_YEAR
    of_something = (span.finish.number or 0) <= 3 and text.startswith((" of ", " after "), span.finish.end)
    return Verdict.COUNT if of_something else Verdict.DOUBTFUL if too_late else Verdict.YEAR


def _next_words(text: str, position: int) -> tuple[str, str]:
    match = _WORDS_AFTER.match(text, position)
    return (match[2] or "", match[3] or "") if match else ("", "")


def _is_plural(word: str) -> bool:
    return word.islower() and word.endswith("s") and not word.endswith(("ss", "us")) and word not in WORDS["closed"]


def _counts_something(text: str, position: int) -> bool:
    word, _ = _next_words(text, position)
    return word in WORDS["units"] or word in WORDS["counted"] or _is_plural(word)


def _judge_number(text: str, span: Span) -> Verdict:
    around = _around(text, span)
    if _is_label_or_measure(text, span, around):
        return Verdict.COUNT
    if span.begin.digits == 4:
        return _judge_four_digits(span, around)
    verdict = _judge_fewer_digits(span, around)
    is_in_doubt = verdict != Verdict.COUNT and not around.timed
    return Verdict.COUNT if is_in_doubt and _is_among_amounts(text, span, around) else verdict


def _is_among_amounts(text: str, span: Span, around: "_Around") -> bool:
    """True for "reduced from 135 to 72", and for the 200 of "48 miles from the coast and 200 from Carthage"."""
    window = max(0, span.begin.start - 60), span.begin.start
    if _CHANGE_OF_SIZE.search(text, *window):
        return True
    counted = (word for word in _EARLIER_AMOUNT.findall(text, *window) if word != "years")
    return around.before in ("and", "or", "to") and any(w in WORDS["units"] or w in WORDS["counted"] for w in counted)


class _Around(NamedTuple):
    """The words around a bare number. ``open_word`` is one after it that could be what it counts."""

    before: str
    after: str
    open_word: bool
    counted: bool
    plural: bool
    opens_clause: bool
    timed: bool
    is_estimate: bool


def _around(text: str, span: Span) -> _Around:
    begin = span.begin
    before, (after, second) = word_before(text, begin.start), _next_words(text, span.finish.end)
    open_word = bool(after) and after not in WORDS["closed"]
    counted = after in WORDS["counted"] or (open_word and second in WORDS["counted"])
    plural = _is_plural(after) or (open_word and not after.endswith("ed") and _is_plural(second))
    window = max(0, begin.start - 20), begin.start
    opens = bool(_OPENS_CLAUSE.search(text, *window)) or (begin.circa and text[begin.start] in "cA")
    timed = opens or before in WORDS["times"] or bool(begin.part) or bool(_LIMITS_TIME.search(text, *window))
    is_vague = begin.circa or span.finish is not begin or before in ("over", "with")
    is_of_many = counted or after in ("were", "died", "perished") or (after == "of" and second in ("them", "whom"))
    is_size = before == "of" and word_before(text, begin.start - len("of ")) in WORDS["sizes"]
    is_round = _is_round(begin) and _is_round(span.finish)
    is_estimate = (is_round and is_vague and is_of_many) or (is_size and (is_round or begin.digits < 4))
    return _Around(before, after, open_word, counted, plural, opens, timed, is_estimate)


def _is_round(point: Point) -> bool:
    return (point.number or 0) % 50 == 0


def _is_label_or_measure(text: str, span: Span, around: _Around) -> bool:
    start = span.begin.start
    if around.is_estimate or around.after in WORDS["units"] or around.after in WORDS["capital_units"]:
        return True
    glued = _GLUED_BEFORE.search(text, max(0, start - 10), start) or _GLUED_AFTER.match(text, span.finish.end)
    return bool(glued) or text[start] == "0" or (around.before in WORDS["labels"] and not around.timed)


def _judge_four_digits(span: Span, around: _Around) -> Verdict:
    """Most are years. Counts are mostly round, and stand before what they count."""
    is_round, timed = _is_round(span.begin), around.timed
    if around.opens_clause and not (span.begin.circa and (around.counted or around.plural)):
        return Verdict.YEAR
    if around.counted:
        return Verdict.COUNT if is_round else Verdict.YEAR if timed else Verdict.DOUBTFUL
    if timed:
        return Verdict.YEAR
    if is_round and around.open_word:
        counts = (around.plural or around.after.endswith("s")) and around.before not in ("the", "and")
        return Verdict.COUNT if counts else Verdict.DOUBTFUL
    may_be_hour_or_share = around.before == "at" or (around.after == "of" and around.before not in WORDS["loose"])
    return Verdict.DOUBTFUL if may_be_hour_or_share else Verdict.YEAR


def _judge_fewer_digits(span: Span, around: _Around) -> Verdict:
    """Most are counts. A year needs a word of time before it, and nothing after it that it could count."""
    begin, before, after = span.begin, around.before, around.after
    in_hundreds, is_range = begin.digits == 3, span.finish is not begin
    verb_or_name_follows = not around.counted and not around.plural and (after.endswith("ed") or not after.islower())
    stands_alone = not around.open_word or verb_or_name_follows
    if after == "of" or not (stands_alone or (around.opens_clause and in_hundreds and not begin.circa)):
        describes = before == "the" and in_hundreds and not around.counted and not (around.plural and _is_round(begin))
        return Verdict.DOUBTFUL if describes else Verdict.COUNT
    if begin.circa and around.open_word and after.endswith("s"):
        return Verdict.DOUBTFUL  # "About 200 Goths", but "About 500 Clovis".
    if before == "year" or (in_hundreds and (around.timed or (before in WORDS["life"] and before != "term"))):
        return Verdict.YEAR
    if in_hundreds and is_range and before in ("(", "from", "between") and not around.open_word:
        is_odd = (_is_round(begin) and _is_round(span.finish)) or (begin.number or 0) > (span.finish.number or 0)
        return Verdict.DOUBTFUL if is_odd else Verdict.YEAR
    if before == "in" and begin.digits == 2:
        return Verdict.LIKELY
    loose = before in WORDS["loose"] or before == "(" or begin.circa
    return Verdict.DOUBTFUL if around.timed or (loose and (in_hundreds or is_range)) else Verdict.COUNT
