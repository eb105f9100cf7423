"""Learning the default method's weights from judged sessions, and cross-validating them."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from notables.errors import ModelError
from notables.learn.statistics import group_folds
from notables.report import Report
from notables.session.encoder import Encoder
from notables.session.index import Index, Scores
from notables.session.judgments import Judgments
from notables.session.learnt import Learnt
from notables.session.live import Session
from notables.session.other_names import OtherNames
from notables.session.records import History, Hit, Run, Task
from notables.session.weights import Weights
from notables.store import Graph

POOL = 50
"""Training orders each session's top documents, since those are what a searcher sees."""
PULL = 0.05
"""How strongly the model is drawn toward ranking by text alone. Evidence is measured in its own spread."""
LEAST = {"text": 0.05, "title": 0.0}
"""No judgments may teach it to prefer documents that lack the query."""


def train_weights(
    histories: Sequence[History],
    index: Index,
    judgments: Judgments,
    graph: Graph = None,
    report: Report | None = None,
) -> Weights:
    """One set of weights for all tasks, learnt from the judged sessions. Raises `ModelError` if they teach nothing."""
    ranker = Learnt(index, {}, None if graph is None else OtherNames(graph))
    differences, importances = [], []
    for history in histories:
        if grades := judgments.grades.get(history.id):
            columns, rows = ranker.columns(history.turns, ranker.states(history.turns), index)
            pool = [hit.id for hit in index.best(columns["text"], rows, POOL)]
            table = np.column_stack([columns[name][index.rows(pool)] for name in Weights._fields])
            graded = np.array([grades.get(name, 0) for name in pool], dtype=float)
            better, worse = np.nonzero(graded[:, None] > graded)
            if len(gaps := graded[better] - graded[worse]):
                differences.append(table[better] - table[worse])
                importances.append(gaps / gaps.sum())
    if not differences:
        raise ModelError("no session finds documents of different grades; are the judgments for this collection?")
    (report or Report()).count("sets of weights learnt")
    return _fit(np.concatenate(differences), np.concatenate(importances) / len(importances))


def cross_validate(
    histories: Sequence[History],
    index: Index,
    judgments: Judgments,
    folds: int = 5,
    graph: Graph = None,
    report: Report | None = None,
    *,
    seed: int = 0,
    encoder: Encoder | None = None,
) -> list[Run]:
    """A run for each task, in which each session is ranked by weights learnt on other topics and subjects."""
    histories = [history for history in histories if history.id in judgments.grades]
    topics = [judgments.topics.get(history.id, history.id) for history in histories]
    subjects = {topic: history.subject for topic, history in zip(topics, histories, strict=True) if history.subject}
    fold_of = group_folds([subjects.get(topic, topic) for topic in topics], folds, seed)
    if not fold_of.any():
        raise ModelError("cross-validation needs judged sessions on two subjects or more; skip it with --folds 0")
    rankings: dict[Task, dict[str, list[Hit]]] = {task: {} for task in Task}
    for fold in np.unique(fold_of):
        model = train_weights([histories[n] for n in np.flatnonzero(fold_of != fold)], index, judgments, graph, report)
        for task in Task:
            session = Session(index, task=task, model=model, graph=graph, encoder=encoder)
            for n in np.flatnonzero(fold_of == fold):
                rankings[task][histories[n].id] = session.replay(histories[n]).rank(1000)
    return [Run(f"learnt{'+encoder' if encoder else ''}.{task}", rankings[task]) for task in Task]


def _fit(pairs: Scores, importance: Scores) -> Weights:
    """Logistic loss on ``pairs``, each a better document's evidence less a worse one's. scikit-learn has no bounds."""
    spread = np.sqrt(importance @ pairs**2)
    spread[spread == 0] = 1
    scaled, pull = pairs / spread, PULL * (np.array(Weights._fields) != "text")

    def loss(weights: Scores) -> tuple[float, Scores]:
        margins = scaled @ weights
        value = importance @ np.logaddexp(0, -margins) + pull @ weights**2
        return value, 2 * pull * weights - (importance * expit(-margins)) @ scaled

    bounds = [(LEAST.get(name, -np.inf) * size, np.inf) for name, size in zip(Weights._fields, spread, strict=True)]
    found = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", bounds=bounds)
    return Weights(*(round(float(weight), 3) for weight in found.x / spread))
