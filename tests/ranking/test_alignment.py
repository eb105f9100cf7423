from dataclasses import replace

import pytest
from support.corpus import topic_of

from notables.ranking.alignment import align


def rules(article, people, timeline, listed):
    return [match and match.rule for match in align(topic_of(article, *people), topic_of(timeline, *listed))]


@pytest.mark.parametrize(
    ("ours", "theirs", "rule"),
    [
        ("Gerhard Schröder", "Gerhard Schroeder", "same name"),
        ("David William Cameron", "David Cameron", "shorter name"),
        ("Casimir I", "Casimir I the Restorer", "shorter name"),
        ("Cameron", "David Cameron", "single word"),
        ("David Cameron", "Cameron", "single word"),
        ("Justinian I", "Justinian", "single word"),
        ("Ivan IV", "Ivan the Terrible", "well-known name"),
        ("Kertanagara", "Kertanegara", "spelling"),
        ("Harunobu Arima", "Arima Harunobu", "spelling"),
        ("Louis XIV", "Louis XV", None),
        ("Frederick William II", "Frederick William III", None),
        ("Ada King", "Tom King", None),
        ("Jean-Jacques Rousseau", "Jean-Jacques Dessalines", None),
    ],
)
def test_names_are_aligned_in_both_directions(ours, theirs, rule):
    assert rules([f"In 1900 {ours} won."], [ours], [f"In 1901 {theirs} won."], [theirs]) == [rule]


def test_a_short_name_goes_to_one_person_of_its_time():
    article = ["In 1530 Thomas Cromwell rose.", "In 1650 Oliver Cromwell ruled."]
    people = ["Thomas Cromwell", "Oliver Cromwell"]
    assert rules(article, people, ["In 1653 Cromwell is protector."], ["Cromwell"]) == [None, "single word"]
    assert rules(article, people, ["In 1990 Cromwell wins a race."], ["Cromwell"]) == [None, None]


def test_kings_of_one_name_and_number_in_different_ages_differ():
    assert rules(
        ["In 1220 Frederick II ruled."], ["Frederick II"], ["In 1740 Frederick II rules."], ["Frederick II"]
    ) == [None]


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        ("Offa becomes king.", "same name"),
        ("Offal is sold.", None),
        ("A fair in Offa.", None),
        ("Offa II rules.", None),
    ],
)
def test_a_name_that_the_finder_missed_on_the_timeline_still_counts(entry, rule):
    assert rules(["Offa ruled."], ["Offa"], [entry], []) == [rule]


def test_a_shared_entity_aligns_names_with_nothing_in_common():
    topics = [topic_of([f"{name} won."], name) for name in ("Joan of Arc", "Jeanne")]
    linked = [replace(t, name_sets=(replace(t.name_sets[0], entity="Joan_of_Arc"),)) for t in topics]
    assert (align(*topics), align(*linked)) == ([None], [("Jeanne", "link")])
