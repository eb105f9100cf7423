"""A small dependency parser, which says of each word what it is and which word it depends on.

It is a two-layer bidirectional LSTM that scores every pair of words. spaCy's English pipelines taught it, so its tags
are those of the Penn Treebank and its relations are spaCy's. `python -m benchmarks.parser` trains it again.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SHIPPED = Path(__file__).with_name("parser.npz")
FARTHEST = 20
"""Words farther apart than this count as equally far."""
_TOKENS_AT_ONCE = 1000

Floats = NDArray[np.float32]


class Parse(NamedTuple):
    """For each word: its tag, the position of its head, its relation to that, and how probable that head is.

    A word with the relation "ROOT" is its own head. Following the heads always leads to one.
    """

    tags: list[str]
    heads: list[int]
    relations: list[str]
    sureness: list[float]


def spellings(word: str) -> tuple[str, str, str]:
    """What the network looks up for a word: the word itself, its ending and its shape."""
    lower = word.lower()
    shape = "9" if word[0].isdigit() else "A" if word.isupper() else "Aa" if word[0].isupper() else "a"
    return lower, lower[-3:], shape + "-" * ("-" in word) + "." * word.endswith(".")


def parse(pieces: Sequence[Sequence[str]]) -> list[Parse]:
    """Parse lists of words, none of them empty. Many at once take far less time than one by one."""
    parses: dict[int, Parse] = {}
    for batch in batches([len(piece) for piece in pieces], _TOKENS_AT_ONCE):
        parses.update(zip(batch, _network().parse([pieces[at] for at in batch]), strict=True))
    return [parses[at] for at in range(len(pieces))]


def batches(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Positions of pieces of similar length, which padded to the longest hold at most so many tokens."""
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[at] > tokens:
            yield batch
            batch = []
        batch.append(at)
    yield from [batch] if batch else ()


class _Network:
    def __init__(self) -> None:
        with np.load(SHIPPED) as file:
            stored = dict(file)
        self._names = {
            kind: stored.pop(f"names.{kind}").tobytes().decode().split("\n")
            for kind in ("words", "endings", "shapes", "tags", "relations")
        }
        self._rows = {kind: {name: row for row, name in enumerate(own)} for kind, own in self._names.items()}
        # Weights are stored as bytes, with a scale for each row.
        self._weights: dict[str, Floats] = {
            name: values * stored[f"scale.{name}"] for name, values in stored.items() if not name.startswith("scale.")
        }

    def parse(self, pieces: Sequence[Sequence[str]]) -> Iterator[Parse]:
        lengths = np.array(list(map(len, pieces)))
        places, each = np.arange(lengths.max()), np.arange(len(pieces))[:, None]
        is_word = places < lengths[:, None]
        states = self._encode(pieces, is_word, np.where(is_word, lengths[:, None] - 1 - places, places))
        scores = self._layer("child", states) @ self._layer("head", states).transpose(0, 2, 1)
        scores += self._weights["distance"][np.clip(places - places[:, None], -FARTHEST, FARTHEST) + FARTHEST]
        scores[:, places, places] = self._layer("root", states)[..., 0]
        chances = np.exp(np.where(is_word[:, None], scores - scores.max(axis=2, keepdims=True), -np.inf))
        chances /= chances.sum(axis=2, keepdims=True) + 1e-30
        heads = chances.argmax(axis=2)
        # After more steps than there are words, a walk up the heads has ended at a root, or else is in a circle.
        reached = heads
        for _ in range(len(places).bit_length()):
            reached = reached[each, reached]
        for row in np.flatnonzero(((heads[each, reached] != reached) & is_word).any(axis=1)).tolist():
            heads[row, : lengths[row]] = _without_circles(chances[row, : lengths[row], : lengths[row]])
        pairs = np.maximum(self._layer("own", states) + self._layer("above", states)[each, heads], 0)
        tags, relations = self._layer("tag", states).argmax(axis=2), self._layer("relation", pairs).argmax(axis=2)
        sureness = chances[each, places, heads]
        tag_names, relation_names = self._names["tags"], self._names["relations"]
        for row, length in enumerate(lengths):
            own = heads[row, :length].tolist()
            named = [relation_names[number] for number in relations[row, :length].tolist()]
            yield Parse(
                [tag_names[number] for number in tags[row, :length].tolist()],
                own,
                ["ROOT" if head == at else named[at] for at, head in enumerate(own)],
                sureness[row, :length].tolist(),
            )

    def _encode(
        self, pieces: Sequence[Sequence[str]], is_word: NDArray[np.bool_], backwards: NDArray[np.int64]
    ) -> Floats:
        """A vector for each word, in the light of the whole piece."""
        spelt = zip(*(spellings(word) for piece in pieces for word in piece), strict=True)
        looked_up = np.hstack(
            [
                self._weights[kind][[self._rows[kind].get(name, 0) for name in names]]
                for kind, names in zip(("words", "endings", "shapes"), spelt, strict=True)
            ]
        )
        states = np.zeros((*is_word.shape, looked_up.shape[1]), np.float32)
        states[is_word] = looked_up
        each = np.arange(len(pieces))[:, None]
        for layer in "12":
            ways = {f"forward{layer}": states, f"backward{layer}": states[each, backwards]}
            forward, back = self._read(ways)
            states = np.concatenate([forward, back[each, backwards]], axis=2)
        return states

    def _read(self, ways: Mapping[str, Floats]) -> Floats:
        """The named LSTMs, in step. The weights of their gates are stored halved, so that one tanh serves for all."""
        recurrent = np.stack([self._weights[f"{name}.recurrent"] for name in ways])
        given = [self._layer(name, states.transpose(1, 0, 2)) for name, states in ways.items()]
        (steps, pieces, _), size = given[0].shape, recurrent.shape[1]
        read = np.zeros((steps + 1, len(ways), pieces, size), np.float32)
        memory = np.zeros_like(read[0])
        for step in range(steps):
            gates = read[step] @ recurrent
            for way, own in enumerate(given):
                gates[way] += own[step]
            np.tanh(gates, out=gates)
            new = gates[..., 2 * size : 3 * size].copy()
            gates *= 0.5
            gates += 0.5
            memory *= gates[..., size : 2 * size]
            memory += gates[..., :size] * new
            np.multiply(gates[..., 3 * size :], np.tanh(memory), out=read[step + 1])
        return read[1:].transpose(1, 2, 0, 3)

    def _layer(self, name: str, states: Floats) -> Floats:
        flat = states.reshape(-1, states.shape[-1]) @ self._weights[name]
        flat += self._weights[f"{name}.bias"]
        return flat.reshape(*states.shape[:-1], -1)


def _without_circles(chances: Floats) -> NDArray[np.int64]:
    """Each word, the surest first, takes its likeliest head that does not depend on it."""
    heads = np.arange(len(chances))
    for word in np.argsort(-chances.max(axis=1), kind="stable"):
        for head in np.argsort(-chances[word], kind="stable"):
            top = head
            while heads[top] != top:
                top = heads[top]
            if head == word or top != word:
                heads[word] = head
                break
    return heads


@cache
def _network() -> _Network:
    return _Network()
