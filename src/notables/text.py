"""The words of a text, and the normalised spellings that the whole program agrees on."""

import re
import unicodedata
from functools import lru_cache

from unidecode import unidecode

WORD = re.compile(r"[^\W_]{1,64}")
"""A word for searching and matching: a run of letters and digits."""
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_APOSTROPHES = re.compile(r"['`]")
_NOT_A_WORD = re.compile(r"[^a-z0-9]+")


def words(text: str) -> list[str]:
    """The words of a text in lower case, with ligatures and wide letters made plain: "O'Neill" gives "o", "neill"."""
    return WORD.findall((text if text.isascii() else unicodedata.normalize("NFKC", text)).lower())


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """The id of a name's Form: "Jörg O'Neill-Möller" gives "jorg oneill moller". Empty if it has no letter or digit."""
    plain = name if name.isascii() else unidecode(unicodedata.normalize("NFC", name))
    return _NOT_A_WORD.sub(" ", _APOSTROPHES.sub("", plain.lower())).strip()


def title_key(title: str) -> str:
    """A Wikipedia title as an id, the way MediaWiki compares them: "red  Oda#Life" gives "Red_Oda"."""
    key = "_".join(unicodedata.normalize("NFC", title).partition("#")[0].replace("_", " ").split())
    first = key[:1].upper()
    return first + key[1:] if len(first) == 1 else key


def fit_for_xml(text: str) -> str:
    """The text with a space in place of each character that XML forbids, even as an escape."""
    return _NOT_IN_XML.sub(" ", text)
