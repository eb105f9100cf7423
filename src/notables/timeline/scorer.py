"""How likely a dated sentence is to tell what a human timeline tells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.files import Source
from notables.learn.forest import sigmoid
from notables.learn.model_files import load_model, save_model
from notables.timeline.evidence import Evidence

SHIPPED = Path(__file__).with_name("events.json")
_KIND, _FORMAT = "timeline events", 1


@dataclass(frozen=True)
class EventScorer:
    """A logistic regression, with a weight for each feature of `gather_evidence`."""

    intercept: float
    weights: dict[str, float]

    @classmethod
    def fit(cls, evidence: Sequence[Evidence], worth: Sequence[float]) -> Self:
        """Learn from how much of each sentence a human timeline bears out, from 0 to 1."""
        from sklearn.linear_model import LogisticRegression

        names, shares = list(evidence[0]), np.array(worth)
        rows = np.array([[row[name] for name in names] for row in evidence], dtype=float)
        fitted = LogisticRegression(C=0.3, max_iter=1000).fit(
            np.vstack([rows, rows]), np.repeat([1, 0], len(rows)), sample_weight=np.concatenate([shares, 1 - shares])
        )
        weights = dict(zip(names, fitted.coef_[0].round(4).tolist(), strict=True))
        return cls(round(float(fitted.intercept_[0]), 4), weights)

    @classmethod
    def load(cls, path: Source) -> Self:
        content = load_model(path, _KIND, _FORMAT)
        return cls(content["intercept"], content["weights"])

    def save(self, path: Source) -> None:
        save_model(path, _KIND, _FORMAT, {"intercept": self.intercept, "weights": self.weights})

    def score(self, evidence: Sequence[Evidence]) -> NDArray[np.float64]:
        try:
            rows = np.array([[row[name] for name in self.weights] for row in evidence], dtype=float)
        except KeyError as error:
            raise ModelError(f"the event scorer needs the unknown feature {error}; train it again") from None
        return sigmoid(rows @ np.array(list(self.weights.values())) + self.intercept)


@cache
def shipped_scorer() -> EventScorer:
    return EventScorer.load(SHIPPED)
