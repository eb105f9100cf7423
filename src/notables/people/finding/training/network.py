"""Learning the `ContextNetwork`, by gradient descent from word vectors."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from notables.people.finding.context import ContextNetwork
from notables.people.finding.hashing import Floats, KeyedRows, Keys, hashes
from notables.people.finding.training.vectors import Vectors

WIDTH, HIDDEN = 20, 64
MOST_TOKENS = 16_000
"""The commonest words and shapes get a vector. Any other word is known by its shape alone."""
EPOCHS, BATCH, FEWEST_STEPS, RATE = 3, 1024, 100, 0.003
STORED_SCALE = 2
"""The vectors are stored this much larger, to use more of a byte's range."""


def learn_network(windows: Keys, labels: Floats, words: Sequence[str], vectors: Vectors) -> ContextNetwork:
    """``windows`` has the two keys of each token of each occurrence. ``words`` are the corpus's commonest."""
    chance = np.random.default_rng(0)
    keys, seen = np.unique(windows[:: 1 + len(windows) // 300_000], return_counts=True)
    keys = np.sort(keys[np.argsort(-seen, kind="stable")[:MOST_TOKENS]])
    inputs = windows.shape[1] * WIDTH
    first = [
        np.vstack([_first_vectors(keys, words, vectors, chance), np.zeros(WIDTH)]),
        chance.normal(size=(inputs, HIDDEN)) / np.sqrt(inputs),
        np.zeros(HIDDEN),
        chance.normal(size=HIDDEN) / np.sqrt(HIDDEN),
    ]
    weights: list[Floats] = [np.asarray(array, np.float32) for array in first]
    rows = KeyedRows(keys, np.zeros((len(keys), 1), np.int8)).find(windows).astype(np.int32)
    squares = [np.zeros_like(array) for array in weights]
    steps = max(FEWEST_STEPS, EPOCHS * len(rows) // BATCH)
    order = np.resize(chance.permutation(len(rows)), (steps, min(BATCH, len(rows))))
    for step, batch in enumerate(order, 1):
        rate = RATE * min(1, step / 50) * (1 - step / steps)
        for array, square, slope in zip(weights, squares, _slopes(weights, rows[batch], labels[batch]), strict=True):
            square += 0.01 * (slope * slope - square)  # RMSProp
            array -= rate * (2 if array is weights[0] else 1) * slope / (np.sqrt(square + 1e-10))
    table, hidden, bias, output = weights
    hidden /= STORED_SCALE
    return ContextNetwork(KeyedRows.of(keys, table[:-1] * STORED_SCALE), hidden, bias, output)


def _first_vectors(keys: Keys, words: Sequence[str], vectors: Vectors, chance: np.random.Generator) -> Floats:
    """The main components of each word's vector, and a little noise for a token without one."""
    first = chance.normal(scale=0.1, size=(len(keys), WIDTH)).astype(np.float32)
    known = [word for word, wanted in zip(words, np.isin(hashes(words), keys), strict=True) if wanted]
    known = [word for word in known if word in vectors.rows]
    if min(len(known), vectors.values.shape[1]) > WIDTH:
        values = vectors.of(known)
        values /= np.linalg.norm(values, axis=1, keepdims=True) + 1e-6
        values -= values.mean(axis=0)
        reduced = values @ np.linalg.svd(values, full_matrices=False)[2][:WIDTH].T
        first[keys.searchsorted(hashes(known))] = reduced / reduced.std()
    return first


def _slopes(weights: Sequence[Floats], rows: np.ndarray, labels: Floats) -> list[Floats]:
    """Of the mean log loss, by each array of weights. The table's last row stands for unknown tokens, and stays 0."""
    table, hidden, bias, output = weights
    flat = rows.ravel()
    picks = csr_matrix(
        (np.ones(len(flat), np.float32), flat, np.arange(0, len(flat) + 1, 2)), shape=(len(flat) // 2, len(table))
    )
    inputs = (picks @ table).reshape(len(rows), -1)
    active = np.maximum(inputs @ hidden + bias, 0)
    error = (0.5 + 0.5 * np.tanh(active @ output / 2) - labels) / np.float32(len(rows))
    back = error[:, None] * output * (active > 0)
    by_table = picks.T @ (back @ hidden.T).reshape(-1, WIDTH)
    by_table[-1] = 0
    return [by_table, inputs.T @ back, back.sum(axis=0), active.T @ error]
