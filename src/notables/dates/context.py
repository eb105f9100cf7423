"""What the words around a number say: is it a year or a count, and does it date a life?"""

import re
import tomllib
from enum import Enum
from functools import cache
from pathlib import Path

from notables.dates.points import DASH, LOOK_BACK
from notables.dates.record import Precision
from notables.dates.spans import Span

LATEST_YEAR = 2100
LONGEST_LIFE = 110
_LONGEST_BRACKET = 120

_WORD_BACKWARDS = re.compile(r"\s{0,3}(?:\.?([^\W\d_]+)|(\S))")
_WORDS_AFTER = re.compile(r"(\s{0,3})(?:([^\W\d_]+)(?:[ -]([^\W\d_]+))?|(\S))?")
_OPENS_CLAUSE = re.compile(
    r"(?:\b(?:In|By|From|Around|Between|About)|\b(?i:since|until|till|year)|(?:[,;]|\bbut|\band)\sin)\s$"
)
_GLUED_BEFORE = re.compile(
    r"(?:[$£€¥₹#§№=+×^°]\s?|\d[.,:/]|\[|(?:\b1|\bone)\sin\s|(?<!mid)(?<!pre)(?<!post)(?<=\w)[-‐‑–])$"
)
_GLUED_AFTER = re.compile(r"\s?[%°×=+]|[-‐‑–/](?!present|today|now|era)[a-z\d]")
_NAME_BEFORE_BRACKET = re.compile(r"\b[^\W\da-z_][\w'’.-]*\s?$")
_NOT_A_LIFE = re.compile(
    r"(?i:wars?|dynasty|empire|kingdom|republic|period|era|age|revolution|rebellion|revolt|uprising|crusade|"
    r"sultanate|caliphate|khanate|campaign|crisis|plan|conference|congress|council|famine|restoration|"
    r"principality|coalition|independence|culture|expedition|union|federation|commonwealth|war\sII?)\s?$|"
    r"\b(?:War|Battle|Siege|Treaty|Peace|Council|Congress|Kingdom|Republic|Empire)\sof\s[\w\s-]{1,30}$"
)


class Verdict(Enum):
    YEAR = "year"
    DOUBTFUL = "a year only if the passage is about that time"
    COUNT = "count"


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
    return {name: frozenset(words.split()) for name, words in lists.items()}


def word_before(text: str, position: int) -> str:
    """The word or mark that ends at ``position``, in lower case."""
    match = _WORD_BACKWARDS.match(text[max(0, position - 20) : position][::-1])
    return (match[1] or match[2])[::-1].lower() if match else ""


def judge(text: str, span: Span) -> Verdict:
    """Whether a span that has a number is a date."""
    begin, finish = span.begin, span.finish
    if not begin.number or not finish.number:
        return Verdict.COUNT
    if begin.precision == Precision.YEARS_AGO:
        return Verdict.YEAR if begin.number * begin.scale >= 1000 else Verdict.COUNT
    if begin.era or finish.era:
        return Verdict.YEAR if begin.number < LATEST_YEAR or begin.era == -1 else Verdict.COUNT
    if begin.precision in (Precision.CENTURY, Precision.MILLENNIUM):
        return _judge_ordinal(text, span)
    if begin.amount or finish.amount or max(begin.number, finish.number) > LATEST_YEAR:
        return Verdict.COUNT
    if begin.precision == Precision.DECADE:
        return Verdict.YEAR if begin.digits > 2 and word_before(text, begin.start) != "of" else Verdict.COUNT
    if begin.month:
        if begin.digits == 4 or (begin.digits == 3 and not _counts_something(text, finish.end)):
            return Verdict.YEAR
        return Verdict.COUNT if _counts_something(text, finish.end) else Verdict.DOUBTFUL
    return _judge_number(text, span)


def _judge_ordinal(text: str, span: Span) -> Verdict:
    """ "The first century of Roman rule" is a length of time."""
    too_late = span.finish.years(1)[0] > LATEST_YEAR
    of_something = (span.finish.number or 0) <= 3 and text.startswith((" of ", " after "), span.finish.end)
    return Verdict.COUNT if of_something else Verdict.DOUBTFUL if too_late else Verdict.YEAR


