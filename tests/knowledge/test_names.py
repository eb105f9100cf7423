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


def test_one_row_for_a_human_without_knowledge_with_the_id_that_rank_gives(store, tmp_path):
    stories = [saved(tmp_path, "One.txt", STORY), saved(tmp_path, "Two.txt", STORY + " It rained.")]
    (person,) = {row.person for row in notables.rank(stories, graph=store) if row.name == "Jörg Möller"}
    (general,) = names("Möller", store)
    assert (general.person, general.is_person, general.topics, general.mentions) == (person, True, ("One", "Two"), 6)
    assert names(person, store) == [general]


def test_someone_only_known_has_the_id_that_an_article_will_give(store, tmp_path):
    notables.load_knowledge(saved(tmp_path, "a.csv", "name,types,description\nIda Brandt,human,admiral\n"), graph=store)
    (before,) = names("Ida Brandt", store)
    ranked = {row.name: row.person for row in notables.rank(saved(tmp_path, "One.txt", STORY), graph=store)}
    assert (before.person, before.description) == (ranked["Ida Brandt"], "admiral")


def test_a_dump_without_sitelinks_makes_no_twin_of_a_linked_page(store, tmp_path):
    def item(id, name, *more):
        return [Fact(id, Says.NAME, name), Fact(id, Says.TYPE, "Q5"), *(Fact(id, Says.DESCRIPTION, d) for d in more)]

    dump = [*item("Q1", "Ida Brandt"), *item("Q2", "Tom King", "Danish poet"), *item("Q3", "Tom King", "boxer")]
    anchors = [Fact("Ida_Brandt", Says.ANCHOR, "Ida Brandt", 3)]
    article = saved(tmp_path, "Fleet.wiki", "Admiral [[Ida Brandt]] met Mr. [[Tom King (poet)|Tom King]] in 1900.")
    notables.load(article, graph=store)
    notables.load_knowledge([Records("dump", dump), Records("anchors", anchors)], graph=store)
    assert [(row.entity, row.mentions) for row in all_names(store)] == [("Q1", 1), ("Q2", 1), ("Q3", 0)]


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
