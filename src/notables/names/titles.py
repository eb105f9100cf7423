"""Titles of nobility and office, and the small words of names. Every set holds lower-case words."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from notables.text import fold
from notables.words import word_lists

_LISTS = word_lists(Path(__file__).with_name("titles.toml"))

ABBREVIATIONS = _LISTS["abbreviations"]
HONORIFICS = _LISTS["honorifics"]
SURNAMES = _LISTS["surnames"]
SAINTS = _LISTS["saints"]
PEERAGES = _LISTS["peerages"]
PARTICLES = _LISTS["particles"]
LEADING_PARTICLES = _LISTS["leading_particles"]
ARTICLES = _LISTS["articles"]
SUFFIXES = _LISTS["suffixes"]
EPITHETS = _LISTS["epithets"]
_LEADING = _LISTS["leading"] | SAINTS
TITLES = _LISTS["ranks"] | ABBREVIATIONS | PEERAGES | _LEADING
_TITLE_PARTS = TITLES | _LISTS["modifiers"]

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_NUMERALS = frozenset(
    tens + unit for tens in ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX") for unit in _UNITS
) - {""}


def is_numeral(word: str) -> bool:
    """Whether a word can be a regnal number, as "XIV" can."""
    return word in _NUMERALS


def is_suffix(word: str) -> bool:
    return word.rstrip(".").lower() in SUFFIXES


def _as_listed(word: str) -> str:
    """In lower case, and without the accents and ligatures of older books: "Rájá", "Prætor"."""
    lower = word.rstrip(".,").lower()
    return lower if lower.isascii() or lower in TITLES else fold(lower).replace(" ", "-")


@lru_cache(maxsize=1 << 16)
def is_title(word: str) -> bool:
    """True for "King", "Dr.", "Vice-President" and "Rájá"."""
    parts = _as_listed(word).split("-")
    return _TITLE_PARTS.issuperset(parts) and not TITLES.isdisjoint(parts)


def title_length(words: Sequence[str]) -> int:
    """How many of the first words are titles: 3 for "French Prime Minister Guy Mollet", 0 for "Tom King Jr."."""
    length = 0
    for at, word in enumerate(words[:-1]):
        if not is_title(word) or is_numeral(words[at + 1]) or is_suffix(words[at + 1]):
            continue
        plain = _as_listed(word)
        if plain in PEERAGES and _starts_a_seat(words[at + 1]):
            return at
        if words[at + 1] in ("of", "the"):
            break
        # "Shah Jahan" is never just "Jahan".
        if plain not in _LEADING or (at == length and (plain != "shah" or len(words) - at > 2)):
            length = at + 1
    return length


def _starts_a_seat(word: str) -> bool:
    return word in ("of", "de", "du", "di", "von") or word.startswith(("d'", "d’"))


def split_title(name: str) -> tuple[str, str]:
    """ "King Louis XIV" gives ("King", "Louis XIV"). "Ada King" and "Duke of Guise" have no title to cut off."""
    words = name.split()
    head = next((words[: at + 1] for at, word in enumerate(words) if word.endswith(",")), words)
    length = title_length(head)
    return " ".join(words[:length]), " ".join(words[length:])
