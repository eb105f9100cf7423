"""Measuring a ranking or a selection, and telling a real gain from luck."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], Floats]
"""Turns the mean row of a table, with a row for each topic or query, into a figure. It works on the last axis."""

RESAMPLES = 10_000
_CELLS_AT_ONCE = 1 << 20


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
    table, random = _table(rows), np.random.default_rng(seed)
    size = len(table)
    figures = [statistic(random.multinomial(size, [1 / size] * size, n) @ table / size) for n in _batches(size)]
    low, high = np.percentile(np.concatenate(figures), [2.5, 97.5])
    return float(low), float(high)


def paired_test(ours: ArrayLike, theirs: ArrayLike, statistic: Statistic = mean, seed: int = 0) -> float:
    """The two-sided p-value of a randomisation test, which swaps the two systems' results row by row."""
    first, second, random = _table(ours), _table(theirs), np.random.default_rng(seed)
    size, first_mean, second_mean = len(first), first.mean(axis=0), second.mean(axis=0)
    seen = abs(statistic(first_mean) - statistic(second_mean))
    as_large = 0
    for n in _batches(size):
        shift = random.integers(0, 2, (n, size)) @ (second - first) / size
        gaps = abs(statistic(first_mean + shift) - statistic(second_mean - shift))
        as_large += int((gaps >= seen - 1e-12).sum())
    return (as_large + 1) / (RESAMPLES + 1)


def group_folds(groups: Sequence[Hashable], folds: int, seed: int = 0) -> NDArray[np.int64]:
    """A fold number for each row. A group stays in one fold, and the folds are as even as that allows."""
    sizes = Counter(groups)
    distinct = list(sizes)
    shuffled = [distinct[i] for i in np.random.default_rng(seed).permutation(len(distinct))]
    filled, fold_of = [0] * folds, {}
    for group in sorted(shuffled, key=lambda group: -sizes[group]):
        fold_of[group] = fold = filled.index(min(filled))
        filled[fold] += sizes[group]
    return np.array([fold_of[group] for group in groups], dtype=np.int64)


def _table(rows: ArrayLike) -> Floats:
    table = np.asarray(rows, dtype=float)
    return table.reshape(len(table), -1)


def _batches(size: int) -> list[int]:
    step = max(1, _CELLS_AT_ONCE // size)
    return [min(step, RESAMPLES - start) for start in range(0, RESAMPLES, step)]
