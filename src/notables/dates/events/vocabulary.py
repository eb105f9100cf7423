"""The word lists of events, and the words by which two sentences are compared."""

import re
from pathlib import Path

from notables.words import word_lists

WORDS = word_lists(Path(__file__).with_name("words.toml"))
CUES = word_lists(Path(__file__).with_name("cues.toml"))
HAPPENINGS = WORDS["happenings"] | WORDS["brief_events"] | WORDS["long_events"]
STEM_LETTERS = 6

_LONG_WORD = re.compile(r"[^\W\d_]{3,}")
COMMON = frozenset().union(
    *(WORDS[kind] for kind in ("determiners", "prepositions", "pronouns", "auxiliaries", "openers", "adverbs", "times"))
)
"""Words that carry no meaning of their own, and are no names even with a capital."""


def stems_of(text: str) -> frozenset[str]:
    """The starts of the words that carry meaning, so that "executed" and "Execution" both give "execut".

    An old book's "Cæsar" gives the same as "Caesar".
    """
    words = _LONG_WORD.findall(text.lower().replace("æ", "ae").replace("œ", "oe"))
    return frozenset([word[:STEM_LETTERS] for word in words if word not in COMMON])
