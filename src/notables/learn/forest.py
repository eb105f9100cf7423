"""LightGBM's trees as arrays, which score rows without LightGBM."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError

if TYPE_CHECKING:
    import lightgbm

_ROWS_AT_ONCE = 128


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

    @cached_property
    def _steps(self) -> "_Steps":
        leaf = self.feature < 0
        depth, level = 0, self.roots
        while len(level := self.left[level[~leaf[level]]]):
            depth, level = depth + 1, np.append(level, level + 1)
        columns = np.where(leaf, 0, 2 * self.feature + self.missing_goes_right)
        return _Steps(
            columns, np.where(leaf, np.inf, self.value), np.where(leaf, np.arange(len(leaf)), self.left), depth
        )

    def _predict(self, rows: NDArray[np.floating]) -> NDArray[np.float64]:
        columns, thresholds, left, depth = self._steps
        # Each value stands twice, and a missing one as the lowest and as the highest of numbers.
        cells = np.where(np.isnan(rows)[..., None], (-np.inf, np.inf), rows[..., None]).ravel()
        row_starts = np.arange(len(rows))[:, None] * (2 * rows.shape[1])
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        for _ in range(depth):
            nodes = left.take(nodes) + (cells.take(row_starts + columns.take(nodes)) > thresholds.take(nodes))
        return np.asarray(self.value.take(nodes).sum(axis=1))


class _Steps(NamedTuple):
    """The nodes laid out so that all rows go down all trees in step: a leaf leads back to itself."""

    columns: NDArray[np.int64]
    thresholds: NDArray[np.float64]
    left: NDArray[np.int64]
    depth: int
