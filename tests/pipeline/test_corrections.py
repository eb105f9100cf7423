import pytest
from support.articles import people, stored_people
from support.graphs import contents

import notables
from notables import make_correction

STORY = "Queen Ida Brandt sailed. Brandt died. Dr. Anna Holm wrote. King Olaf II met the red fox."
BEFORE = {"Ida Brandt": 2, "Anna Holm": 1, "Olaf II": 1}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["same", "anna holm", "Ida Brandt"], {"Ida Brandt": 3, "Olaf II": 1}),
        (["different", "Brandt", "Ida Brandt"], {"Ida Brandt": 1, "Brandt": 1, "Anna Holm": 1, "Olaf II": 1}),
        (["Not a person", "King Olaf II"], {"Ida Brandt": 2, "Anna Holm": 1}),
        (["person", "red fox"], {**BEFORE, "red fox": 1}),
        (["show", "Brandt", "Ida of Kiel"], {"Ida of Kiel": 2, "Anna Holm": 1, "Olaf II": 1}),
    ],
)
def test_a_correction_holds_survives_reloading_and_can_be_undone(write, store, words, expected):
    story, correction = write(STORY), make_correction(words[0], words[1:])
    notables.load(story, graph=store)
    untouched = contents(store)
    notables.correct([correction], graph=store)
    assert {name: count for _, name, count in stored_people(store)} == expected
    notables.remove(story, graph=store)
    notables.load(story, graph=store)
    assert {name: count for _, name, count in stored_people(store)} == expected
    notables.correct([correction], graph=store, undo=True)
    assert contents(store) == untouched


def test_an_entity_for_one_topic(write, store):
    sources = [write(STORY, "One.txt"), write(STORY, "Two.txt")]
    notables.load(sources, graph=store)
    notables.correct([make_correction("entity", ["Ida Brandt"], "Ida of Kiel", "Two")], graph=store)
    assert [(p.topic, p.entity) for p in notables.rank(sources, graph=store) if p.entity] == [("Two", "Ida_of_Kiel")]


def test_a_later_correction_overrules_its_opposite(write, store):
    story = write(STORY)
    notables.load(story, graph=store)
    for kind in ("same", "different"):
        notables.correct([make_correction(kind, ["Anna Holm", "Ida Brandt"])], graph=store)
    assert [correction.kind for correction in notables.corrections(graph=store)] == ["different"]
    assert people(story, graph=store) == BEFORE


def test_one_mistyped_name_keeps_none_of_the_corrections(write, graph):
    notables.load(write(STORY), graph=graph)
    given = [make_correction("not-a-person", ["Anna Holm"]), make_correction("same", ["Ida Brand", "Olaf II"])]
    with pytest.raises(notables.NotablesError, match="'Ida Brand'"):
        notables.correct(given, graph=graph)
    assert notables.corrections(graph=graph) == []


def test_the_command_takes_a_file_and_lists_what_it_keeps(write, cli, tmp_path):
    graph = ("--graph", tmp_path / "graph")
    cli("load", write(STORY), *graph)
    bad = write("kind,names\nsame,Anna Holm\n", "bad.csv")
    assert f"{bad}:2: 'same' takes at least two names" in cli("correct", "--file", bad, *graph, ok=False).stderr
    cli("correct", "--file", write("My fixes\nKind;Names;Value\n\nshow;Anna Holm;Anna\n", "fixes.csv"), *graph)
    listed = cli("correct", "--format", "csv", *graph).stdout
    assert listed == "kind,names,value,topic,at\nshow,Anna Holm,Anna,,\n"
    cli("correct", "--undo", "--file", write(listed, "listed.csv"), *graph)
    assert cli("correct", *graph).stdout == ""


def test_one_of_several_false_persons_can_be_restored(write, store):
    story = write(STORY)
    notables.load(story, graph=store)
    notables.correct([make_correction("not-a-person", ["Anna Holm", "Olaf II"])], graph=store)
    notables.correct([make_correction("person", ["Anna Holm"])], graph=store)
    assert people(story, graph=store) == {"Ida Brandt": 2, "Anna Holm": 1}


def test_a_mistyped_graph_is_not_made(tmp_path):
    with pytest.raises(notables.StoreError):
        notables.correct([make_correction("person", ["Oda"])], graph=tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []


def test_a_misspelt_name_is_refused_with_the_near_one(write, store):
    notables.load(write("Ida Brandt sailed. Anna Holm wrote."), graph=store)
    with pytest.raises(notables.NotablesError, match=r"'Ida Brant'; did you mean 'Ida Brandt'\?"):
        notables.correct([notables.make_correction("same", ["Ida Brant", "Anna Holm"])], graph=store)
