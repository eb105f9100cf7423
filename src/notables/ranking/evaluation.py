"""The paper's Table 4 for our rankers, with cross-validation, intervals, a paired test and an ablation."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from notables.features.groups import GROUPS, USERS_GROUP, Description
from notables.features.values import Aggregate, Level, Recipe
from notables.files import Source
from notables.ranking import filters
from notables.ranking.corpus import LabelledTopic, build_corpus
from notables.ranking.examples import Examples, describe_corpus
from notables.ranking.learners import learn
from notables.ranking.methods import RankerKind
from notables.ranking.ranker import Ranker
from notables.ranking.results import Result, Scored, compare
from notables.ranking.training import fit, fit_on_split, folds_of, raw_scores, recipe_for, usable
from notables.report import Report
from notables.store import Graph, open_store

FOLDS = 5
_PARTS = {"DV": filters.DEVELOPMENT, "TE": filters.TEST}


class Evaluation(NamedTuple):
    """``table`` compares each method with the baseline, and ``ablation`` one method with itself, a group changed."""

    table: list[Result]
    ablation: list[Result]


def evaluate(
    manifest: Source,
    *,
    methods: Iterable[RankerKind | str] = tuple(RankerKind),
    ablate: RankerKind | str | None = RankerKind.BLEND,
    graph: Graph = None,
    labels: Source | None = None,
    groups: Iterable[str] | None = None,
    level: Level | str | None = None,
    aggregate: Aggregate | str = Aggregate.MEAN,
    queries: Source | None = None,
    pipeline: str | None = None,
    finder: str | Path | None = None,
    paper: bool = False,
    folds: int = FOLDS,
    seed: int = 0,
    workers: int | None = None,
    report: Report | None = None,
) -> Evaluation:
    """Train and score each method on the pairs that pass the filters, all on the very same name sets.

    The sets are the paper's DV and TE, and CV, in which each topic is scored by a model trained and tuned without its
    group. "-fp" has false persons removed, so it holds only the topics judged in the folder ``labels``.
    Raises `InputError` for a bad manifest, and `ModelError` if too few topics pass the filters.
    """
    report, groups = report or Report(), groups and tuple(groups)
    compared = list(dict.fromkeys([RankerKind.FREQUENCY, *map(RankerKind, methods)]))
    ablated = None if ablate in (None, RankerKind.FREQUENCY) else RankerKind(str(ablate))
    recipes = {
        method: recipe_for(method, groups, level, aggregate, queries, pipeline)
        for method in (*compared, *filter(None, [ablated]))
    }
    needed = {group for recipe in recipes.values() for group in recipe.groups}
    own_queries = next((recipe.queries for recipe in recipes.values() if recipe.queries), {})
    everything = Recipe(GROUPS if ablated and not groups else tuple(needed), queries=own_queries, pipeline=pipeline)
    with open_store(graph, write=True) as store:
        corpus = usable(
            build_corpus(
                manifest,
                graph=store,
                labels=labels,
                seed=seed,
                finder=finder,
                paper=paper,
                workers=workers,
                report=report,
            )
        )
        descriptions = describe_corpus(store, corpus, everything, report)
    scored = {}
    for method in compared:
        scored[method] = _score_sets(method, Examples.of(corpus, descriptions, recipes[method]), folds, seed)
        report.count("methods evaluated")
    table = [
        compare(name, method, scored[method][name], scored[RankerKind.FREQUENCY][name])
        for name in scored[RankerKind.FREQUENCY]
        for method in compared
    ]
    if ablated is None:
        return Evaluation(table, [])
    changes = _ablation(ablated, corpus, descriptions, recipes[ablated], everything.groups, folds, seed, report)
    return Evaluation(table, list(changes))


def _score_sets(method: RankerKind, examples: Examples, folds: int, seed: int) -> dict[str, list[Scored]]:
    on_split = _scored(fit_on_split(method, examples), examples.kept())
    sets = {name: [item for item in on_split if item.topic.part == part] for name, part in _PARTS.items()}
    sets["CV"] = [
        item
        for training, held_out in folds_of(examples, folds, seed)
        for item in _scored(fit(method, training, seed), held_out.kept())
    ]
    found = {}
    for name, topics in sets.items():
        judged = [item for item in topics if item.topic.judgments is not None]
        found[f"{name}+fp"] = topics
        if len(judged) < len(topics):
            found[f"{name}+fp, judged"] = judged
        found[f"{name}-fp"] = [item.without_false_persons() for item in judged]
    return {name: topics for name, topics in found.items() if topics}


def _scored(ranker: Ranker, examples: Examples) -> list[Scored]:
    return [
        Scored(item, raw, ranker.calibrated(raw) >= ranker.threshold, np.array(item.labels))
        for item, raw in zip(examples.corpus, raw_scores(ranker, examples), strict=True)
    ]


def _ablation(
    method: RankerKind,
    corpus: Sequence[LabelledTopic],
    descriptions: Sequence[Description],
    recipe: Recipe,
    groups: Sequence[str],
    folds: int,
    seed: int,
    report: Report,
) -> Iterator[Result]:
    """Cross-validated MAP with each of the method's groups taken out, and each other group put in."""

    def scored(recipe: Recipe) -> list[Scored]:
        parts = folds_of(Examples.of(corpus, descriptions, recipe), folds, seed)
        found = [item for training, held_out in parts for item in _scored(learn(method, training), held_out.kept())]
        report.count("ablations run")
        return found

    changed = {
        f"{'without' if group in recipe.groups else 'with'} {group}": recipe._replace(
            groups=tuple({*recipe.groups} ^ {group})
        )
        for group in GROUPS
        if group in groups
    }
    if recipe.queries:
        changed[f"without {USERS_GROUP}"] = recipe._replace(queries={})
    whole = scored(recipe)
    yield compare("ablation", method, whole, whole, selection_too=False)
    for change, other in changed.items():
        if other.groups or other.queries:
            yield compare("ablation", f"{method} {change}", scored(other), whole, selection_too=False)
