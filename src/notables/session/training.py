"""Learning the default method's weights from judged sessions, and cross-validating them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from notables.errors import ModelError
from notables.learn.statistics import group_folds
from notables.report import Report
from notables.session.index import Index, Scores
from notables.session.judgments import Judgments
from notables.session.learnt import Aliases, Learnt, features
from notables.session.live import Session
from notables.session.other_names import OtherNames
from notables.session.records import History, Hit, Run, Task, Turn
from notables.session.terms import mixed
from notables.session.weights import START, Model, Weights
from notables.store import Graph

POOL = 50
"""Training orders each session's top documents, since those are what a searcher sees."""
PULL_OF_TERMS, PULL_OF_DOCUMENTS = 0.02, 0.001
LEAST = {"current query": 0.25, "added terms": 0.5, "query": 0.05, "feedback": 0.0, "title": 0.0}
"""Judgments of whole topics would otherwise teach it to ignore what was just typed."""


class Example(NamedTuple):
    """Evidence about the pooled documents of one session, by name, and their grades."""

    columns: dict[str, Scores]
    grades: Scores


def train_weights(
    histories: Sequence[History],
    index: Index,
    judgments: Judgments,
    graph: Graph = None,
    report: Report | None = None,
) -> Model:
    """Weights for each task, learnt from only what that task may see."""
    aliases, model = None if graph is None else OtherNames(graph), {}
    for task in Task:
        judged = [(h.visible(task), judgments.grades[h.id]) for h in histories if h.id in judgments.grades]
        model[task] = _train(judged, index, aliases)
        (report or Report()).count("sets of weights learnt")
    return model


def cross_validate(
    histories: Sequence[History],
    index: Index,
    judgments: Judgments,
    folds: int = 5,
    graph: Graph = None,
    report: Report | None = None,
    *,
    seed: int = 0,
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
            session = Session(index, task=task, model=model, graph=graph)
            for n in np.flatnonzero(fold_of == fold):
                rankings[task][histories[n].id] = session.replay(histories[n]).rank(1000)
    return [Run(f"learnt.{task}", rankings[task]) for task in Task]


def _train(
    judged: Sequence[tuple[Sequence[Turn], Mapping[str, int]]], index: Index, aliases: Aliases | None
) -> Weights:
    """First the mixture of terms, then the final score on top of that mixture."""
    ranker, examples = Learnt(index, START, aliases), []
    for turns, grades in judged:
        sources = ranker.sources(turns)
        pool = index.search(mixed((START.terms[name], terms) for name, terms in sources.items()), POOL)
        columns = {name: index.whole.likelihood(terms)[0] for name, terms in sources.items()}
        examples.append(_example(columns, pool, grades, index))
    terms = _fit(examples, START.terms, dict.fromkeys(START.terms, 0.0) | LEAST, PULL_OF_TERMS)
    ranker, examples = Learnt(index, START._replace(terms=terms), aliases), []
    for turns, grades in judged:
        columns, rows = features(turns, ranker.states(turns), index)
        pool = index.best(columns["query"] + columns["feedback"] + columns["shown"], rows, POOL)
        examples.append(_example(columns, pool, grades, index))
    return Weights(terms, _fit(examples, START.documents, LEAST, PULL_OF_DOCUMENTS))


def _example(columns: Mapping[str, Scores], pool: Sequence[Hit], grades: Mapping[str, int], index: Index) -> Example:
    rows = index.rows(hit.id for hit in pool)
    pooled = {name: column[rows] for name, column in columns.items()}
    return Example(pooled, np.array([grades.get(hit.id, 0) for hit in pool], dtype=float))


def _fit(
    examples: Sequence[Example], start: Mapping[str, float], least: Mapping[str, float], pull: float
) -> dict[str, float]:
    """Logistic loss on pairs, weighted by their gap in grade. Sessions count alike; weights are pulled to ``start``.

    scikit-learn's models take neither bounds nor a starting point to shrink toward.
    """
    differences, importances = [], []
    for columns, grades in examples:
        better, worse = np.nonzero(grades[:, None] > grades)
        if len(gaps := grades[better] - grades[worse]):
            table = np.column_stack([columns[name] for name in start])
            differences.append(table[better] - table[worse])
            importances.append(gaps / gaps.sum())
    if not differences:
        raise ModelError("no session finds documents of different grades; are the judgments for this collection?")
    pairs, importance = np.concatenate(differences), np.concatenate(importances) / len(importances)
    centre = np.array(list(start.values()))

    def loss(weights: Scores) -> tuple[float, Scores]:
        margins, away = pairs @ weights, weights - centre
        value = importance @ np.logaddexp(0, -margins) + pull * away @ away
        return value, 2 * pull * away - (importance * expit(-margins)) @ pairs

    found = minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=[(least.get(name), None) for name in start])
    return {name: round(float(weight), 3) for name, weight in zip(start, found.x, strict=True)}
