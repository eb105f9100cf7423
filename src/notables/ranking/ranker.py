"""A trained model of who belongs on a timeline: scoring with it, and its file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import Any, Self

import numpy as np

from notables.errors import ModelError
from notables.features.groups import GROUPS, KNOWLEDGE_GROUPS
from notables.features.values import Aggregate, Level, Recipe, Values
from notables.features.vectors import Vector, dense
from notables.files import Source
from notables.learn.boosting import Calibration
from notables.learn.forest import Forest
from notables.learn.model_files import model_json, parse_model, save_model
from notables.learn.statistics import Floats
from notables.ranking.methods import RankerKind
from notables.records import Topic

KIND, FORMAT = "ranker", 2
SHIPPED = Path(__file__).with_name("ranker.json.gz")
SHIPPED_NAME = "shipped"
PAPERS_THRESHOLD = 0.1
_USUAL_PEOPLE = 5
"""The blend learns to compare a topic's people, so its scores count from their mean. That mean takes in this many
people of the usual score, 0, or the only person of a short text would always be an average one."""


_ARTICLE_TO_BOOK = (1200, 2000)
"""Sentences. Wikipedia's longest histories are below the first, and short books above the second."""
_COVERAGE = ("spread.log_mentions", "spread.log_paragraphs", "spread.log_pages")
_RENAMED_IN_FORMAT_2 = {
    "company.paragraph_share": "spread.paragraph_share",
    "company.sentence_share": "spread.sentence_share",
    "company.centrality": "spread.log_share",
}
"""Format 1's centrality was a walk through paragraphs, which ends near each person's share of the mentions."""


@dataclass(frozen=True)
class Ranker:
    """A vector's raw score is a weighted sum of its damped features, plus the trees' score, plus what knowledge adds.

    The ``knowledge`` weights move a person only against the others of the topic, and only if one of them is known.
    The frequency baseline has none of these parts.

    Two parts are not learnt from timelines, so only the shipped ranker has them. The ``subject`` weights lift the
    person whom a work is about. In a book, ``book_share`` of the score is how much of the book names the person.
    """

    method: RankerKind
    recipe: Recipe
    weights: Mapping[str, float] = field(default_factory=dict)
    bias: float = 0.0
    knowledge: Mapping[str, float] = field(default_factory=dict)
    forest: Forest | None = None
    forest_columns: Sequence[str] = ()
    calibration: Calibration = Calibration()  # noqa: RUF009 (a named tuple)
    threshold: float = PAPERS_THRESHOLD
    subject: Mapping[str, float] = field(default_factory=dict)
    book_share: float = 0.0

    def raw_scores(self, topic: Topic, vectors: Sequence[Vector]) -> Floats:
        """One for each name set: the highest score that half of its vectors reach, which is the paper's vote."""
        if self.method == RankerKind.FREQUENCY or not vectors:
            counts = np.array([len(name_set.mentions) for name_set in topic.name_sets], dtype=float)
            return np.asarray(counts / counts.max(initial=1))
        rows = [vector.values for vector in vectors]
        scores = self.bias + _weighted(rows, self.weights)
        if self.knowledge and any(map(_is_known, rows)):
            added = _weighted(rows, self.knowledge)
            scores += added - added.mean()
        if self.forest:
            scores += self.forest.predict(dense(rows, self.forest_columns))
        if self.method == RankerKind.BLEND:
            scores -= scores.sum() / (len(scores) + _USUAL_PEOPLE)
        if share := self.book_share * np.interp(len(topic.sentences), _ARTICLE_TO_BOOK, (0, 1)):
            coverage = dense(rows, _COVERAGE).mean(axis=1)
            scores = (1 - share) * scores + share * (coverage - coverage.mean())
        if self.subject:
            scores += dense(rows, list(self.subject)) @ np.array(list(self.subject.values()))
        people = np.array([vector.person for vector in vectors])
        sizes = np.bincount(people)
        return np.asarray(scores[np.lexsort((scores, people))][np.cumsum(sizes) - sizes + sizes // 2])

    def calibrated(self, raw_scores: Floats) -> Floats:
        """From 0 to 1, to compare with ``threshold``."""
        return raw_scores if self.method == RankerKind.FREQUENCY else self.calibration.probabilities(raw_scores)

    def save(self, path: Source) -> None:
        recipe = self.recipe._replace(pipeline=None)._asdict()  # A folder on this machine would not be on the next.
        content = {"recipe": recipe, "calibration": self.calibration._asdict()}
        save_model(path, KIND, FORMAT, {**vars(self), **content, "forest": self.forest and self.forest.to_data()})

    @classmethod
    def load(cls, path: Source) -> Self:
        return cls.parse(model_json(path), path)

    @classmethod
    def parse(cls, json: bytes, path: Source) -> Self:
        """The ranker in the content of a model's file. ``path`` is for messages."""
        content = parse_model(json, path, KIND, FORMAT)
        try:
            if content["format"] == 1:
                content = _as_format_2(content)
            recipe = content["recipe"]
            if unknown := set(recipe["groups"]) - set(GROUPS):
                raise ModelError(f"{path}: needs the feature group {min(unknown)!r}, which this version lacks")
            return cls(
                RankerKind(content["method"]),
                Recipe(
                    tuple(recipe["groups"]), Level(recipe["level"]), Aggregate(recipe["aggregate"]), recipe["queries"]
                ),
                dict(content["weights"]),
                float(content["bias"]),
                dict(content["knowledge"]),
                content["forest"] and Forest.from_data(content["forest"]),
                tuple(content["forest_columns"]),
                Calibration(**content["calibration"]),
                float(content["threshold"]),
                dict(content["subject"]),
                float(content["book_share"]),
            )
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{path}: a damaged ranker ({error!r})") from None


def load_ranker(model: str | Path | None) -> Ranker:
    """The shipped ranker for None or "shipped", the paper's baseline for "frequency", or a file from `train`."""
    if model is None or model == SHIPPED_NAME:
        return _shipped()
    if model == RankerKind.FREQUENCY:
        return Ranker(RankerKind.FREQUENCY, Recipe(()))
    if not Path(model).exists():
        raise ModelError(f"{model}: no such model; give 'frequency' or a file from `notables train`")
    return Ranker.load(model)


def _as_format_2(content: dict[str, Any]) -> dict[str, Any]:
    """What format 1 called ``company`` is now in the group ``spread``."""
    groups = dict.fromkeys("spread" if group == "company" else group for group in content["recipe"]["groups"])
    weights: dict[str, float] = defaultdict(float)
    for column, weight in dict(content["weights"]).items():
        weights[_RENAMED_IN_FORMAT_2.get(column, column)] += weight
    return content | {
        "recipe": content["recipe"] | {"groups": list(groups)},
        "weights": weights,
        "forest_columns": [_RENAMED_IN_FORMAT_2.get(column, column) for column in content["forest_columns"]],
        "subject": {},
        "book_share": 0,
    }


def damped(values: Floats) -> Floats:
    """Logarithmic in size, so that a book's counts stay in proportion to those of the articles learnt from."""
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))


@cache
def _shipped() -> Ranker:
    return Ranker.load(SHIPPED)


def _is_known(values: Values) -> bool:
    return any(value and name.partition(".")[0] in KNOWLEDGE_GROUPS for name, value in values.items())


def _weighted(rows: Sequence[Values], weights: Mapping[str, float]) -> Floats:
    if not weights:
        return np.zeros(len(rows))
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), float)
    factors = np.fromiter(map(weights.get, chain.from_iterable(rows), repeat(0.0)), float)
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    return np.bincount(owners, damped(values) * factors, len(rows)).astype(float)
