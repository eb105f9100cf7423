"""Learning the two passes of trees."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notables.errors import ModelError
from notables.learn.boosting import fit_forest
from notables.learn.forest import Forest
from notables.people.finding.decision import HOPELESS
from notables.people.finding.features import Features
from notables.people.finding.hashing import Floats

_SETTINGS = {"min_data_in_leaf": 30, "lambda_l2": 10, "feature_fraction": 0.5, "max_bin": 63, "max_depth": 6}


class Example(NamedTuple):
    """A text's groups with their labels. A weight of 0 leaves a group out."""

    features: Features
    labels: Floats
    weights: Floats


def learn_passes(examples: Sequence[Example]) -> tuple[Forest, Forest]:
    """The first pass is small, since it sees every candidate and its own training errors teach the second."""
    labels = np.concatenate([example.labels for example in examples])
    weights = np.concatenate([example.weights for example in examples])
    own = np.vstack([example.features.own for example in examples])
    first = _fit(own, labels, weights, 50, learning_rate=0.25, num_leaves=20)
    odds = first.predict(own)
    each = np.split(odds, np.cumsum([len(example.labels) for example in examples])[:-1])
    rows = np.vstack([example.features.with_relatives(part) for example, part in zip(examples, each, strict=True)])
    hopeful = weights * (odds > HOPELESS)
    if labels[hopeful > 0].all():  # The first pass left nothing to refuse.
        hopeful = weights
    return first, _fit(rows, labels, hopeful, 130, learning_rate=0.09, num_leaves=32)


def _fit(rows: Floats, labels: Floats, weights: Floats, trees: int, **settings: float) -> Forest:
    used = weights > 0
    if not labels[used].any() or labels[used].all():
        raise ModelError("the articles hold no labelled person, or nothing else; give more articles or labels")
    return fit_forest(rows[used], labels[used], weights=weights[used], trees=trees, **_SETTINGS, **settings)
