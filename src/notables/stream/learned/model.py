"""The default model, its file, and the method that scores with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from notables.errors import ModelError
from notables.learn.forest import Forest, sigmoid
from notables.learn.model_files import load_model
from notables.stream.documents import Document
from notables.stream.entities import Followed
from notables.stream.learned.arrays import Floats, Groups, Ints
from notables.stream.learned.evidence import Describer, Lessons
from notables.stream.learned.forms import FormKind
from notables.stream.learned.profiles import Features
from notables.stream.learned.vocabulary import WordStatistics
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.base import Hit, NameMatch
from notables.stream.methods.settings import MODEL_FORMAT, MODEL_KIND
from notables.stream.methods.trigrams import Trigrams

SHIPPED = Path(__file__).with_name("default.json.gz")
MENTION_WORTH = 0.2
"""The score of a sure mention that is surely not central, so that low cut-offs part mentions from false matches."""
BENEFIT_OF_DOUBT, BENEFIT_OF_A_PART = 5, 1.5
"""The ``meant`` trees learn from links and judgments, which pass over many true mentions. This makes up for it.

A part of a name gets less, and a person who has one word none: there links and judgments are right to doubt.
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


@dataclass(frozen=True)
class Trees:
    """``meant`` gives the odds that the words mean the entity, and ``central`` that the document is then about it.

    ``contest`` weighs the `clues` by which one namesake beats another. Trees see too few such pairs to be firm.
    """

    features: list[str]
    meant: Forest
    central: Forest
    contest: list[float]

    def scores(self, features: Features, group: Ints) -> Floats:
        """From 0 to 1 for each pair."""
        central = sigmoid(self.central.predict(as_rows(features, self.features)))
        return self.trust(features, group) * (MENTION_WORTH + (1 - MENTION_WORTH) * central)

    def trust(self, features: Features, group: Ints) -> Floats:
        """The chance that the entity is meant. Namesakes in a ``group`` lose by their odds against the likeliest.

        A person's name is trusted as `identity` says, unless the model has learnt that person from judgments.
        """
        rows = as_rows(features, self.features)
        by_trees = np.isnan(features["person_trust"]) | ~np.isnan(features["perplexity"])
        odds, needed = np.zeros(len(rows)), by_trees | (np.bincount(group)[group] > 1)
        odds[needed] = self.meant.predict(rows[needed])
        one_word = (features["person"] == 1) & (features["form_words"] == 1)
        trust = 1 - sigmoid(-odds) ** np.select(
            [one_word, features["kind"] >= FormKind.PART], [1, BENEFIT_OF_A_PART], BENEFIT_OF_DOUBT
        )
        # Among people, a word of the description itself counts beside the words that are like it.
        described = np.sqrt(np.nan_to_num(features["described"]))
        claims = odds + clues(features) @ self.contest + features["calling"] + described * ~by_trees
        best = Groups(group, group.max() + 1).max(claims)[group]
        return np.asarray(np.where(by_trees, trust, features["person_trust"]) * np.exp(claims - best))


def clues(features: Features) -> Floats:
    return np.asarray(np.sqrt(np.nan_to_num(as_rows(features, CLUES))))


def as_rows(features: Features, names: Sequence[str]) -> Floats:
    try:
        return np.array([features[name] for name in names], np.float64).T.copy()
    except KeyError as missing:
        raise ModelError(f"the model needs the feature {missing}, which this version does not have") from None


@dataclass(frozen=True)
class Model:
    """Without a vocabulary of its own, a model uses the shipped one's."""

    trees: Trees
    threshold: int
    vocabulary: WordStatistics | None = None
    lessons: Lessons | None = None

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        meant, central = Forest.from_data(data["meant"]), Forest.from_data(data["central"])
        trees = Trees(list(data["features"]), meant, central, list(data["contest"]))
        vocabulary = WordStatistics.from_data(data["vocabulary"]) if "vocabulary" in data else None
        remembers = "affixes" in data
        lessons = (
            Lessons(Affixes.from_data(data["affixes"]), Trigrams.from_data(data["trigrams"])) if remembers else None
        )
        return cls(trees, int(data["threshold"]), vocabulary, lessons)

    def to_data(self) -> dict[str, Any]:
        parts = {"meant": self.trees.meant, "central": self.trees.central, "vocabulary": self.vocabulary}
        parts |= self.lessons._asdict() if self.lessons else {}
        data = {name: part.to_data() for name, part in parts.items() if part is not None}
        return {"features": self.trees.features, "contest": self.trees.contest, "threshold": self.threshold, **data}


@cache
def shipped() -> Model:
    return Model.from_data(load_model(SHIPPED, MODEL_KIND, MODEL_FORMAT))


def shipped_vocabulary() -> WordStatistics:
    return shipped().vocabulary or WordStatistics({}, {})


class Learned(NameMatch):
    def __init__(self, entities: Sequence[Followed], model: Model) -> None:
        self.entities, self.model, self.threshold = entities, model, model.threshold

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self.entities, self.model.vocabulary or shipped_vocabulary())

    def score(self, documents: Sequence[Document]) -> list[list[Hit]]:
        lessons = [self.model.lessons] * len(documents) if self.model.lessons else []
        if pairs := self._describer.pairs(documents, lessons):
            columns = pairs.entity, self.model.trees.scores(pairs.features, pairs.group), pairs.start, pairs.end
            every = list(zip(*map(np.ndarray.tolist, columns), strict=True))
            bounds = pairs.document.searchsorted(np.arange(len(documents) + 1)).tolist()
            return [every[start:end] for start, end in pairwise(bounds)]
        return [[] for _ in documents]
