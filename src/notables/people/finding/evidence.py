"""What a large corpus says about a name's words, their spelling and the words around them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notables.people.finding.candidates import WINDOW, Candidates
from notables.people.finding.hashing import Floats, Keys, Table, hashes, mix
from notables.people.finding.words import Words

LEXICON_COLUMNS = ("capitalised", "given", "family", "as_first", "as_person", "as_place", "as_thing", "as_other")
"""How often a word is seen so; then, from its vector, the shares of its uses that are likely to be of each sort."""

_LETTERS_READ = 14


class Evidence(NamedTuple):
    """The last three are linear models, whose sum of weights is the log-odds of a person."""

    lower_case: Table
    lexicon: Table
    context: Table
    name: Table
    spelling: Table


def score(weights: Table, keys: Keys) -> Floats:
    return np.asarray(weights.get(keys).sum(axis=(1, 2)), np.float32)


def _slots(columns: Sequence[Keys]) -> Keys:
    return np.stack([mix(column, slot) for slot, column in enumerate(columns)], axis=1)


def context_keys(candidates: Candidates) -> Keys:
    """A row of features for each occurrence."""
    plain = [f"{len(token)}" if token.isdigit() else token for token in candidates.tokens]
    shapes = [token if not token.isalpha() else token[-2:] if token.islower() else "X" for token in plain]
    tokens, shape = hashes(plain)[candidates.around].T, hashes(shapes)[candidates.around].T
    (left1, left2, left3), (right1, right2, right3) = tokens[:WINDOW], tokens[WINDOW:]
    left, right = mix(left1, left2), mix(right1, right2)
    title = hashes([piece.title.rpartition(" ")[2] for piece in candidates.pieces])
    return _slots([
        left1, left2, left3, right1, right2, right3, left, right, mix(left, left3), mix(right, right3),
        mix(left1, right1), mix(left1, shape[WINDOW]), mix(right1, shape[WINDOW + 1]), title, mix(title, left1),
    ])  # fmt: skip


def name_keys(names: Sequence[str], words: Words) -> Keys:
    """A row of features for each name: the whole, and its words in their places."""
    several = (words.sizes > 1).astype(np.uint32)
    first, last = words.keys[words.first], words.keys[words.last]
    inner = words.keys[words.flat[words.starts + (words.sizes > 2)]] * (words.sizes > 2)
    placed = _slots([hashes(names), mix(first, several), mix(last, several)])
    return np.column_stack([placed, first, last * several, inner]).astype(np.uint32)


def spelling_keys(words: Sequence[str]) -> Keys:
    """A row for each word: its runs of three and four letters, padded with zeros."""
    marked = [f"<{word[-_LETTERS_READ:]}>" for word in words]
    letters = np.array(marked, f"U{_LETTERS_READ + 2}").view(np.uint32).reshape(len(words), _LETTERS_READ + 2)
    threes = mix(mix(mix(letters[:, :-2], 0), letters[:, 1:-1]), letters[:, 2:])
    fours = mix(threes[:, :-1], letters[:, 3:])
    return np.hstack([threes * (letters[:, 2:] > 0), fours * (letters[:, 3:] > 0)])
