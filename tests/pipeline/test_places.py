"""Corrections that are confined to a mention, a passage or a chapter, and those that overrule a part of another."""

import pytest
from support.articles import stored_people
from support.graphs import contents

import notables
from notables import make_correction
from notables.people.correction_kinds import with_correction
from notables.people.regrouping import reference_to
from notables.pipeline import read_topics

KINGS = """# Kings

## North

King Olaf II ruled at Kiel. Olaf II built a wall. Dr. Anna Holm wrote to Olaf II.

## South

Olaf II sailed to Ribe. Olaf II drowned there. The red fox saw it, and the red fox ran.
"""


def counts(graph):
    return sorted((name, mentions) for _, name, mentions in stored_people(graph))


@pytest.mark.parametrize(
    ("words", "at", "expected"),
    [
        (["means", "Olaf II", "Olaf of Ribe"], "South", {"Olaf II": 3, "Olaf of Ribe": 2}),
        (["means", "Olaf II", "Olaf of Ribe"], "built a wall ... to Ribe", {"Olaf II": 3, "Olaf of Ribe": 2}),
        (["means", "Olaf II", "Anna Holm"], "drowned there", {"Olaf II": 4, "Anna Holm": 2}),
        (["means", "red fox", "Anna Holm"], "[[red fox]] ran", {"Olaf II": 5, "Anna Holm": 2}),
        (["not-a-person", "Olaf II"], "built a wall", {"Olaf II": 4}),
        (["person", "red fox"], "fox saw it", {"Olaf II": 5, "red fox": 1}),
    ],
)
def test_a_correction_reaches_its_place_and_survives_edits_elsewhere(write, store, words, at, expected):
    notables.load(write(KINGS, "a.md"), graph=store)
    untouched, correction = contents(store), make_correction(words[0], words[1:], at=at)
    notables.correct([correction], graph=store)
    assert counts(store) == sorted(({"Anna Holm": 1} | expected).items())
    notables.load(write(KINGS.replace("King Olaf", "It was a hard age. Snow fell. King Olaf"), "a.md"), graph=store)
    assert counts(store) == sorted(({"Anna Holm": 1} | expected).items())
    notables.load(write(KINGS, "a.md"), graph=store)
    notables.correct([correction], graph=store, undo=True)
    assert contents(store) == untouched


def test_namesakes_are_parted_renamed_and_joined_again(write, store):
    notables.load(write(KINGS, "a.md"), graph=store)
    notables.correct([make_correction("different", ["Olaf II @ North", "Olaf II @ South"])], graph=store)
    assert counts(store) == [("Anna Holm", 1), ("Olaf II", 2), ("Olaf II", 3)]
    [topic] = read_topics(store, ["Kings"])
    north, _, south = (reference_to(person, topic) for person in topic.name_sets)
    notables.correct([make_correction("show", [south, "Olaf the Wet"], topic="Kings")], graph=store)
    assert counts(store) == [("Anna Holm", 1), ("Olaf II", 3), ("Olaf the Wet", 2)]
    notables.correct([make_correction("same", [north, "Anna Holm"], topic="Kings")], graph=store)
    assert [mentions for _, mentions in counts(store)] in ([4, 2], [2, 4])


def test_one_mention_outweighs_its_chapter(write, store):
    notables.load(write(KINGS, "a.md"), graph=store)
    one = make_correction("means", ["Olaf II", "Anna Holm"], at="drowned")
    notables.correct([one, make_correction("means", ["Olaf II", "Olaf of Ribe"], at="South")], graph=store)
    assert counts(store) == [("Anna Holm", 2), ("Olaf II", 3), ("Olaf of Ribe", 1)]


@pytest.mark.parametrize(("at", "problem"), [("at Rome", "has the heading or the words"), ("red fox", "in 2 places")])
def test_a_place_must_be_found_once(write, at, problem):
    with notables.open_store(None, write=True) as store:
        notables.load(write(KINGS, "a.md"), graph=store)
        with pytest.raises(notables.NotablesError, match=problem):
            notables.correct([make_correction("not-a-person", ["Olaf II"], at=at)], graph=store)


def test_quotations_go_with_the_removed_text_and_other_corrections_stay(write, store):
    notables.load(write(KINGS, "a.md"), graph=store)
    shown = make_correction("show", ["Anna Holm", "Annie"])
    notables.correct([shown, make_correction("not-a-person", ["Olaf II"], at="drowned there")], graph=store)
    notables.remove("Kings", graph=store)
    assert notables.corrections(graph=store) == [shown]


@pytest.mark.parametrize(
    ("earlier", "later", "left"),
    [
        (["same A B C"], "different A C", ["same A B"]),
        (["same A B", "same B C", "same C D"], "different A C", ["same A B", "same C D"]),
        (["different A B C"], "same A B", ["different A C", "different B C"]),
        (["different A C", "same B C"], "same A B", ["same B C"]),
        (["entity A X", "not-entity A Y"], "not-entity A X", ["not-entity A Y"]),
        (["pin-event 1", "pin-event 2"], "drop-event 1", ["pin-event 2"]),
    ],
)
def test_an_older_correction_loses_only_what_a_new_one_contradicts(earlier, later, left):
    def made(*lines):
        return [make_correction(line.split()[0], line.split()[1:]) for line in lines]

    assert with_correction(made(*earlier), *made(later)) == made(*left, later)


def test_a_person_is_found_by_the_name_that_they_are_shown_under(write, store):
    text = "Mr. Tarleton died in 1893. Mr. Tarleton was mourned. Mrs. Tarleton lived on, and she died in 1903."
    notables.load(write(text), graph=store)
    given = [make_correction("show", names) for names in (["Mrs. Tarleton", "Jane"], ["Mr. Tarleton", "John"])]
    notables.correct(given, graph=store)
    assert counts(store) == [("Jane", 1), ("John", 2)]
