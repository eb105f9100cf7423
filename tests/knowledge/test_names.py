import json
from pathlib import Path

import pytest
from support.knowledge import saved

import notables
from notables.knowledge import Entity, Fact, Records, Says, all_names, names, suggest_names

EXAMPLES = Path(__file__).parents[2] / "examples"
STORY = (
    "General Jörg Möller led the army in 1813. Möller said that he had won. Later Möller wrote to his sister. "
    "Admiral Ida Brandt sailed in 1900, and Brandt said that she was ill."
)


@pytest.fixture
def known(store):
    notables.load_knowledge(EXAMPLES / "knowledge", graph=store)
    return store


def test_everyone_who_goes_by_a_name(known):
    emperor, admiral = names("bárbarossa", known)
    assert (emperor.entity, admiral.entity) == ("Frederick_Barbarossa", "Hayreddin_Barbarossa")
    assert list(zip(emperor.variants, emperor.counts, strict=True))[:2] == [
        ("Frederick Barbarossa", 0),
        ("Barbarossa", 2),
    ]
    assert (emperor.types, emperor.ids, emperor.born, emperor.died) == (("Monarch",), ("Q79789",), 1122, 1190)
    assert emperor.sources == ("emperor.ttl", "redirect", "wikipedia")
    assert "Frederick_I,_Holy_Roman_Emperor = Frederick_Barbarossa (redirect)" in emperor.rules


def test_longer_names_match_by_whole_words_if_asked(known):
    assert names("cromwell", known) == names("Crom", known, within=True) == names("?", known, within=True) == []
    assert {bearer.name for bearer in names("cromwell", known, within=True)} == {"Oliver Cromwell", "Thomas Cromwell"}


def test_things_are_left_out_unless_asked_for(known):
    assert names("Bosworth", known) == []
    assert [thing.entity for thing in names("Bosworth", known, things=True)] == ["Bosworth_Field"]
    assert len(list(all_names(known, things=True))) - len(list(all_names(known))) == 2


def test_near_spellings_and_longer_names_are_suggested(known):
    assert suggest_names("Tomas Cromwel", known) == ["Thomas Cromwell"]
    assert suggest_names("Cromwell", known) == ["Oliver Cromwell", "Thomas Cromwell"]
    assert suggest_names("Zebedee", known) == suggest_names("?!", known) == []


def test_the_people_of_articles_need_no_knowledge(store, tmp_path):
    notables.load([saved(tmp_path, "Wars.txt", STORY)], graph=store)
    (general,) = names("moller", store)
    assert (general.variants, general.counts) == (("Jörg Möller", "Möller"), (1, 2))
    assert (general.entity, general.topics, general.mentions, len(general.rules)) == (None, ("Wars",), 3, 1)
    assert {person.name for person in all_names(store)} == {"Jörg Möller", "Ida Brandt"}


def test_an_entity_gathers_its_mentions_from_all_topics(store, tmp_path):
    notables.load([saved(tmp_path, "One.txt", STORY), saved(tmp_path, "Two.txt", STORY + " It rained.")], graph=store)
    notables.load_knowledge(
        saved(tmp_path, "a.csv", "name,aliases,types,born\nJörg Möller,The Fox,human,1770\n"), graph=store
    )
    (general,) = names("the fox", store)
    assert (general.entity, general.topics, general.mentions) == ("Jörg_Möller", ("One", "Two"), 6)
    assert names("Möller", store) == [general]


def test_the_commands(cli, graph, tmp_path):
    turtle = (EXAMPLES / "knowledge" / "emperor.ttl").read_text()
    cli("knowledge", "load", "-", EXAMPLES / "knowledge" / "people.csv", "--graph", graph, stdin=turtle)
    asked = saved(tmp_path, "asked.txt", "Frederick I\r\n\r\nOliver Cromwel\r\nBosworth\r\n")
    result = cli("names", "--file", asked, "--graph", graph, "--format", "jsonl")
    assert [(row["query"], row["name"]) for row in map(json.loads, result.stdout.splitlines())] == [
        ("Frederick I", "Frederick Barbarossa")
    ]
    assert "did you mean 'Oliver Cromwell'" in result.stderr
    assert "'Bosworth' is known, but not as a person" in result.stderr
    assert len(cli("names", "--graph", graph).stdout.splitlines()) == 5


def test_a_title_that_shows_a_thing_is_left_out_where_no_source_says(store):
    things = ["Operation_Brandt", "Brandt_(film)", "Brandt_College", "Treaty_of_Brandt", "Brandt_family"]
    people = ["Ida_Brandt", "Brandt_(naval_officer)", "Oda_of_Brandt", "Brandt_Hall"]
    links = Records("links", [Fact(title, Says.ANCHOR, "Brandt", 1) for title in things + people])
    notables.load_knowledge([links, Records("mine", [Entity("Brandt_Bay", "Brandt Bay", ("Brandt",))])], graph=store)
    assert {bearer.entity for bearer in names("Brandt", store)} == {*people, "Brandt_Bay"}
    assert len(list(all_names(store))) == 5
    assert len(names("Brandt", store, things=True)) == 10
    assert suggest_names("Operation Brand", store) == []


def test_a_look_up_by_id_prints_a_card(cli, graph, tmp_path):
    table = saved(tmp_path, "a.csv", "name,aliases,types,wikidata,born,died\nOda,Uda,queen|Q116,Q77,-30,14\n")
    cli("knowledge", "load", table, "--graph", graph)
    assert cli("names", "Q77", "--graph", graph).stdout.splitlines() == [
        "Oda  30 BC–14",
        "  called   Oda; Uda",
        "  types    queen; 1 unnamed",
        "  ids      Q77",
        "  sources  a.csv",
    ]
