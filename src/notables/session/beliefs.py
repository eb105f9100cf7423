"""The paper's epistemic states as term distributions, and how a query or a click updates them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from notables.session.epistemic import EpistemicModel, EventModel, Probabilities, unit_rows

BACKGROUND_SHARE = 0.3
"""The paper's lambda."""
EVIDENCE_SHARE = 0.5
"""How far an observation moves a distribution."""
LEAST_GAIN = 1e-9


class Vocabulary:
    """The terms of a session, from the commonest in the collection to the rarest.

    The Kolmogorov-Smirnov statistic needs an order, which the paper does not give.
    """

    def __init__(self, terms: Iterable[str], frequency: Callable[[str], int]) -> None:
        counts = {name: frequency(name) for name in terms}
        self.terms = sorted(counts, key=lambda name: (-counts[name], name))
        self._place = {name: place for place, name in enumerate(self.terms)}
        # Half an occurrence for what only a snippet has, so that no probability is 0.
        self.background = unit_rows(np.array([counts[name] or 0.5 for name in self.terms], dtype=float))

    def distribution(self, weights: Mapping[str, float]) -> Probabilities:
        """Restricted to this vocabulary and mixed with the background. With no known term it is the background."""
        own = np.zeros(len(self.terms))
        for name in weights.keys() & self._place.keys():
            own[self._place[name]] = weights[name]
        return unit_rows((1 - BACKGROUND_SHARE) * unit_rows(own) + BACKGROUND_SHARE * self.background)


def ks_distances(first: Probabilities, second: Probabilities) -> Probabilities:
    """The Kolmogorov-Smirnov distance between each row of ``first`` and each row of ``second``."""
    gaps = first.cumsum(axis=1)[:, None] - second.cumsum(axis=1)
    return np.asarray(np.abs(gaps, out=gaps).max(axis=2, initial=0))


def moved(distributions: Probabilities, evidence: Probabilities) -> Probabilities:
    return (1 - EVIDENCE_SHARE) * distributions + EVIDENCE_SHARE * evidence


def query_events(distributions: Probabilities, evidence: Probabilities, background: Probabilities) -> EventModel[int]:
    """Event e is the query meant in the sense of state e. One more event, never observed, is any other query."""
    size, senses = len(distributions), moved(distributions, evidence)
    # A sense can occur in a state if it is nearer to it than an uninformative query in that sense would be.
    gains = ks_distances(distributions, moved(distributions, background)) - ks_distances(distributions, senses)
    occurs = np.where(gains > LEAST_GAIN, gains, 0) / size
    # A sense is the likelier to be read into a query, the more it resembles the others.
    observed = unit_rows((1 - ks_distances(senses, senses)).sum(axis=0))
    occurrence = np.column_stack([occurs, 1 - occurs.sum(axis=1)])
    return EventModel(range(size + 1), occurrence, np.tile(np.append(observed, 0), (size + 1, 1)))


@dataclass(frozen=True)
class Beliefs:
    """Labelled states, each with a probability, a row of ``distributions``, and the row of ``seeds`` it began as."""

    labels: Sequence[str]
    probabilities: Probabilities
    distributions: Probabilities
    seeds: Probabilities
    background: Probabilities

    @classmethod
    def uniform(cls, labels: Sequence[str], distributions: Probabilities, background: Probabilities) -> Self:
        return cls(labels, np.full(len(labels), 1 / len(labels)), distributions, distributions, background)

    def after(self, evidence: Probabilities) -> "Beliefs":
        """The product update by a query's term distribution. One that fits no state changes nothing.

        The pairs (state, sense) that come from one state are merged again, so states never multiply. A state
        keeps half of its seed, or in a long session all states would become alike.
        """
        size = len(self.labels)
        events = query_events(self.distributions, evidence, self.background)
        # The agent can tell neither states nor senses apart, so it believes the same whichever are the actual ones.
        joint = EpistemicModel.from_prior(range(size), self.probabilities).posterior(events, 0, 0)[:, :size]
        if not len(kept := np.flatnonzero(joint.any(axis=1))):
            return self
        meant = unit_rows(joint[kept]) @ moved(self.distributions, evidence)
        labels = [self.labels[state] for state in kept.tolist()]
        seeds = self.seeds[kept]
        return Beliefs(labels, joint[kept].sum(axis=1), moved(seeds, meant), seeds, self.background)

    def weights(self) -> Probabilities:
        """Probability over distance from the background, scaled to a mean of 1."""
        distances = ks_distances(self.distributions, self.background[None])[:, 0]
        return len(self.labels) * unit_rows(self.probabilities / np.maximum(distances, LEAST_GAIN))
