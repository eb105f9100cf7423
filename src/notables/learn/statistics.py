"""Measuring a ranking or a selection, and telling a real gain from luck."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], Floats]
"""Turns the mean row of a table, with a row for each topic or query, into a figure. It works on the last axis."""

RESAMPLES = 10_000


class Selection(NamedTuple):
    precision: float
    recall: float
    f1: float


def average_precision(scores: ArrayLike, labels: ArrayLike) -> float:
    """Of the rows ordered by score, with ties in the order given. 0 where no row is wanted."""
    hits = np.asarray(labels, dtype=bool)[np.argsort(-np.asarray(scores, dtype=float), kind="stable")]
    ranks = np.flatnonzero(hits) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks)) if len(ranks) else 0.0


def selection_counts(selected: ArrayLike, labels: ArrayLike) -> tuple[int, int, int]:
    """How many rows are rightly selected, selected, and wanted. Add these up over topics for a micro average."""
    chosen, wanted = np.asarray(selected, dtype=bool), np.asarray(labels, dtype=bool)
    return int((chosen & wanted).sum()), int(chosen.sum()), int(wanted.sum())


def selection(right: float, selected: float, wanted: float) -> Selection:
    return Selection(right / (selected or 1), right / (wanted or 1), 2 * right / (selected + wanted or 1))


def micro_f1(counts: Floats) -> Floats:
    """The `Statistic` for rows of `selection_counts`."""
    return 2 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1e-12)


def mean(values: Floats) -> Floats:
    """The `Statistic` for one value a row, such as average precision."""
    return values[..., 0]


def best_threshold(scores: ArrayLike, labels: ArrayLike) -> float:
    """The score from which to select, with ``>=``, for the best F1 on these rows."""
    values, wanted = np.asarray(scores, dtype=float), np.asarray(labels, dtype=bool)
    order = np.argsort(-values)
    values, right = values[order], np.cumsum(wanted[order])
    last_of_value = np.flatnonzero(np.append(values[1:] != values[:-1], True))
    f1 = right[last_of_value] / (last_of_value + 1 + wanted.sum())
    return float(values[last_of_value[np.argmax(f1)]])


def bootstrap_interval(rows: ArrayLike, statistic: Statistic = mean, seed: int = 0) -> tuple[float, float]:
    """The 95% interval of a figure, from drawing the rows again with replacement."""
    from scipy.stats import bootstrap

    table = _table(rows)
    if len(table) < 2:
        return (only := float(statistic(table[0]))), only
    low, high = bootstrap(
        (np.arange(len(table)),),
        lambda drawn, axis: statistic(table[drawn.astype(int)].mean(axis=-2)),
        method="percentile",
        **_resampling(seed),
    ).confidence_interval
    return float(low), float(high)


def paired_test(ours: ArrayLike, theirs: ArrayLike, statistic: Statistic = mean, seed: int = 0) -> float:
    """The two-sided p-value of a randomisation test, which swaps the two systems' results row by row."""
    from scipy.stats import permutation_test

    both = np.vstack([_table(ours), _table(theirs)])
    if len(both) < 4:
        return 1.0

    def gap(first: Floats, second: Floats, axis: int) -> Floats:
        one, other = (statistic(both[rows.astype(int)].mean(axis=-2)) for rows in (first, second))
        return np.abs(one - other).round(12)  # Or rounding errors would decide ties.

    halves = np.split(np.arange(len(both)), 2)
    return float(
        permutation_test(halves, gap, permutation_type="samples", alternative="greater", **_resampling(seed)).pvalue
    )


def group_folds(groups: Sequence[Hashable], folds: int, seed: int = 0) -> NDArray[np.int64]:
    """A fold number for each row. A group stays in one fold, and the folds have about equally many groups."""
    from sklearn.model_selection import GroupKFold

    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    fold_of = np.zeros(len(groups), dtype=np.int64)
    if len(numbers) > 1:
        splitter = GroupKFold(min(folds, len(numbers)), shuffle=True, random_state=seed)
        for fold, (_, held_out) in enumerate(splitter.split(fold_of, groups=[numbers[group] for group in groups])):
            fold_of[held_out] = fold
    return fold_of


def _table(rows: ArrayLike) -> Floats:
    table = np.asarray(rows, dtype=float)
    return table.reshape(len(table), -1)


def _resampling(seed: int) -> dict[str, Any]:
    return {"n_resamples": RESAMPLES, "vectorized": True, "batch": 500, "rng": seed}
