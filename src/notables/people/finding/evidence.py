"""What a large corpus says about a name's words, their spelling and the words around them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notables.people.finding.context import Context, ContextNetwork
from notables.people.finding.hashing import Floats, KeyedRows, Keys, hashes, mix, slots
from notables.people.finding.pieces import Kind, Piece
from notables.people.finding.words import Shape, Words
from notables.text import fold

LEXICON_COLUMNS = (
    *("capitalised", "given", "family"),  # How often a word is seen so.
    *("as_first", "as_person", "as_place", "as_thing", "as_other"),  # The uses that its vector makes likely.
    *("fame", "after_at", "after_the", "owning"),  # The last three are shares of its uses.
    "town",  # The size of the largest town of this name.
)
LOWER_CASE_COLUMNS = ("lower", "noun", "verb", "human")
"""How often a word is seen in lower case; and the shares of that after "the", after "he", and before "who"."""

_LETTERS_READ = 14


class Evidence(NamedTuple):
    """``context``, ``name`` and ``spelling`` are linear models, whose sum of weights is the log-odds of a person."""

    lower_case: KeyedRows
    lexicon: KeyedRows
    context: KeyedRows
    name: KeyedRows
    spelling: KeyedRows
    network: ContextNetwork | None = None
    """Finders before format 3 have none."""

    def of_context(self, context: Context) -> Floats:
        """The log-odds that each occurrence's neighbours give."""
        linear = score(self.context, context.phrases)
        return (linear + self.network.score(context)) / 2 if self.network else linear

    def of_words(self, words: Words) -> dict[str, Floats]:
        """What is known of each distinct word. An unknown one is looked up without its accents: "Cæsar", "Bábar"."""
        rows = self.lexicon.get(words.keys)
        unknown = np.flatnonzero((words.shapes & Shape.ACCENT.value > 0) & ~rows.any(axis=1))
        if len(unknown):
            rows[unknown] = self.lexicon.get(hashes([fold(words.words[at]).title() for at in unknown]))
        known = dict(zip(LEXICON_COLUMNS, rows.T, strict=True))
        known.update(zip(LOWER_CASE_COLUMNS, self.lower_case.get(hashes(words.lower)).T, strict=True))
        known["commonness"] = known["lower"] - known["capitalised"]
        known["spelling"] = score(self.spelling, spelling_keys(words.words))
        known["personal"] = known["as_first"] + known["as_person"] - known["as_place"] - known["as_thing"]
        return known


def score(weights: KeyedRows, keys: Keys) -> Floats:
    return np.asarray(weights.get(keys).sum(axis=(1, 2)), np.float32)


def name_keys(names: Sequence[str], words: Words) -> Keys:
    """A row of features for each name: the whole, and its words in their places."""
    several = (words.sizes > 1).astype(np.uint32)
    first, last = words.keys[words.first], words.keys[words.last]
    inner = words.keys[words.flat[words.starts + (words.sizes > 2)]] * (words.sizes > 2)
    placed = slots([hashes(names), mix(first, several), mix(last, several)])
    return np.column_stack([placed, first, last * several, inner]).astype(np.uint32)


def group_keys(groups: Sequence[Piece], words: Words) -> Keys:
    """`name_keys`, with saints apart: the town of St. Augustine says nothing about the name Augustine."""
    keys = name_keys([piece.name for piece in groups], words)
    saints = [at for at, piece in enumerate(groups) if piece.kind is Kind.SAINT]
    if saints:
        keys[saints] = mix(keys[saints], 1) * (keys[saints] > 0)
    return keys


def spelling_keys(words: Sequence[str]) -> Keys:
    """A row for each word: its runs of three and four letters, padded with zeros."""
    marked = [f"<{word[-_LETTERS_READ:]}>" for word in words]
    letters = np.array(marked, f"U{_LETTERS_READ + 2}").view(np.uint32).reshape(len(words), _LETTERS_READ + 2)
    threes = mix(mix(mix(letters[:, :-2], 0), letters[:, 1:-1]), letters[:, 2:])
    fours = mix(threes[:, :-1], letters[:, 3:])
    return np.hstack([threes * (letters[:, 2:] > 0), fours * (letters[:, 3:] > 0)])
