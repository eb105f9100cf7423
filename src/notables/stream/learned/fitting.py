"""Training the default model from judged documents."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from notables.errors import ModelError
from notables.learn.boosting import fit_forest
from notables.learn.forest import Forest
from notables.learn.statistics import best_threshold, group_folds
from notables.stream.entities import Followed
from notables.stream.learned.arrays import Flags, Floats, Ints
from notables.stream.learned.evidence import Describer, Lessons
from notables.stream.learned.model import Model, Trees, as_rows, clues, shipped, shipped_vocabulary
from notables.stream.learned.profiles import Features
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.base import CENTRAL, RELEVANT, JudgedDocument, whole_score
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
_CENTRAL = {
    "trees": 320,
    "learning_rate": 0.045,
    "num_leaves": 5,
    "max_bin": 63,
    "feature_fraction": 0.15,
    "extra_trees": True,
}


_DIRECTIONS = {
    **dict.fromkeys(("mentions", "all_mentions", "mentions_per_word", "mentions_of_most", "rarest_word_count"), 1),
    **dict.fromkeys(("early_mentions", "all_early_mentions", "sentence_share", "opening", "acting", "last_share"), 1),
    **dict.fromkeys(("name_in_title", "name_in_lead", "name_in_document"), 1),
    **dict.fromkeys(("first_word", "first_of_any", "first_share", "first_sentence", "title_place"), -1),
    **dict.fromkeys(("names_before", "names", "length"), -1),
}
"""More and earlier mentions may only make an entity more central, and more other names only less."""
_NOT_FOR_TREES = ("person_trust", "calling")
_DOCUMENTS_AT_ONCE = 500


class RatedPairs(NamedTuple):
    """A row for each candidate pair. ``documents`` numbers the examples, and ``weights`` serve `Trees.meant`."""

    features: Features
    ratings: Ints
    documents: Ints
    groups: Ints
    weights: Floats

    def only(self, kept: Flags) -> Self:
        columns: list[Any] = [column[kept] for column in self[1:]]
        return type(self)({name: column[kept] for name, column in self.features.items()}, *columns)

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        offsets = np.cumsum([0, *(table.groups.max(initial=0) + 1 for table in tables)])
        apart = (
            table._replace(groups=table.groups + offset)[1:] for table, offset in zip(tables, offsets, strict=False)
        )
        features = {name: np.concatenate([table.features[name] for table in tables]) for name in tables[0].features}
        return cls(features, *map(np.concatenate, zip(*apart, strict=True)))


def tabulate(
    describer: Describer, examples: Sequence[JudgedDocument], lessons: Sequence[Lessons] = (), weight: float = 1
) -> RatedPairs:
    """``lessons`` has an item for each example, which must not have been learnt from that example."""
    tables, entities = [], describer.profiles.entities
    for start in range(0, len(examples), _DOCUMENTS_AT_ONCE):
        part = slice(start, start + _DOCUMENTS_AT_ONCE)
        if pairs := describer.pairs([example.document for example in examples[part]], lessons[part]):
            documents, named = start + pairs.document, [entities[number] for number in pairs.entity]
            rated = np.array([examples[d].ratings.get(e.id, UNJUDGED) for d, e in zip(documents, named, strict=True)])
            # A neutral document may or may not be speaking of the entity.
            weights = weight * np.select([rated == UNJUDGED, rated == NEUTRAL], [UNJUDGED_WEIGHT, 0], 1)
            table = RatedPairs(pairs.features, rated, documents, pairs.group, weights)
            tables.append(table.only(np.array([not entity.rival for entity in named])))
    if not any(len(table.ratings) for table in tables):
        raise ModelError("none of the entities is named in the judged documents")
    return RatedPairs.joined(tables)


def fit_trees(table: RatedPairs, links: Sequence[RatedPairs] = ()) -> Trees:
    """``links`` are tables whose ratings tell who is meant, but not who is central."""
    every = RatedPairs.joined([table, *links])
    contest = _fit_contest(every)
    every = every.only(every.weights > 0)
    meant = every.ratings >= RELEVANT
    true = table.only(table.ratings >= NEUTRAL)
    central = true.ratings >= CENTRAL
    names = [name for name in table.features if name not in _NOT_FOR_TREES]
    directions = [_DIRECTIONS.get(name, 0) for name in names]
    return Trees(
        names,
        _fit(as_rows(every.features, names), meant, weights=every.weights, min_data_in_leaf=_leaf(meant, 20), **_MEANT),
        _fit(
            as_rows(true.features, names),
            central,
            min_data_in_leaf=_leaf(central, 100),
            monotone_constraints=directions,
            **_CENTRAL,
        ),
        contest,
    )


def _fit_contest(table: RatedPairs) -> list[float]:
    """A logistic regression on the differences between a namesake that was meant and one that was not."""
    from sklearn.linear_model import LogisticRegression

    groups: dict[int, list[int]] = defaultdict(list)
    for row, number in enumerate(table.groups.tolist()):
        groups[number].append(row)
    right, wrong = table.ratings >= RELEVANT, table.ratings < NEUTRAL
    duels = [(won, lost) for group in groups.values() for won in group if right[won] for lost in group if wrong[lost]]
    if len(duels) < MIN_DUELS:
        return shipped().trees.contest
    winners, losers = clues(table.features)[np.array(duels).T]
    leads = np.concatenate([winners - losers, losers - winners])
    fitted = LogisticRegression(C=0.1, fit_intercept=False).fit(leads, np.arange(len(leads)) < len(duels))
    return list(fitted.coef_[0].tolist())


def _leaf(labels: Flags, most: int) -> int:
    return int(np.clip(len(labels) // 20, 3, most))


def _fit(rows: Floats, labels: Flags, **settings: Any) -> Forest:
    """Where all labels are equal there is nothing to learn, and a single leaf says so."""
    if labels.any() and not labels.all():
        return fit_forest(rows, labels, **settings)
    odds = np.log((labels.sum() + 0.5) / ((~labels).sum() + 0.5))
    return Forest(*(np.array([value]) for value in (0, -1, odds, 0, 0)))


def tune_threshold(table: RatedPairs, links: Sequence[RatedPairs] = ()) -> int:
    """The score above which F for central is best on held-out documents, with unjudged pairs as wrong."""
    folds, scores = group_folds(table.documents.tolist(), FOLDS), np.zeros(len(table.ratings))
    for fold in np.unique(folds):
        held_out = table.only(folds == fold)
        scores[folds == fold] = fit_trees(table.only(folds != fold), links).scores(held_out.features, held_out.groups)
    return whole_score(best_threshold(scores, table.ratings >= CENTRAL)) - 1


def remember(entities: Sequence[Followed], examples: Sequence[JudgedDocument], length: int) -> Lessons:
    return Lessons(Affixes.learn(entities, examples, length), Trigrams.learn(entities, examples))


def held_out_lessons(entities: Sequence[Followed], examples: Sequence[JudgedDocument], length: int) -> list[Lessons]:
    """For each example, the lessons of the other folds: any that knew the example would give its rating away."""
    folds = group_folds(range(len(examples)), FOLDS).tolist()
    others = ([example for example, own in zip(examples, folds, strict=True) if own != fold] for fold in range(FOLDS))
    lessons = [remember(entities, rest, length) for rest in others]
    return [lessons[fold] for fold in folds]


def learn(entities: Sequence[Followed], examples: Sequence[JudgedDocument], length: int) -> Model:
    """A user's own model, which also remembers the prefixes, suffixes and trigrams of the judged entities."""
    describer = Describer(entities, shipped_vocabulary())
    table = tabulate(describer, examples, held_out_lessons(entities, examples, length))
    central, others = (table.ratings >= CENTRAL).sum(), np.isin(table.ratings, (-1, NEUTRAL, RELEVANT)).sum()
    if min(central, others) < MIN_PAIRS:
        raise ModelError(
            f"too few judged pairs to learn from: {central} central and {others} others, where {MIN_PAIRS} of each are"
            " the least; the shipped model needs no training"
        )
    return Model(fit_trees(table), tune_threshold(table), lessons=remember(entities, examples, length))
