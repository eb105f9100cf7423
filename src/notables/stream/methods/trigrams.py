"""A trigram model of each entity's central documents (the paper's algorithms 2 and 3), smoothed by Witten and Bell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log2
from typing import Any, Self

from notables.stream.entities import Followed
from notables.stream.matcher import words_of
from notables.stream.methods.base import Hit, JudgedDocument, NameMatch, judged_occurrences

_START = "^"
_Followers = dict[tuple[str, ...], tuple[Counter[str], int]]
"""For each history of up to two words, the words that followed it and their sum."""


def _trigrams(words: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    return zip([_START, _START, *words], [_START, *words], words, strict=False)


@dataclass
class Trigrams:
    """``counts`` are by entity id. ``vocabulary`` counts the words of all training documents, and one unknown word."""

    vocabulary: int
    counts: dict[str, dict[str, int]]
    _followers: dict[str, _Followers] = field(default_factory=dict)

    @classmethod
    def learn(cls, entities: Sequence[Followed], examples: Sequence[JudgedDocument]) -> Self:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for id, central, content, _ in judged_occurrences(entities, examples):
            if central:
                counts[id].update(map(" ".join, _trigrams(words_of(content))))
        vocabulary = {word for example in examples for word in words_of(example.document.content)}
        return cls(len(vocabulary) + 1, {id: dict(found) for id, found in counts.items()})

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(int(data["vocabulary"]), dict(data["counts"]))

    def to_data(self) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary, "counts": self.counts}

    def perplexity(self, id: str, words: Sequence[str]) -> float:
        """2 to the power of the entropy. Only for an entity in ``counts``."""
        followers = self._followers.get(id) or self._followers.setdefault(id, _index(self.counts[id]))
        bits = 0.0
        for first, second, word in _trigrams(words):
            probability = 1 / self.vocabulary
            for history in ((), (second,), (first, second)):
                if (seen := followers.get(history)) is None:
                    break
                after, total = seen
                probability = (after.get(word, 0) + len(after) * probability) / (total + len(after))
            bits -= log2(probability)
        return float(2 ** (bits / max(len(words), 1)))


def _index(counts: dict[str, int]) -> _Followers:
    after: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for trigram, count in counts.items():
        first, second, word = trigram.split(" ")
        for history in ((), (second,), (first, second)):
            after[history][word] += count
    return {history: (words, words.total()) for history, words in after.items()}


class LanguageModel(NameMatch):
    """Scores fall in a line from 1 at a perplexity of 1 to 0 at the cut-off."""

    def __init__(self, entities: Sequence[Followed], trigrams: Trigrams, cut_off: float) -> None:
        super().__init__(entities)
        self.trigrams, self.cut_off = trigrams, cut_off

    def hits(self, content: str) -> Iterator[Hit]:
        words: list[str] = []
        for entity, spans in self.occurrences(content).items():
            if (id := self.entities[entity].id) in self.trigrams.counts:
                words = words or words_of(content)
                if (perplexity := self.trigrams.perplexity(id, words)) < self.cut_off:
                    yield entity, (self.cut_off - perplexity) / (self.cut_off - 1), *spans[0]
