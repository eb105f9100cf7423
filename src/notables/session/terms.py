"""From text to terms, and weighted bags of them."""

import heapq
import html
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

import Stemmer

from notables.text import fold, words

Terms = dict[str, float]

DATA = Path(__file__).parent / "data"
STOP_WORDS = frozenset(re.sub("#.*", "", (DATA / "stopwords.txt").read_text("utf-8")).split())

_REFERENCE = re.compile(r"&#?\w{1,10};")  # html.unescape alone fails on a number of thousands of digits.
_TAG = re.compile(r"</?(?:a|b|br|div|em|i|mark|p|span|strong)(?:[\s/][^<>]*)?>", re.IGNORECASE)
OPENING_CHARACTERS = 1000
"""As much of a document as an encoder reads, and so as much as an index keeps."""


def plain(text: str) -> str:
    """Without markup. Logs hold snippets as HTML, and "&amp;" and "<b>" are no words."""
    return _REFERENCE.sub(lambda found: html.unescape(found[0]), _TAG.sub(" ", text))


def plain_words(text: str) -> list[str]:
    return words(plain(text))


def opening(title: str, text: str) -> str:
    """How a document begins, on one line."""
    return " ".join(f"{title} {text}".split(maxsplit=OPENING_CHARACTERS // 2))[:OPENING_CHARACTERS]


@lru_cache(maxsize=1 << 16)
def term(word: str) -> str:
    """The word as it is indexed: "cafés" gives "cafe"."""
    # A stemmer must not be shared between threads, and a new one without a cache costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(fold(word).replace(" ", "") or word))


def content_terms(text: str) -> list[str]:
    return [term(word) for word in plain_words(text) if word not in STOP_WORDS]


def query_terms(query: str) -> list[str]:
    """Without stop words, unless it has nothing else, as "The Who"."""
    return content_terms(query) or [term(word) for word in plain_words(query)]


def shares(terms: Iterable[str]) -> Terms:
    """Relative frequencies."""
    return normalised(Counter(terms))


def normalised(weights: Mapping[str, float]) -> Terms:
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items() if weight > 0}


def mixed(parts: Iterable[tuple[float, Mapping[str, float]]]) -> Terms:
    """The weighted sum of bags."""
    total: Terms = {}
    for weight, terms in parts:
        if weight:
            for name, share in terms.items():
                total[name] = total.get(name, 0.0) + weight * share
    return total


def heaviest(weights: Mapping[str, float], count: int) -> Terms:
    """The top terms, heaviest first, with ties in alphabetical order."""
    return dict(heapq.nsmallest(count, weights.items(), key=lambda item: (-item[1], item[0])))
