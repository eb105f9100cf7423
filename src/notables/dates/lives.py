"""Telling the dates of a life or a reign, which date no event."""

import re

from notables.dates.context import WORDS
from notables.dates.points import DASH, LOOK_BACK
from notables.dates.record import Date

LONGEST_LIFE = 110
_LONGEST_BRACKET = 120

_NAME_BEFORE_BRACKET = re.compile(r"\b[^\W\da-z_][\w'’.-]*\s?$")
_NOT_A_LIFE = re.compile(
    r"(?i:wars?|dynasty|empire|kingdom|republic|period|era|age|revolution|rebellion|revolt|uprising|crusade|"
    r"sultanate|caliphate|khanate|campaign|crisis|plan|conference|congress|council|famine|restoration|"
    r"principality|coalition|independence|culture|expedition|union|federation|commonwealth|war\sII?)\s?$|"
    r"\b(?:War|Battle|Siege|Treaty|Peace|Council|Congress|Kingdom|Republic|Empire)\sof\s[\w\s-]{1,30}$"
)


def dates_a_life(text: str, date: Date) -> bool:
    """Whether it stands in brackets as in "Oda (912–973)" or "(r. 936)", and not as in "the Long War (912–973)"."""
    start = date.start
    bracket = text.rfind("(", max(0, start - _LONGEST_BRACKET), start)
    if bracket < 0 or ")" in text[bracket:start]:
        return False
    inside = re.findall(r"[^\W\d_]{2,}|\b[rbd]\b|[†*]", text[bracket:start].lower())
    if any(word in WORDS["life"] or word in "†*" for word in inside[-3:]):
        return True
    window = max(0, bracket - 2 * LOOK_BACK), bracket
    is_after_another_name = date.last - date.first > 20 and text.endswith(", ", 0, start)
    if inside and not is_after_another_name and not re.search(r"[;\d]", text[bracket:start]):
        return False
    if not _NAME_BEFORE_BRACKET.search(text, *window) or _NOT_A_LIFE.search(text, *window):
        return False
    if date.first == date.last:
        return bool(
            re.search(rf"{DASH}\s?$", text[bracket:start]) or re.match(rf"\??\s?{DASH}", text[date.end : date.end + 3])
        )
    return date.last - date.first <= LONGEST_LIFE
