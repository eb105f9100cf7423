"""Training a ranker: fitting it, then tuning its calibration and threshold on topics that the fit did not see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from notables.errors import ModelError
from notables.features.groups import checked
from notables.features.queries import read_queries
from notables.features.values import Aggregate, Level, Recipe
from notables.files import Source
from notables.learn.boosting import calibrate
from notables.learn.statistics import Floats, best_threshold, group_folds, selection, selection_counts
from notables.ranking import filters
from notables.ranking.corpus import LabelledTopic, build_corpus
from notables.ranking.examples import Examples, describe_corpus
from notables.ranking.learners import learn
from notables.ranking.methods import DEFAULT_GROUPS, RankerKind
from notables.ranking.ranker import Ranker
from notables.report import Report
from notables.store import Graph, open_store

MIN_GROUPS = 3
_TUNING_FOLDS = 3


def train(
    manifest: Source,
    *,
    method: RankerKind | str = RankerKind.BLEND,
    graph: Graph = None,
    groups: Iterable[str] | None = None,
    level: Level | str | None = None,
    aggregate: Aggregate | str = Aggregate.MEAN,
    queries: Source | None = None,
    pipeline: str | None = None,
    finder: str | Path | None = None,
    paper: bool = False,
    seed: int = 0,
    workers: int | None = None,
    report: Report | None = None,
) -> Ranker:
    """Learn from a manifest's topics, with the knowledge of ``graph``. `Ranker.save` makes a file for ``--model``.

    The paper's method and the baseline tune their threshold on the development set and leave the test set alone. The
    others learn from all topics, and are tuned by cross-validation.
    Raises `InputError` for a bad manifest, and `ModelError` if too few topics pass the filters.
    """
    method = RankerKind(method)
    recipe = recipe_for(method, groups, level, aggregate, queries, pipeline)
    with open_store(graph, write=True) as store:
        corpus = usable(
            build_corpus(manifest, graph=store, seed=seed, finder=finder, paper=paper, workers=workers, report=report)
        )
        examples = Examples.of(corpus, describe_corpus(store, corpus, recipe, report), recipe)
    return (
        fit_on_split(method, examples)
        if method in (RankerKind.PAPER, RankerKind.FREQUENCY)
        else fit(method, examples, seed)
    )


def recipe_for(
    method: RankerKind,
    groups: Iterable[str] | None = None,
    level: Level | str | None = None,
    aggregate: Aggregate | str = Aggregate.MEAN,
    queries: Source | None = None,
    pipeline: str | None = None,
) -> Recipe:
    """The method's own features, but for what is given."""
    if method == RankerKind.FREQUENCY:
        return Recipe(())
    level = Level(level or (Level.MENTION if method == RankerKind.PAPER else Level.SET))
    own = read_queries(queries) if queries else {}
    return Recipe(checked(groups or DEFAULT_GROUPS[method]), level, Aggregate(aggregate), own, pipeline)


def usable(corpus: Sequence[LabelledTopic]) -> list[LabelledTopic]:
    """The topics that share enough people with their timeline to learn from, or an error that says what is lacking."""
    labels = {label for item in corpus for label in item.labels}
    if len(labels) < 2:
        lack = "every person is" if True in labels else "no person of any article is"
        raise ModelError(f"the corpus has one class: {lack} on a timeline")
    if (groups := len({item.group for item in corpus if not item.dropped_by})) < MIN_GROUPS:
        raise ModelError(
            f"too few topics: {groups} groups of topics pass the filters, and {MIN_GROUPS} are needed; "
            "`notables corpus` says why each pair was dropped"
        )
    return [item for item in corpus if item.overlap.shared >= filters.MIN_PEOPLE]


def fit(method: RankerKind, examples: Examples, seed: int = 0) -> Ranker:
    """Learn from all the examples, and tune on the scores that each gets from a model that did not see it."""
    scores: list[Floats] = []
    corpus: list[LabelledTopic] = []
    for training, held_out in folds_of(examples, _TUNING_FOLDS, seed):
        scores += raw_scores(learn(method, training), held_out.kept())
        corpus += held_out.kept().corpus
    return _tuned(learn(method, examples), scores, corpus)


def fit_on_split(method: RankerKind, examples: Examples) -> Ranker:
    """Learn from the training set and tune on the development set, as the paper does."""
    apart = {item.group for item in examples.corpus if item.part in (filters.DEVELOPMENT, filters.TEST)}
    ranker = learn(method, examples.take(n for n, item in enumerate(examples.corpus) if item.group not in apart))
    development = part_of(examples, filters.DEVELOPMENT)
    return _tuned(ranker, raw_scores(ranker, development), development.corpus)


def part_of(examples: Examples, part: str) -> Examples:
    return examples.take(number for number, item in enumerate(examples.corpus) if item.part == part)


def folds_of(examples: Examples, count: int, seed: int) -> Iterator[tuple[Examples, Examples]]:
    """What to learn from and what to score, for each fold. Every fold has a kept topic, and no group is split."""
    fold_of: dict[str, int] = {}
    for topics in examples.kept().corpus, examples.corpus:
        groups = [item.group for item in topics if item.group not in fold_of]
        fold_of.update(zip(groups, group_folds(groups, count, seed).tolist(), strict=True))
        count = len(set(fold_of.values()))
    folds = np.array([fold_of[item.group] for item in examples.corpus])
    for fold in range(count):
        yield examples.take(np.flatnonzero(folds != fold)), examples.take(np.flatnonzero(folds == fold))


def raw_scores(ranker: Ranker, examples: Examples) -> list[Floats]:
    return [ranker.raw_scores(item.topic, found) for item, found in zip(examples.corpus, examples.vectors, strict=True)]


def _tuned(ranker: Ranker, scores: Sequence[Floats], corpus: Sequence[LabelledTopic]) -> Ranker:
    raw, labels = np.concatenate(scores), [label for item in corpus for label in item.labels]
    if ranker.method in (RankerKind.FREQUENCY, RankerKind.PAPER):
        return replace(ranker, threshold=best_threshold(ranker.calibrated(raw), labels))
    # For true probabilities the best threshold is half the best F1, which is steadier than the peak's own place.
    best = selection(*selection_counts(raw >= best_threshold(raw, labels), labels)).f1
    return replace(ranker, calibration=calibrate(raw, labels), threshold=best / 2)
