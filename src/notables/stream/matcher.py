"""Finding all names in one pass over a document. The paper's methods are built on this.

Text is first spelt with one byte a character and a space for whatever is no letter or digit. So offsets carry over,
and the automaton sees to word boundaries itself, by a space at each end of a name.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation
from numpy.typing import NDArray
from unidecode import unidecode

from notables.text import fold

T = TypeVar("T")

SPACE = ord(" ")
_LATIN_END, UNSPACED_START = 0x250, 0x3040
"""Code points. From kana on, words are written without spaces or with particles, so names there need no boundary."""
_MAX_DFA_BYTES = 30_000
"""Of patterns. Up to here a DFA scans faster than an NFA; a larger one no longer fits the processor's cache."""
_NEVER = (b"\1", b"\2", b"\3")
"""If all patterns opened with a space, the library would stop at each space in the belief that spaces are rare."""
_TYPOGRAPHY = str.maketrans("\n\t\xa0’‘", "   ''")


@cache
def alphabet(loose: bool) -> tuple[NDArray[np.uint8], bytes]:
    """The byte of each code point, and the same for ASCII as `bytes.translate` wants it."""
    points = np.arange(0x10000, dtype=np.uint32)
    table = np.where(np.strings.isalnum(points.view("U1")), 128 + points % 128, SPACE).astype(np.uint8)
    table[-1] = SPACE  # Stands for all above it, which are mostly emoji.
    for point in range(128 if not loose else 0x2000):
        if (letter := chr(point).lower()[0] if loose else chr(point)).isalnum():
            latin = point < _LATIN_END or point >= 0x1E00
            plain = unidecode(letter)[:1].lower() if loose and latin else letter
            table[point] = ord(plain) if plain.isascii() and plain.isalnum() else 128 + ord(letter) % 128
    return table, table[:256].tobytes()


def _spelt(text: str, loose: bool) -> bytes:
    table, ascii_table = alphabet(loose)
    if text.isascii():
        return text.encode().translate(ascii_table)
    return table.take(np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32), mode="clip").tobytes()


def words_of(text: str) -> list[str]:
    """The words that loose matching sees: lower case, without accents or punctuation."""
    return [word.decode("latin-1") for word in word_bytes(text)]


def word_bytes(text: str) -> list[bytes]:
    """`words_of`, with a byte for each letter."""
    return _spelt(text, True).split()


class Matcher(Generic[T]):
    """Finds names as whole words, overlapping ones too, and gives what was filed under each.

    A name must stand as it is written, though a line break counts as a space and a curly apostrophe as a straight
    one. A ``loose`` matcher ignores case, accents and punctuation: "Al-Jazeera" finds "al Jazeera".
    """

    def __init__(self, entries: Iterable[tuple[str, T]], loose: bool = False) -> None:
        self.loose = loose
        self._filed: dict[str, list[T]] = defaultdict(list)
        for name, value in entries:
            self._filed[unicodedata.normalize("NFC", name)].append(value)

    def __getstate__(self) -> dict[str, Any]:
        """Each worker builds its own automaton."""
        return {"loose": self.loose, "_filed": self._filed}

    @cached_property
    def _compiled(self) -> tuple[BytesAhoCorasick, list[tuple[str, int, int, list[T]]]]:
        """The automaton, and for each pattern its name, the spaces added before and after it, and its values."""
        patterns, rows = [], []
        for name, values in self._filed.items():
            key = b" ".join(_spelt(name, True).split()) if self.loose else _spelt(name, False)
            if key:
                before, after = ord(name[0]) < UNSPACED_START, ord(name[-1]) < UNSPACED_START
                patterns.append(b" " * before + key + b" " * after)
                # Outside ASCII, two letters can share a byte.
                rows.append(("" if self.loose and key.isascii() else name, int(before), int(after), values))
        if sum(map(len, patterns)) > _MAX_DFA_BYTES:
            return BytesAhoCorasick(patterns, implementation=Implementation.ContiguousNFA), rows
        return BytesAhoCorasick([*patterns, *_NEVER], implementation=Implementation.DFA), rows

    def find(self, text: str) -> list[tuple[int, int, list[T]]]:
        """The start, end and values of each occurrence, in order of their ends."""
        automaton, rows = self._compiled
        spelt = b" " + _spelt(text, self.loose) + b" "
        if self.loose:
            return self._find_loosely(text, np.frombuffer(spelt, np.uint8))
        found = []
        for pattern, start, end in automaton.find_matches_as_indexes(spelt, overlapping=True):
            name, before, after, values = rows[pattern]
            start, end = start + before - 1, end - after - 1
            if (seen := text[start:end]) == name or seen.translate(_TYPOGRAPHY) == name.translate(_TYPOGRAPHY):
                found.append((start, end, values))
        return found

    def _find_loosely(self, text: str, spelt: NDArray[np.uint8]) -> list[tuple[int, int, list[T]]]:
        automaton, rows = self._compiled
        kept = spelt != SPACE
        kept[1:] |= kept[:-1].copy()
        kept[0] = True
        matches = automaton.find_matches_as_indexes(spelt[kept].tobytes(), overlapping=True)
        offsets = memoryview(np.flatnonzero(kept)) if matches else ()  # type: ignore[arg-type]
        found = []
        for pattern, start, end in matches:
            name, before, after, values = rows[pattern]
            start, end = offsets[start + before] - 1, offsets[end - after - 1]
            if not name or fold(text[start:end]) == fold(name):
                found.append((start, end, values))
        return found
