import numpy as np
from pytest import approx

from notables.session import Document, Session
from notables.session.beliefs import Beliefs, Vocabulary, ks_distances
from notables.session.pdel import MAX_RESULT_LISTS, MAX_SEEDS

NARRATIVE = "Which prey does the big cat hunt? Find the price of a U.S. Import sports car and its engine."


def probabilities(session):
    return {state.label: state.probability for state in session.states()[1:]}


def test_ks_distance_is_the_widest_gap_between_running_sums():
    rows = np.array([[0.5, 0.5, 0], [0.2, 0.2, 0.6]])
    assert ks_distances(rows, rows) == approx(np.array([[0, 0.6], [0.6, 0]]))


def test_terms_run_from_common_to_rare_and_mix_with_the_background():
    vocabulary = Vocabulary("cab", {"a": 1, "b": 8, "c": 1}.get)
    assert vocabulary.terms == ["b", "a", "c"]
    assert vocabulary.distribution({"a": 2, "other": 9}) == approx([0.24, 0.73, 0.03])
    assert vocabulary.distribution({"other": 1}) == approx([0.8, 0.1, 0.1])


def test_weights_are_inverse_to_distance_from_the_background():
    beliefs = Beliefs.uniform(["near", "far"], np.array([[0.6, 0.4], [0.2, 0.8]]), np.array([0.5, 0.5]))
    assert beliefs.weights() == approx([1.5, 0.5])


def test_an_update_worked_by_hand():
    beliefs = Beliefs.uniform(["a", "b"], np.array([[0.9, 0.1], [0.1, 0.9]]), np.array([0.5, 0.5]))
    # The senses become 0.9 and 0.5, where noise gives 0.7 and 0.3: both nearer to "a" by 0.2, neither to "b".
    after = beliefs.after(np.array([0.9, 0.1]))
    assert (after.labels, after.probabilities.tolist()) == (["a"], [approx(1)])
    assert after.distributions == approx(np.array([[0.8, 0.2]]))
    assert beliefs.after(np.array([0.5, 0.5])) is beliefs


def test_the_prior_has_a_state_a_sentence(index):
    query, cat, car = Session(index, "pdel", "RL1", narrative=NARRATIVE).query("jaguar").states()
    assert (query.weight, query.terms) == (2, {"jaguar": 1})
    assert (cat.probability, car.probability, cat.weight + car.weight) == (0.5, 0.5, approx(2))
    assert len(cat.terms) == len(car.terms) == 5
    assert "prey" in cat.terms.keys() - car.terms.keys() and "engine" in car.terms.keys() - cat.terms.keys()


def test_queries_move_belief_to_the_sentence_that_they_fit(index):
    for earlier, word in (("rainforest cat", "prey"), ("sports car", "price")):
        found = probabilities(Session(index, "pdel", "RL2", narrative=NARRATIVE).query(earlier).query(earlier))
        assert word in max(found, key=found.get)


def test_a_result_list_adds_a_state_with_words_of_its_own(index):
    session = Session(index, "pdel", "RL3", narrative=NARRATIVE).query("jaguar").show([Document("x", "Leaping mascot")])
    *_, added = states = session.states()
    assert (len(states), added.label, added.probability) == (4, "results: jaguar", approx(1 / 3))
    assert {"leaping", "mascot"} <= added.terms.keys()


def test_a_click_updates_as_a_query_does(index):
    def after(click):
        session = Session(index, "pdel", narrative=NARRATIVE).query("jaguar").show(["cat2", "car3"])
        return session.click(click).expansion()

    assert after("cat2").get("prey", 0) > after("car3").get("prey", 0)
    assert after("car3").get("car", 0) > after("cat2").get("car", 0)


def test_without_a_narrative_the_queries_seed_the_states(index):
    assert probabilities(Session(index, "pdel", "RL1").query("planet").query("jaguar")) == {"query: jaguar": 1}


def test_a_long_session_keeps_few_states(index):
    session = Session(index, "pdel")
    for number in range(200):
        session.query(f"jaguar {index.spellings[number % 100]}").show(index.ids[number % 9 :][:3]).click(1)
    found = [state.probability for state in session.states()[1:]]
    assert 1 <= len(found) <= MAX_SEEDS + MAX_RESULT_LISTS
    assert sum(found) == approx(1)
