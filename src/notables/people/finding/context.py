"""What the words around an occurrence say about it, whatever its own name is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.people.finding.candidates import Candidates
from notables.people.finding.hashing import Floats, KeyedRows, Keys, hashes, mix, slots
from notables.people.finding.windows import RIGHT, WINDOW

_ROWS_AT_ONCE = 2048


class Context(NamedTuple):
    """A topic's occurrences as the two models of context read them."""

    phrases: Keys
    """For the linear model, a row for each occurrence: its three nearest tokens on each side, alone and combined."""
    tokens: Keys
    """For the network, a row for each distinct token: itself and its shape."""
    windows: NDArray[np.int32]
    """Rows of ``tokens`` for each occurrence: its window, as far as its sentence goes, and its title."""


class ContextNetwork(NamedTuple):
    """One hidden layer over a vector for each token, so that "besieged" teaches something about "stormed"."""

    vectors: KeyedRows
    hidden: Floats
    bias: Floats
    output: Floats

    def score(self, context: Context) -> Floats:
        """The log-odds of a person, for each occurrence."""
        vectors, scores = self.vectors.get(context.tokens).sum(axis=1), []
        for start in range(0, len(context.windows), _ROWS_AT_ONCE):
            rows = vectors.take(context.windows[start : start + _ROWS_AT_ONCE], axis=0)
            scores.append(np.maximum(rows.reshape(len(rows), -1) @ self.hidden + self.bias, 0) @ self.output)
        return np.concatenate(scores)


def context_of(candidates: Candidates) -> Context:
    numbers, around = dict(candidates.tokens), candidates.around
    written = [piece.title for piece in candidates.pieces]
    numbered = {title: numbers.setdefault(title.rpartition(" ")[2], len(numbers)) for title in dict.fromkeys(written)}
    titles = np.fromiter(map(numbered.__getitem__, written), np.intp, len(written))
    plain = [f"{len(token)}" if token.isdigit() else token for token in numbers]
    keys = hashes(plain)
    shapes = hashes([token if not token.isalpha() else token[-2:] if token.islower() else "X" for token in plain])
    # Tokens on the left are hashed backwards, as every stored model has them.
    left1, left2, left3 = hashes([token[::-1] for token in plain])[around[:, :3]].T
    right1, right2, right3 = keys[around[:, RIGHT : RIGHT + 3]].T
    shape1, shape2 = shapes[around[:, RIGHT : RIGHT + 2]].T
    left, right, title = mix(left1, left2), mix(right1, right2), keys[titles]
    phrases = slots([
        left1, left2, left3, right1, right2, right3, left, right, mix(left, left3), mix(right, right3),
        mix(left1, right1), mix(left1, shape1), mix(right1, shape2), title, mix(title, left1),
    ])  # fmt: skip
    line_break = numbers.get("\n", -1)
    beyond = np.logical_or.accumulate((around == line_break).reshape(-1, WINDOW), axis=1).reshape(around.shape)
    windows = np.column_stack([np.where(beyond, line_break, around), titles]).astype(np.int32)
    return Context(phrases, np.column_stack([keys, mix(shapes, 1)]), windows)
