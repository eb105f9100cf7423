"""The tokens on both sides of each candidate. A token is a word, or any other character but a space."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.people.finding.hashing import Indices, Keys, mix

WINDOW = 5
"""Tokens on each side of a candidate."""
LEFT, RIGHT = 0, WINDOW
"""The columns of `Windows.around` with the nearest token of each side."""

_AFTER_NUMERAL = re.compile(r"\.(?<=[IVX]\.)(?=[ ,;'’])")
"""The full stop of "Leo III. died", which is no token."""
_IS_LETTER = np.ones(0x2C01, bool)
"""By code point, digits included. The last entry stands for all higher ones."""
_IS_LETTER[:0xC0] = [chr(code).isalnum() or code == ord("_") for code in range(0xC0)]
_IS_LETTER[0x2000:0x2C00] = False


class Windows(NamedTuple):
    tokens: dict[str, int]
    """The distinct tokens around the candidates, each with its number."""
    around: NDArray[np.int32]
    """For each occurrence, the tokens leftwards from its titles, then rightwards from its end."""
    all_tokens: Keys
    """The key of every token of the text, sorted, for `occur`."""


def windows(text: str, fronts: Sequence[int], ends: Sequence[int]) -> Windows:
    """Around the spans from ``fronts`` to ``ends``. The text starts and ends with a line break, which pads a window."""
    starts, stops, keys = _tokens(_AFTER_NUMERAL.sub(" ", text))
    steps = np.arange(WINDOW)
    left = stops.searchsorted(fronts, "right")[:, None] - 1 - steps
    right = stops.searchsorted(ends, "right")[:, None] + steps
    places = np.hstack([left, right]).clip(0, len(keys) - 1)
    distinct, around = np.unique(keys[places], return_inverse=True)
    example = np.empty(len(distinct), np.intp)
    example[around.ravel()] = places.ravel()
    written = map(text.__getitem__, map(slice, starts[example].tolist(), stops[example].tolist()))
    tokens = dict(zip(written, range(len(distinct)), strict=True))
    return Windows(tokens, around.reshape(places.shape).astype(np.int32), np.sort(keys))


def occur(words: Sequence[str], all_tokens: Keys) -> NDArray[np.bool_]:
    """For each word, whether a text has it as a token. Of a word such as "d'arc", the first token is looked for."""
    starts, _, keys = _tokens("\n".join([*words, ""]))
    wanted = keys[starts.searchsorted(np.cumsum([0, *(len(word) + 1 for word in words[:-1])]))]
    return np.asarray(all_tokens.take(all_tokens.searchsorted(wanted), mode="clip") == wanted)


def _tokens(text: str) -> tuple[Indices, Indices, Keys]:
    """Where each token starts and stops, and a key made of its pairs of letters.

    Arrays do this in a third of the time that a regular expression takes, since they make no string for each token.
    """
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    letter, filled = _IS_LETTER.take(codes, mode="clip"), codes != ord(" ")
    continues = np.append(False, letter[1:] & letter[:-1])
    starts, stops = np.flatnonzero(filled & ~continues), np.flatnonzero(filled & ~np.append(continues[1:], False)) + 1
    pairs = mix(mix(np.roll(codes, 1) * continues, codes), 0)
    sums = np.append(np.uint32(0), (pairs ^ (pairs >> 13)).cumsum(dtype=np.uint32))
    return starts, stops, sums[stops] - sums[starts]
