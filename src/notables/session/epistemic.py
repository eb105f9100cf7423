"""Probabilistic dynamic epistemic logic for one agent: models, events and the product update. Nothing about text."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import compress, product
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

S = TypeVar("S", bound=Hashable)
E = TypeVar("E", bound=Hashable)
Probabilities = NDArray[np.float64]


@dataclass(frozen=True)
class EventModel(Generic[E]):
    """What may have happened.

    ``occurrence[s, e]`` is the paper's PRE(s, e), the probability of event e in state s. ``observation[e, f]`` is the
    probability that the agent gives to event f when e is what happened.
    """

    events: Sequence[E]
    occurrence: Probabilities
    observation: Probabilities

    def __post_init__(self) -> None:
        _check("occurrence", self.occurrence, len(self.occurrence), len(self.events))
        _check("observation", self.observation, len(self.events), len(self.events))


@dataclass(frozen=True)
class EpistemicModel(Generic[S]):
    """``belief[s, t]`` is the probability that the agent gives to state t when s is the actual one."""

    states: Sequence[S]
    belief: Probabilities

    def __post_init__(self) -> None:
        _check("belief", self.belief, len(self.states), len(self.states))

    @classmethod
    def from_prior(cls, states: Sequence[S], prior: Sequence[float] | Probabilities) -> "EpistemicModel[S]":
        """An agent who cannot tell the states apart, and so believes the same in each."""
        return cls(states, np.tile(np.asarray(prior, dtype=float), (len(states), 1)))

    def probability(self, holds: Callable[[S], bool], at: S) -> float:
        """The agent's probability, in the state ``at``, that a proposition holds."""
        return float(self.belief[self.states.index(at)] @ [holds(state) for state in self.states])

    def posterior(self, happening: EventModel[E], at: S, happened: E) -> Probabilities:
        """The agent's probability of each state (a row) with each event (a column), after an event in the state ``at``.

        It is prior times occurrence times observation, normalised; or all 0, where the agent observes what it held
        impossible.
        """
        if len(happening.occurrence) != len(self.states):
            raise ValueError("occurrence needs a row for each state")
        prior, observed = self.belief[self.states.index(at)], happening.observation[happening.events.index(happened)]
        joint = prior[:, None] * happening.occurrence * observed
        return unit_rows(joint.ravel()).reshape(joint.shape)

    def update(self, happening: EventModel[E]) -> "EpistemicModel[tuple[S, E]]":
        """The product update. Its states are the pairs of a state and an event that can occur in it."""
        possible = happening.occurrence > 0
        pairs = list(compress(product(self.states, happening.events), possible.flat))
        return EpistemicModel(pairs, np.array([self.posterior(happening, *pair)[possible] for pair in pairs]))


def unit_rows(weights: Probabilities) -> Probabilities:
    """Each row scaled to a sum of 1, unless it is all 0."""
    totals = weights.sum(axis=-1, keepdims=True)
    return np.asarray(weights / np.where(totals > 0, totals, 1))


def _check(name: str, table: Probabilities, rows: int, columns: int) -> None:
    if table.shape != (rows, columns):
        raise ValueError(f"{name} must be {rows} by {columns}, not {table.shape}")
    totals = table.sum(axis=1)
    if (table < 0).any() or not ((abs(totals - 1) < 1e-9) | (totals == 0)).all():
        raise ValueError(f"each row of {name} must be a probability distribution, or all 0")
