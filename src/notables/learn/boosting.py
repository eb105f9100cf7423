"""Training LightGBM's trees, the same on every run, and turning scores into probabilities."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from notables.errors import ModelError
from notables.learn.forest import Forest, sigmoid

_SETTINGS = {
    "learning_rate": 0.05,
    "num_leaves": 8,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}


class Calibration(NamedTuple):
    """Platt's scaling, which keeps the order of the scores."""

    slope: float = 1.0
    intercept: float = 0.0

    def probabilities(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        return sigmoid(self.slope * scores + self.intercept)


def fit_forest(
    rows: Any,
    labels: ArrayLike,
    *,
    queries: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    trees: int = 200,
    **settings: Any,
) -> Forest:
    """A classifier; or LambdaRank, given ``queries``, the lengths of the runs of rows that are ranked together.

    ``rows`` is an array or a sparse matrix, and ``settings`` are LightGBM's parameters.
    """
    import lightgbm

    wanted = np.asarray(labels, dtype=float)
    if len(np.unique(wanted)) < 2:
        raise ModelError("cannot learn from one class: all examples have the same label")
    parameters = {**_SETTINGS, "objective": "binary" if queries is None else "lambdarank", **settings}
    examples = lightgbm.Dataset(rows, wanted, group=queries, weight=weights)
    return Forest.from_booster(lightgbm.train(parameters, examples, trees))


def calibrate(scores: ArrayLike, labels: ArrayLike) -> Calibration:
    """Fit it to scores of rows that the model was not trained on."""
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=100).fit(np.asarray(scores).reshape(-1, 1), np.asarray(labels, dtype=bool))
    return Calibration(max(float(fitted.coef_[0, 0]), 1e-3), float(fitted.intercept_[0]))
