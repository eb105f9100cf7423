"""LightGBM's trees as arrays, which score rows without LightGBM."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError

if TYPE_CHECKING:
    import lightgbm

_ROWS_AT_ONCE = 512


def sigmoid(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(scores / 2)


@dataclass(frozen=True)
class Forest:
    """LightGBM's trees, for scoring without importing LightGBM, which takes longer than ranking an article.

    All trees' nodes share the arrays. A leaf has the feature -1. Numeric splits only; a missing value is NaN.
    """

    roots: NDArray[np.int64]
    feature: NDArray[np.int64]
    value: NDArray[np.float64]
    """A split's threshold, or a leaf's score."""
    left: NDArray[np.int64]
    """The right child is the node after the left one."""
    missing_goes_right: NDArray[np.int64]

    @classmethod
    def from_booster(cls, booster: "lightgbm.Booster") -> Self:
        nodes = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
        roots, rows = np.arange(len(nodes)), []
        for node in nodes:
            if "leaf_value" in node:
                rows.append((-1, node["leaf_value"], 0, 0))
                continue
            if node["decision_type"] != "<=" or node["missing_type"] == "Zero":
                raise ModelError("only numeric splits can be stored")
            # Where training saw no NaN, LightGBM reads one as 0.
            right = not node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] < 0
            rows.append((node["split_feature"], node["threshold"], len(nodes), int(right)))
            nodes += node["left_child"], node["right_child"]
        return cls(roots, *map(np.array, zip(*rows, strict=True)))

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(*(np.array(data[field.name]) for field in fields(cls)))

    def to_data(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def predict(self, rows: NDArray[np.floating]) -> NDArray[np.float64]:
        """Raw scores; `sigmoid` turns a classifier's into probabilities."""
        parts = [self._predict(rows[start : start + _ROWS_AT_ONCE]) for start in range(0, len(rows), _ROWS_AT_ONCE)]
        return np.concatenate(parts) if parts else np.zeros(0)

    def _predict(self, rows: NDArray[np.floating]) -> NDArray[np.float64]:
        cells = rows.ravel()
        nodes = np.tile(self.roots, len(rows))
        row_starts = np.repeat(np.arange(len(rows)) * rows.shape[1], len(self.roots))
        moving = np.flatnonzero(self.feature[nodes] >= 0)
        while len(moving):
            at = nodes[moving]
            seen = cells[row_starts[moving] + self.feature[at]]
            right = seen > self.value[at]
            missing = np.flatnonzero(np.isnan(seen))
            right[missing] = self.missing_goes_right[at[missing]]
            nodes[moving] = at = self.left[at] + right
            moving = moving[self.feature[at] >= 0]
        return np.asarray(self.value[nodes].reshape(len(rows), -1).sum(axis=1))
