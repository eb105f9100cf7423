"""Learning the weights of `notables.knowledge.linking` from the hidden links of Wikipedia's pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from benchmarks.linking_data import Example, right_entities
from notables.knowledge.linking.evidence import Evidence
from notables.knowledge.linking.topics import CONNECTED, look_up, options_of
from notables.names.parts import parse
from notables.records import Topic
from notables.store import Store

STRENGTH = 1.0
"""How strongly each weight is drawn to its prior, which is 0 unless `PRIORS` has another."""
PRIORS = {
    "name has another realm": -1.5,
    "life dates agree": 3.0,
    "life dates differ": -3.0,
    "name of the other sex": -3.0,
    "life is later than many years": -0.5,
}
FIXED = {
    "fame links": 1.0,
    "fame is not given": 1.0,
    "name of what may be no person": -0.5,
    CONNECTED: 1.5,
    "topic is the realm": 1.0,
    "topic is in the description": 0.5,
    "life is after the work": -0.8,
}
"""These weights are set and not learnt. The table of people has no links, ties or things, and nobody
without sitelinks, as a user's own list has; few of the pages are a country's history; and Wikipedia quotes modern
writers so often that it would teach a trust in the unborn that older books do not deserve."""
UNKNOWN_SHARE = 0.1
"""Linked people are better known than others, so each example also counts this much with its right answer taken out."""
UNLINKED_SHARE = 0.3
"""A full name that a page never links is mostly that of someone without a page, so it counts this much as such."""
SHORTENED_SHARE = 0.7
"""Few pages link a name that they never give in full, so people whom a page later calls by one word stand in for it."""


class Case(NamedTuple):
    """The evidence for each candidate, and the place of the right one, or None for someone else."""

    evidence: Sequence[Evidence]
    right: int | None
    weight: float


def cases(store: Store, examples: Sequence[Example]) -> Iterator[Case]:
    truth = right_entities(store, examples)
    topics = [example.topic for example in examples]
    never_linked = {id for example in examples for id in _never_linked(example)}
    for versions, weight in ((topics, 1.0), (list(map(_shortened, topics)), SHORTENED_SHARE)):
        known = look_up(store, versions, {})
        for id, (meanings, evidence, _) in (item for topic in versions for item in options_of(topic, known).items()):
            if id in never_linked and meanings:
                yield Case(evidence, None, weight * UNLINKED_SHARE)
            elif id in truth and meanings:
                right = next((n for n, meaning in enumerate(meanings) if meaning.entity in truth[id]), None)
                yield Case(evidence, right, weight)
                if right is not None and len(evidence) > 1:
                    yield Case([*evidence[:right], *evidence[right + 1 :]], None, weight * UNKNOWN_SHARE)


def _never_linked(example: Example) -> Iterator[str]:
    """The name sets with a name of several words, whose last word is in no title that the page links to."""
    for name_set in example.topic.name_sets:
        stems = parse(name_set.variants[0]).stems
        if len(stems) > 1 and not example.targets[name_set.id] and stems[-1] not in example.linked_words:
            yield name_set.id


def _shortened(topic: Topic) -> Topic:
    """The people who have a full name and a bare one, with only their first two bare mentions."""
    people = []
    for name_set in topic.name_sets:
        bare = [mention for mention in name_set.mentions if parse(mention.name).size < 2][:2]
        if bare and any(parse(name).size > 1 for name in name_set.variants):
            people.append(replace(name_set, variants=(bare[0].name,), mentions=tuple(bare)))
    return replace(topic, name_sets=tuple(people))


def fit(found: Iterable[Case]) -> dict[str, float]:
    """Conditional logistic regression, in which "someone else" is a row without evidence."""
    rows: list[Evidence] = []
    starts, answers, shares = [], [], []
    for evidence, right, weight in found:
        starts.append(len(rows))
        answers.append(len(rows) + (0 if right is None else 1 + right))
        shares.append(weight)
        rows += [{}, *evidence]
    names = sorted({name for row in rows for name in row} - FIXED.keys())
    column = {name: number for number, name in enumerate(names)}
    cells = [
        (float(value), n, column[name]) for n, row in enumerate(rows) for name, value in row.items() if name in column
    ]
    values, *places = zip(*cells, strict=True)
    matrix = csr_array((values, places), shape=(len(rows), len(names)))
    case = np.repeat(np.arange(len(starts)), np.diff([*starts, len(rows)]))
    prior, share = np.array([PRIORS.get(name, 0.0) for name in names]), np.array(shares)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        errors = np.exp(scores - totals[case]) * share[case]
        errors[answers] -= share
        away = weights - prior
        return share @ (totals - scores[answers]) + STRENGTH * away @ away / 2, matrix.T @ errors + STRENGTH * away

    learnt = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return dict(sorted({**{name: round(float(w), 3) for name, w in zip(names, learnt, strict=True)}, **FIXED}.items()))
