"""Probabilistic dynamic epistemic logic for one agent: models, events and the product update. Nothing about text."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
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

    def update(self, happening: EventModel[E]) -> "EpistemicModel[tuple[S, E]]":
        """The product update: prior times occurrence times observation, normalised.

        The new states are the pairs of a state and an event that can occur in it. Where the agent observes what it
        held impossible, it has no beliefs left, and the row is 0.
        """
        if len(happening.occurrence) != len(self.states):
            raise ValueError("occurrence needs a row for each state")
        s, e = np.nonzero(happening.occurrence)
        product = self.belief[np.ix_(s, s)] * happening.occurrence[s, e] * happening.observation[np.ix_(e, e)]
        pairs = [
            (self.states[state], happening.events[event]) for state, event in zip(s.tolist(), e.tolist(), strict=True)
        ]
        return EpistemicModel(pairs, unit_rows(product))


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
