"""The default model, its file, and the method that scores with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.learn.forest import Forest, sigmoid
from notables.learn.model_files import load_model
from notables.stream.documents import Document
from notables.stream.entities import Followed
from notables.stream.learned.evidence import Describer, Memory
from notables.stream.learned.profile import Features, Kind
from notables.stream.learned.vocabulary import Vocabulary
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.base import Hit, Method
from notables.stream.methods.settings import MODEL_FORMAT, MODEL_KIND
from notables.stream.methods.trigrams import Trigrams

SHIPPED = Path(__file__).with_name("default.json.gz")
MENTION_WORTH = 0.2
"""The score of a sure mention that is surely not central, so that low cut-offs part mentions from false matches."""
BENEFIT_OF_DOUBT = 5
"""The ``meant`` trees learn from links and judgments, which pass over many true mentions. This makes up for it.

A part of a name gets none, nor does a person who has one word: there links and judgments are right to doubt.
"""
CLUES = (
    "qualifier",
    "qualifier_near",
    "described",
    "described_near",
    "company",
    "company_near",
    "related",
    "qualified",
)

Rows = NDArray[np.float64]


@dataclass(frozen=True)
class Trees:
    """``meant`` gives the odds that the words mean the entity, and ``central`` that the document is then about it.

    ``contest`` weighs the `clues` by which one namesake beats another. Trees see too few such pairs to be firm.
    """

    features: list[str]
    meant: Forest
    central: Forest
    contest: list[float]

    def scores(self, rows: Rows, back: NDArray[np.int64]) -> NDArray[np.float64]:
        """``back`` is each pair's `Pair.back`. Of namesakes, all but the likeliest lose by their odds against it."""
        odds, groups = self.meant.predict(rows), np.arange(len(rows)) - back
        claims = odds + clues(rows, self.features) @ self.contest
        best = np.full(len(rows), -np.inf)
        np.maximum.at(best, groups, claims)
        kind, person, words = (rows[:, self.features.index(name)] for name in ("kind", "person", "form_words"))
        benefit = np.where((kind >= Kind.PART) | (person == 1) & (words == 1), 1, BENEFIT_OF_DOUBT)
        trust = (1 - sigmoid(-odds) ** benefit) * np.exp(claims - best[groups])
        return np.asarray(trust * (MENTION_WORTH + (1 - MENTION_WORTH) * sigmoid(self.central.predict(rows))))


def clues(rows: Rows, features: Sequence[str]) -> Rows:
    return np.asarray(np.sqrt(np.nan_to_num(rows[:, [features.index(name) for name in CLUES]])))


def as_rows(described: Sequence[Features], names: Sequence[str]) -> Rows:
    try:
        return np.array(list(map(itemgetter(*names), described)), np.float64).reshape(-1, len(names))
    except KeyError as missing:
        raise ModelError(f"the model needs the feature {missing}, which this version does not have") from None


@dataclass(frozen=True)
class Model:
    """Without a vocabulary of its own, a model uses the shipped one's."""

    trees: Trees
    threshold: int
    vocabulary: Vocabulary | None = None
    memory: Memory | None = None

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        meant, central = Forest.from_data(data["meant"]), Forest.from_data(data["central"])
        trees = Trees(list(data["features"]), meant, central, list(data["contest"]))
        vocabulary = Vocabulary.from_data(data["vocabulary"]) if "vocabulary" in data else None
        remembers = "affixes" in data
        memory = Memory(Affixes.from_data(data["affixes"]), Trigrams.from_data(data["trigrams"])) if remembers else None
        return cls(trees, int(data["threshold"]), vocabulary, memory)

    def to_data(self) -> dict[str, Any]:
        parts = {"meant": self.trees.meant, "central": self.trees.central, "vocabulary": self.vocabulary}
        parts |= self.memory._asdict() if self.memory else {}
        data = {name: part.to_data() for name, part in parts.items() if part is not None}
        return {"features": self.trees.features, "contest": self.trees.contest, "threshold": self.threshold, **data}


@cache
def shipped() -> Model:
    return Model.from_data(load_model(SHIPPED, MODEL_KIND, MODEL_FORMAT))


def shipped_vocabulary() -> Vocabulary:
    return shipped().vocabulary or Vocabulary({}, {})


class Learned(Method):
    def __init__(self, entities: Sequence[Followed], model: Model) -> None:
        self.entities, self.model, self.threshold = entities, model, model.threshold

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self.entities, self.model.vocabulary or shipped_vocabulary())

    def score(self, documents: Sequence[Document]) -> list[list[Hit]]:
        found = [self._describer.pairs(document, self.model.memory) for document in documents]
        every, trees = [pair for pairs in found for pair in pairs], self.model.trees
        rows = as_rows([pair.features for pair in every], trees.features)
        scores = iter(trees.scores(rows, np.array([pair.back for pair in every], np.int64)).tolist())
        return [[(pair.entity, next(scores), *pair.span) for pair in pairs] for pairs in found]
