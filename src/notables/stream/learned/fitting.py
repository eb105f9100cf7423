"""Training the default model from judged documents."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.learn.boosting import fit_forest
from notables.learn.forest import Forest
from notables.learn.statistics import best_threshold, group_folds
from notables.stream.entities import Followed
from notables.stream.learned.evidence import Describer, Memory
from notables.stream.learned.model import Model, Rows, Trees, as_rows, clues, shipped, shipped_vocabulary
from notables.stream.learned.profile import Features
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.base import CENTRAL, RELEVANT, Example, whole_score
from notables.stream.methods.trigrams import Trigrams

FOLDS = 5
MIN_PAIRS = 20
"""Of each of the two classes, central and not."""
MIN_DUELS = 200
"""With fewer pairs of namesakes, the shipped weights for them are kept."""
UNJUDGED, NEUTRAL = -2, 0
UNJUDGED_WEIGHT = 0.15
"""An unjudged pair is taken as a false match, but weakly, since assessors pass over true mentions too."""

_MEANT = {"trees": 150, "learning_rate": 0.1, "num_leaves": 16, "max_bin": 63, "feature_fraction": 0.5}
_CENTRAL = {"trees": 250, "num_leaves": 4, "feature_fraction": 0.2}


class Table(NamedTuple):
    """A row for each candidate pair. ``documents`` numbers the examples, and ``weights`` serve `Trees.meant`."""

    features: list[str]
    rows: Rows
    ratings: NDArray[np.int64]
    documents: NDArray[np.int64]
    back: NDArray[np.int64]
    weights: NDArray[np.float64]

    def only(self, kept: NDArray[np.bool_]) -> Self:
        columns: list[Any] = [column[kept] for column in self[1:]]
        return type(self)(self.features, *columns)

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        return cls(tables[0].features, *map(np.concatenate, zip(*(table[1:] for table in tables), strict=True)))


def tabulate(
    describer: Describer, examples: Sequence[Example], memories: Sequence[Memory] = (), weight: float = 1
) -> Table:
    """``memories`` has one for each example, which must not have been learnt from that example."""
    described: list[Features] = []
    places = []
    for number, (document, ratings) in enumerate(examples):
        for pair in describer.pairs(document, memories[number] if memories else None):
            if not (entity := describer.profiles[pair.entity].entity).rival:
                described.append(pair.features)
                places.append((ratings.get(entity.id, UNJUDGED), number, pair.back))
    if not described:
        raise ModelError("none of the entities is named in the judged documents")
    rated, documents, back = np.array(places).T
    # A neutral document may or may not be speaking of the entity.
    weights = weight * np.select([rated == UNJUDGED, rated == NEUTRAL], [UNJUDGED_WEIGHT, 0], 1)
    return Table(features := list(described[0]), as_rows(described, features), rated, documents, back, weights)


def fit_trees(table: Table, links: Sequence[Table] = ()) -> Trees:
    """``links`` are tables whose ratings tell who is meant, but not who is central."""
    every = Table.joined([table, *links])
    contest = _fit_contest(every)
    every = every.only(every.weights > 0)
    meant = every.ratings >= RELEVANT
    true = table.only(table.ratings >= NEUTRAL)
    central = true.ratings >= CENTRAL
    return Trees(
        table.features,
        _fit(every.rows, meant, weights=every.weights, min_data_in_leaf=_leaf(meant, 20), **_MEANT),
        _fit(true.rows, central, min_data_in_leaf=_leaf(central, 100), **_CENTRAL),
        contest,
    )


def _fit_contest(table: Table) -> list[float]:
    """A logistic regression on the differences between a namesake that was meant and one that was not."""
    from sklearn.linear_model import LogisticRegression

    groups: dict[int, list[int]] = defaultdict(list)
    for row, back in enumerate(table.back.tolist()):
        groups[row - back].append(row)
    right, wrong = table.ratings >= RELEVANT, table.ratings < NEUTRAL
    duels = [(won, lost) for group in groups.values() for won in group if right[won] for lost in group if wrong[lost]]
    if len(duels) < MIN_DUELS:
        return shipped().trees.contest
    winners, losers = clues(table.rows, table.features)[np.array(duels).T]
    leads = np.concatenate([winners - losers, losers - winners])
    fitted = LogisticRegression(C=0.1, fit_intercept=False).fit(leads, np.arange(len(leads)) < len(duels))
    return list(fitted.coef_[0].tolist())


def _leaf(labels: NDArray[np.bool_], most: int) -> int:
    return int(np.clip(len(labels) // 20, 3, most))


def _fit(rows: Rows, labels: NDArray[np.bool_], **settings: Any) -> Forest:
    """Where all labels are equal there is nothing to learn, and a single leaf says so."""
    if labels.any() and not labels.all():
        return fit_forest(rows, labels, **settings)
    odds = np.log((labels.sum() + 0.5) / ((~labels).sum() + 0.5))
    return Forest(*(np.array([value]) for value in (0, -1, odds, 0, 0)))


def tune_threshold(table: Table, links: Sequence[Table] = ()) -> int:
    """The score above which F for central is best on held-out documents, with unjudged pairs as wrong."""
    folds, scores = group_folds(table.documents.tolist(), FOLDS), np.zeros(len(table.rows))
    for fold in np.unique(folds):
        held_out = table.only(folds == fold)
        scores[folds == fold] = fit_trees(table.only(folds != fold), links).scores(held_out.rows, held_out.back)
    return whole_score(best_threshold(scores, table.ratings >= CENTRAL)) - 1


def remember(entities: Sequence[Followed], examples: Sequence[Example], length: int) -> Memory:
    return Memory(Affixes.learn(entities, examples, length), Trigrams.learn(entities, examples))


def held_out_memories(entities: Sequence[Followed], examples: Sequence[Example], length: int) -> list[Memory]:
    """For each example, a memory of the other folds: one that knew the example would give its rating away."""
    folds = group_folds(range(len(examples)), FOLDS).tolist()
    others = ([example for example, own in zip(examples, folds, strict=True) if own != fold] for fold in range(FOLDS))
    memories = [remember(entities, rest, length) for rest in others]
    return [memories[fold] for fold in folds]


def learn(entities: Sequence[Followed], examples: Sequence[Example], length: int) -> Model:
    """A user's own model, which also remembers the prefixes, suffixes and trigrams of the judged entities."""
    describer = Describer(entities, shipped_vocabulary())
    table = tabulate(describer, examples, held_out_memories(entities, examples, length))
    central, others = (table.ratings >= CENTRAL).sum(), np.isin(table.ratings, (-1, NEUTRAL, RELEVANT)).sum()
    if min(central, others) < MIN_PAIRS:
        raise ModelError(
            f"too few judged pairs to learn from: {central} central and {others} others, where {MIN_PAIRS} of each are"
            " the least; the shipped model needs no training"
        )
    return Model(fit_trees(table), tune_threshold(table), memory=remember(entities, examples, length))