def _next_words(text: str, position: int) -> tuple[str, str]:
    match = _WORDS_AFTER.match(text, position)
    return (match[2] or "", match[3] or "") if match else ("", "")


def _is_plural(word: str) -> bool:
    return word.islower() and word.endswith("s") and not word.endswith(("ss", "us")) and word not in _lists()["closed"]


def _counts_something(text: str, position: int) -> bool:
    word, _ = _next_words(text, position)
    return word in _lists()["units"] or word in _lists()["counted"] or _is_plural(word)


def _judge_number(text: str, span: Span) -> Verdict:
    words, begin, end = _lists(), span.begin, span.finish.end
    window = max(0, begin.start - 10), begin.start
    before, (after, second) = word_before(text, begin.start), _next_words(text, end)
    if after in words["units"] or after in ("AH", "BS", "MW", "GMT", "UTC", "GeV", "MeV", "GRT", "MHz"):
        return Verdict.COUNT
    if before in words["labels"] or _GLUED_BEFORE.search(text, *window) or _GLUED_AFTER.match(text, end):
        return Verdict.COUNT
    if text[begin.start] == "0":
        return Verdict.COUNT
    open_word = bool(after) and after not in words["closed"]
    counted = after in words["counted"] or (open_word and second in words["counted"])
    plural = _is_plural(after) or (open_word and not after.endswith("ed") and _is_plural(second))
    opens = bool(_OPENS_CLAUSE.search(text, *window)) or (begin.circa and text[begin.start] in "cA")
    timed = opens or before in words["times"] or bool(begin.part)
    if begin.digits == 4:
        is_round = (begin.number or 0) % 50 == 0
        if opens and not (begin.circa and (counted or plural)):
            return Verdict.YEAR
        if counted:
            return Verdict.YEAR if timed and not is_round else Verdict.COUNT if is_round else Verdict.DOUBTFUL
        if is_round and open_word and (plural or after.endswith("s")) and not timed and before != "the":
            return Verdict.COUNT
        return Verdict.YEAR if timed or not is_round or not open_word else Verdict.DOUBTFUL
    stands_alone = not open_word or (not counted and not plural and (after.endswith("ed") or not after.islower()))
    if after == "of" or not (stands_alone or (opens and begin.digits == 3 and not begin.circa)):
        return Verdict.DOUBTFUL if before == "the" and begin.digits == 3 and not counted else Verdict.COUNT
    if before == "year" or (begin.digits == 3 and (timed or (before in words["life"] and before != "term"))):
        return Verdict.YEAR
    is_range = span.finish is not begin
    if begin.digits == 3 and is_range and before in ("(", "from", "between") and not open_word:
        return Verdict.YEAR if (begin.number or 0) % 50 or (span.finish.number or 0) % 50 else Verdict.DOUBTFUL
    loose = before in words["loose"] or before == "(" or begin.circa
    return Verdict.DOUBTFUL if timed or (loose and (begin.digits == 3 or is_range)) else Verdict.COUNT


def dates_a_life(text: str, span: Span) -> bool:
    """Whether it stands in brackets as in "Oda (912–973)" or "(r. 936)", and not as in "the Long War (912–973)"."""
    start = span.begin.start
    bracket = text.rfind("(", max(0, start - _LONGEST_BRACKET), start)
    if bracket < 0 or ")" in text[bracket:start]:
        return False
    inside = re.findall(r"[^\W\d_]{2,}|\b[rbd]\b|[†*]", text[bracket:start].lower())
    if any(word in _lists()["life"] or word in "†*" for word in inside[-3:]):
        return True
    window = max(0, bracket - 2 * LOOK_BACK), bracket
    if inside and not re.search(r"[;\d]", text[bracket:start]):
        return False
    if not _NAME_BEFORE_BRACKET.search(text, *window) or _NOT_A_LIFE.search(text, *window):
        return False
    if span.finish is span.begin:
        return bool(
            re.search(rf"{DASH}\s?$", text[bracket:start]) or re.match(rf"\??\s?{DASH}", text[span.finish.end :][:3])
        )
    date = span.date(span.era or 1)
    return date.last - date.first <= LONGEST_LIFE
