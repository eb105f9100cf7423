import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from notables.learn import statistics

ROWS = st.lists(st.tuples(st.integers(0, 5), st.booleans()), min_size=1, max_size=30)


def test_average_precision_breaks_ties_by_the_order_given():
    assert statistics.average_precision([3, 1, 1], [True, False, True]) == pytest.approx((1 + 2 / 3) / 2)
    assert statistics.average_precision([3, 1, 1], [True, True, False]) == 1
    assert statistics.average_precision([3, 1], [False, False]) == 0


def test_selection():
    counts = statistics.selection_counts([1, 1, 0, 0, 0], [1, 0, 1, 1, 1])
    assert statistics.selection(*counts) == pytest.approx((1 / 2, 1 / 4, 1 / 3))
    assert statistics.selection(0, 0, 0) == (0, 0, 0)


@given(ROWS)
def test_no_threshold_beats_the_best(rows):
    scores, labels = map(np.array, zip(*rows, strict=True))

    def f1(threshold):
        return statistics.selection(*statistics.selection_counts(scores >= threshold, labels)).f1

    assert f1(statistics.best_threshold(scores, labels)) == pytest.approx(max(map(f1, range(6))))


def test_the_interval_is_that_of_the_normal_approximation():
    values = np.random.default_rng(1).normal(5, 2, 400)
    margin = 1.96 * values.std() / 20
    expected = values.mean() - margin, values.mean() + margin
    assert statistics.bootstrap_interval(values) == pytest.approx(expected, abs=0.02)


def test_the_paired_test_gives_the_exact_chance_of_five_wins_in_five():
    assert statistics.paired_test([2, 3, 4, 5, 6], [1, 2, 3, 4, 5]) == pytest.approx(2 / 32, abs=0.01)
    assert statistics.paired_test([1, 2], [1, 2]) == 1
    assert statistics.paired_test([[5, 5, 5]] * 12, [[2, 5, 5]] * 12, statistics.micro_f1) < 0.01


@given(st.lists(st.integers(0, 9), min_size=1), st.integers(2, 5))
def test_a_group_stays_in_one_fold_and_no_fold_is_needlessly_empty(groups, count):
    folds = statistics.group_folds(groups, count)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds)) == min(count, len(set(groups)))
