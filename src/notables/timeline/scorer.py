"""How likely a dated clause is to tell one of a work's key events."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.files import Source
from notables.learn.boosting import fit_forest
from notables.learn.forest import Forest, sigmoid
from notables.learn.model_files import load_model, save_model
from notables.timeline.evidence import Evidence

SHIPPED = Path(__file__).with_name("events.json.gz")
SHIPPED_JUDGE = Path(__file__).with_name("telling.json.gz")
_KIND, _FORMAT = "timeline events", 2
_TREES: dict[str, Any] = {
    "trees": 480,
    "num_leaves": 12,
    "extra_trees": True,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.3,
    "lambda_l2": 20,
}


@dataclass(frozen=True)
class EventScorer:
    """The mean of a logistic regression and boosted trees, over the features that ``weights`` names.

    A scorer of format 1 has no trees.
    """

    intercept: float
    weights: dict[str, float]
    forest: Forest | None = None

    @classmethod
    def fit(cls, evidence: Sequence[Evidence], labels: Sequence[bool], weights: Sequence[float] | None = None) -> Self:
        """Learn from whether each clause tells a key event. ``weights`` says how much each example counts."""
        from sklearn.linear_model import LogisticRegression

        names = list(evidence[0])
        rows = _table(evidence, names)
        middle, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
        fitted = LogisticRegression(C=0.01, max_iter=1000).fit((rows - middle) / spread, labels, sample_weight=weights)
        slopes = fitted.coef_[0] / spread
        return cls(
            float(fitted.intercept_[0] - slopes @ middle),
            dict(zip(names, slopes.tolist(), strict=True)),
            fit_forest(rows, labels, weights=None if weights is None else list(weights), max_bin=31, **_TREES),
        )

    @classmethod
    def load(cls, path: Source) -> Self:
        """Raises `ModelError` if the file is no event scorer."""
        content = load_model(path, _KIND, _FORMAT)
        forest = content.get("forest")
        return cls(content["intercept"], content["weights"], forest and Forest.from_data(forest))

    def save(self, path: Source) -> None:
        forest = self.forest and self.forest.to_data()
        save_model(path, _KIND, _FORMAT, {"intercept": self.intercept, "weights": self.weights, "forest": forest})

    def score(self, evidence: Sequence[Evidence]) -> NDArray[np.float64]:
        """A probability for each row."""
        try:
            rows = _table(evidence, list(self.weights))
        except KeyError as error:
            raise ModelError(f"the event scorer needs the unknown feature {error}; train it again") from None
        linear = rows @ np.array(list(self.weights.values())) + self.intercept
        return sigmoid((linear + self.forest.predict(rows)) / 2 if self.forest else linear)


def _table(evidence: Sequence[Evidence], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[row[name] for name in names] for row in evidence], dtype=float).reshape(-1, len(names))


@cache
def shipped_scorer() -> EventScorer:
    return EventScorer.load(SHIPPED)


@cache
def shipped_judge() -> EventScorer:
    """It says how likely a clause and its title are to tell any event at all, clearly and by themselves."""
    return EventScorer.load(SHIPPED_JUDGE)
