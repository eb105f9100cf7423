import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from notables.session import EpistemicModel, EventModel

CERTAIN = np.eye(2)
PATIENT = EpistemicModel.from_prior(["ill", "well"], [0.01, 0.99])
TEST = np.array([[0.9, 0.1], [0.05, 0.95]])


def is_ill(state):
    return state[0] == "ill"


def test_a_certain_observation_is_bayes_rule():
    after = PATIENT.update(EventModel(["positive", "negative"], TEST, CERTAIN))
    assert after.probability(is_ill, at=("well", "positive")) == approx(0.009 / (0.009 + 0.0495))
    assert after.probability(is_ill, at=("ill", "negative")) == approx(0.001 / (0.001 + 0.9405))


def test_a_blurred_observation_moves_belief_less():
    after = PATIENT.update(EventModel(["positive", "negative"], TEST, np.array([[0.8, 0.2], [0.2, 0.8]])))
    ill, well = 0.01 * (0.9 * 0.8 + 0.1 * 0.2), 0.99 * (0.05 * 0.8 + 0.95 * 0.2)
    assert after.probability(is_ill, at=("ill", "positive")) == approx(ill / (ill + well))


def test_events_that_cannot_be_told_apart_teach_nothing():
    after = PATIENT.update(EventModel(["positive", "negative"], TEST, np.full((2, 2), 0.5)))
    assert after.probability(is_ill, at=("ill", "positive")) == approx(0.01)


def test_monty_hall():
    car = EpistemicModel.from_prior([1, 2, 3], [1 / 3] * 3)
    # The guest chose door 1. The host opens another, and never the car's.
    after = car.update(EventModel(["opens 2", "opens 3"], np.array([[0.5, 0.5], [0, 1], [1, 0]]), CERTAIN))
    assert after.states == [(1, "opens 2"), (1, "opens 3"), (2, "opens 3"), (3, "opens 2")]
    assert after.belief[1] == approx([0, 1 / 3, 2 / 3, 0])


def test_observing_what_was_held_impossible_leaves_no_belief():
    sure = EpistemicModel.from_prior(["heads", "tails"], [1, 0])
    assert sure.update(EventModel(["see heads", "see tails"], CERTAIN, CERTAIN)).belief.tolist() == [[1, 0], [0, 0]]


@pytest.mark.parametrize("prior", [[0.5, 0.6], [1.5, -0.5], [1.0], [float("nan"), 1]])
def test_a_prior_must_be_a_distribution_over_the_states(prior):
    with pytest.raises(ValueError, match="belief"):
        EpistemicModel.from_prior(["a", "b"], prior)


@given(st.lists(st.tuples(st.floats(0.01, 1), st.floats(0.01, 0.99)), min_size=1, max_size=6))
def test_any_certain_observation_is_bayes_rule(rows):
    prior, likelihood = np.transpose(rows)
    model = EpistemicModel.from_prior(range(len(rows)), prior / prior.sum())
    after = model.update(EventModel(["yes", "no"], np.column_stack([likelihood, 1 - likelihood]), CERTAIN))
    assert after.belief[0, ::2] == approx(prior * likelihood / (prior @ likelihood))
