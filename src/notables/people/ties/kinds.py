"""The kinds of tie, and the words for them."""

import re
from functools import lru_cache

PARENT, SPOUSE, SIBLING, SUCCESSOR = "parent", "spouse", "sibling", "successor"
_CHILD, _PREDECESSOR = "child", "predecessor"
OPPOSITE = {_CHILD: PARENT, _PREDECESSOR: SUCCESSOR}
WORDS = {
    "father": (PARENT, "male"),
    "mother": (PARENT, "female"),
    "parent": (PARENT, ""),
    "son": (_CHILD, "male"),
    "daughter": (_CHILD, "female"),
    "child": (_CHILD, ""),
    "children": (_CHILD, ""),
    "husband": (SPOUSE, "male"),
    "wife": (SPOUSE, "female"),
    "widow": (SPOUSE, "female"),
    "spouse": (SPOUSE, ""),
    "brother": (SIBLING, "male"),
    "sister": (SIBLING, "female"),
    "sibling": (SIBLING, ""),
    "successor": (SUCCESSOR, ""),
    "predecessor": (_PREDECESSOR, ""),
}
"""What each word says that someone is to another, and the sex that it implies."""

_STEMS = (*WORDS, "marr", "wedded", "succeed", "divorc", "born")
"""Looking for these first is several times as fast as the pattern."""
_SIGN = re.compile(rf"\b(?:{'|'.join(WORDS)})s?\b|marr[iy]|wedded|succeed|divorc|\bborn\b")


@lru_cache(maxsize=1 << 15)
def may_state_a_tie(sentence: str) -> bool:
    """Remembered, since each correction derives the whole work again."""
    return any(map(sentence.__contains__, _STEMS)) and bool(_SIGN.search(sentence))
