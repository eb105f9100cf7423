"""Trained models as data: the file that holds one, and LightGBM's trees as arrays."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import orjson
from numpy.typing import NDArray

from notables import files
from notables.errors import ModelError
from notables.files import Source

if TYPE_CHECKING:
    import lightgbm

_ROWS_AT_ONCE = 512


def save_model(path: Source, kind: str, version: int, content: Mapping[str, Any]) -> None:
    """Write a model as JSON, compressed if the name ends in ``.gz``."""
    data = orjson.dumps({"kind": kind, "format": version, **content}, option=orjson.OPT_SERIALIZE_NUMPY)
    with files.whole_file(path) as draft:
        draft.write_bytes(gzip.compress(data, mtime=0) if str(path).lower().endswith(".gz") else data)


def load_model(path: Source, kind: str, version: int) -> dict[str, Any]:
    """Read what `save_model` wrote, and refuse another kind or format by name."""
    try:
        with files.open_bytes(path) as stream:
            content = orjson.loads(stream.read(4 * files.MAX_TEXT_BYTES))
        found = content["kind"], content["format"]
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise ModelError(f"{path}: not a notables model") from None
    if found != (kind, version):
        raise ModelError(f"{path}: a {found[0]} model of format {found[1]}, not a {kind} model of format {version}")
    return dict(content)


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
