"""Fitting each kind of ranker to examples. Its calibration and threshold are tuned afterwards, on other topics."""

from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from notables.features.groups import KNOWLEDGE_GROUPS
from notables.learn.boosting import fit_forest
from notables.learn.statistics import Floats
from notables.ranking.examples import Examples
from notables.ranking.methods import RankerKind
from notables.ranking.ranker import Ranker, damped

_MIN_ROWS = 5
"""A word or type that fewer vectors have is not learnt."""
_MIN_ROWS_FOR_TREES = 100
_SVM_COST = 0.002
_LOGISTIC_COST = 0.001
# A feature's scale is how little its weight is held back. Most are standardised to 1.
_MAIN_COLUMNS = (
    *("spread.log_mentions", "spread.log_share", "spread.sentence_share"),
    *("knowledge.sitelinks", "known.of_topic", "known.fame_elsewhere"),
)
_MAIN_SCALE, _INDICATOR_SCALE, _TOPIC_SCALE = 4.0, 5.0, 10.0
_STEM_SCALES = {"sentences.stem=": 2.0, "sentences.passage=": 6.5}
_TREES = 200
_TREE_SETTINGS = {
    "learning_rate": 0.04,
    "num_leaves": 6,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "lambda_l2": 10,
    "max_bin": 31,
    "lambdarank_truncation_level": 30,
}

Mask = NDArray[np.bool_]


def learn(method: RankerKind, examples: Examples) -> Ranker:
    ranker = Ranker(method, examples.recipe)
    if method == RankerKind.FREQUENCY:
        return ranker
    if method == RankerKind.BLEND:
        return _blend(ranker, examples)
    if method == RankerKind.PAPER:
        return _svm(ranker, examples.kept())
    return _trees(ranker, examples.kept())


def _svm(ranker: Ranker, examples: Examples) -> Ranker:
    """The paper's LIBLINEAR. The sigmoid of its decision value is the pseudo-probability."""
    matrix = _damped(examples.matrix)
    used = matrix.getnnz(axis=0) > 0
    svm = LinearSVC(C=_SVM_COST, dual=False).fit(matrix[:, used], examples.labels)
    return replace(ranker, weights=_named(examples, used, svm.coef_[0]), bias=float(svm.intercept_[0]))


def _trees(ranker: Ranker, examples: Examples) -> Ranker:
    matrix = examples.matrix
    used = ~_open(examples) | (matrix.getnnz(axis=0) >= _MIN_ROWS_FOR_TREES)
    if not used.any():
        return ranker
    queries = None if ranker.method == RankerKind.LIGHTGBM else examples.sizes
    leaf = min(40, 1 + matrix.shape[0] // 20)
    forest = fit_forest(
        matrix[:, used], examples.labels, queries=queries, trees=_TREES, min_data_in_leaf=leaf, **_TREE_SETTINGS
    )
    return replace(ranker, forest=forest, forest_columns=list(compress(examples.columns, used)))


def _blend(ranker: Ranker, examples: Examples) -> Ranker:
    """Logistic regression on what the text says, and how its weights change once the knowledge is added.

    It compares people within a topic, so it also learns from pairs whose timeline is too long or short to keep.
    """
    of_knowledge = np.array([column.partition(".")[0] in KNOWLEDGE_GROUPS for column in examples.columns])
    weights = _logistic(examples, ~of_knowledge)
    informed = _logistic(examples, np.ones_like(of_knowledge)) if of_knowledge.any() else {}
    changes = {column: round(weight - weights.get(column, 0), 6) for column, weight in informed.items()}
    scores = _damped(examples.matrix) @ np.array([weights.get(column, 0.0) for column in examples.columns])
    return replace(ranker, weights=weights, knowledge=changes, bias=-float(scores.mean()))


def _logistic(examples: Examples, allowed: Mask) -> dict[str, float]:
    """With an intercept for each topic, which takes up how long its timeline happens to be and is then dropped."""
    matrix, sizes = _damped(examples.matrix), examples.sizes
    rows, counts, is_open = matrix.shape[0], matrix.getnnz(axis=0), _open(examples)
    means = np.asarray(matrix.mean(axis=0))[0]
    spreads = np.sqrt(np.maximum(0, np.asarray(matrix.power(2).mean(axis=0))[0] - means**2))
    used = allowed & (counts >= _MIN_ROWS) & (spreads > 1e-6)
    scales = np.where(np.isin(examples.columns, _MAIN_COLUMNS), _MAIN_SCALE, 1) / np.maximum(spreads, 1e-6)
    scales[is_open] = _INDICATOR_SCALE
    for prefix, scale in _STEM_SCALES.items():
        stems = np.char.startswith(np.array(examples.columns), prefix)
        scales[stems] = scale * (1 + np.log(rows / np.maximum(1, counts[stems])))
    owners = np.repeat(np.arange(len(sizes)), sizes)
    topics = csr_matrix((np.full(rows, _TOPIC_SCALE), (np.arange(rows), owners)))
    importance = sizes[owners] ** -0.5
    model = LogisticRegression(C=_LOGISTIC_COST, solver="newton-cg").fit(
        hstack([matrix[:, used].multiply(scales[used]), topics], format="csr"),
        examples.labels,
        importance / importance.mean(),
    )
    return _named(examples, used, model.coef_[0, : used.sum()] * scales[used])


def _damped(matrix: csr_matrix) -> csr_matrix:
    return csr_matrix((damped(matrix.data), matrix.indices, matrix.indptr), matrix.shape)


def _open(examples: Examples) -> Mask:
    return np.array(["=" in column for column in examples.columns], dtype=bool)


def _named(examples: Examples, used: Mask, weights: Floats) -> dict[str, float]:
    return dict(zip(compress(examples.columns, used), weights.round(6).tolist(), strict=True))
