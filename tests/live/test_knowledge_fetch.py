"""The queries, against a real SPARQL server."""

import json
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from support.services import Reply, closed_port, mediawiki

from notables import NotablesError, Report, ServiceError
from notables.knowledge import aliases, best_known, meanings, resolve
from notables.pipeline.fetch import fetch_knowledge, fetch_named, fetch_people
from notables.records import Meaning

pytestmark = pytest.mark.usefixtures("endpoints")


def entities(store):
    return {row["id"] for row in store.read("MATCH (e:Entity) RETURN e.id AS id")}


def called(store, entity="Oda_of_Mark"):
    return {alias.text for alias in aliases(store, [entity])[entity]}


def edges(store, pattern):
    return {(row["a"], row["b"]) for row in store.read(f"MATCH {pattern} RETURN a.name AS a, b.name AS b")}


@pytest.mark.parametrize(
    "wanted", ["Oda of Mark", "Red Oda", "Oda", "Q901", "https://en.wikipedia.org/wiki/Oda_of_Mark"]
)
def test_wikidata_by_title_alias_id_or_address(store, wanted):
    fetch_knowledge(store, [wanted])
    assert entities(store) == {"Oda_of_Mark"}
    assert resolve(store, ["Q901"])["Q901"] == Meaning(
        "Oda_of_Mark", "Oda of Mark", True, 0, 890, 951, 12, "", "queen of Mark"
    )
    assert called(store) == {"Oda of Mark", "Red Oda", "Oda"}


def test_occupations_come_with_their_hierarchy_even_if_it_loops(store):
    fetch_knowledge(store, ["Q901"], languages=["de"])
    assert edges(store, "(a:Entity)-[:IS_A]->(b:Type)") == {("Oda of Mark", "human"), ("Oda of Mark", "queen regnant")}
    assert {("queen regnant", "monarch"), ("monarch", "ruler")} <= edges(store, "(a:Type)-[:SUBCLASS_OF]->(b:Type)")
    assert "Oda von der Mark" in called(store)


def test_the_second_papers_labels_and_types_from_dbpedia(store):
    fetch_knowledge(store, ["Red Oda"], service="dbpedia")
    assert called(store) == {"Oda of Mark", "Oda the Red", "Red Oda"}
    assert {b for _, b in edges(store, "(a:Entity)-[:IS_A]->(b:Type)")} == {"monarch", "Queens of Mark"}
    assert ("Queens of Mark", "Rulers of Mark") in edges(store, "(a:Type)-[:SUBCLASS_OF]->(b:Type)")
    assert resolve(store, ["Red_Oda"])["Red_Oda"].person


def test_three_services_describe_one_entity(store, endpoints):
    for service in ("yago", endpoints["dbpedia"], "wikidata"):
        fetch_knowledge(store, ["Oda_of_Mark"], service=service)
        assert entities(store) == {"Oda_of_Mark"}
        assert resolve(store, ["Oda_of_Mark"])["Oda_of_Mark"].person
    assert {"Oda Markensis", "Oda the Red", "Red Oda"} <= called(store)


def test_names_stay_text(store):
    report = Report()
    odd = ['x" } ?s ?p ?o { "', "a> <b", "ends in \\", "\\u0022 }", "UNDEF", "50% #1\nnext"]
    fetch_knowledge(store, ['Tom "Tiny" King', "Jörg O'Möller (admiral)", *odd], report=report)
    assert entities(store) == {"Q906", "Jörg_O'Möller_(admiral)"}
    assert report.counts["not found"] == len(odd)


def test_a_family_name_is_not_taken_for_a_thing(store):
    fetch_knowledge(store, ["Brandt", "Port Brandt"])
    assert {name: [m.person for m in found] for name, found in meanings(store, ["Brandt", "Port Brandt"]).items()} == {
        "Port Brandt": [False]
    }


def test_biographies_of_the_persons_only(store, serve):
    life = "'''Oda''' (890–951) was a queen. She took [[Port Brandt]].\n== Reign ==\nHer fleet sank."
    asked = serve("wikipedia", mediawiki({"Oda of Mark": {"wikitext": life}}))
    fetch_knowledge(store, ["Q901", "Q903"], biographies=True)
    about = "MATCH (e:Entity)<-[:ABOUT]-(:Article)-[:HAS_SECTION]->(s:Section) RETURN e.id AS id, s.title AS title"
    assert {tuple(row.values()) for row in store.read(about)} == {("Oda_of_Mark", ""), ("Oda_of_Mark", "Reign")}
    assert [request.form["titles"] for request in asked] == ["Oda_of_Mark"]


def ties(store):
    rows = store.read("MATCH (a:Entity)-[r:TIED_TO]->(b:Entity) RETURN a.id AS a, r.kind AS kind, b.id AS b")
    return sorted(tuple(row.values()) for row in rows)


def test_a_merged_item_and_a_moved_page_are_followed(store, serve):
    serve("wikipedia", mediawiki({"Oda of Mark": {"item": "Q901"}}, {"Queen Oda": "Oda of Mark"}))
    assert not fetch_knowledge(store, ["Q925", "https://en.wikipedia.org/wiki/Queen_Oda"]).skipped
    found = resolve(store, ["Q925", "Queen_Oda"])
    assert (found["Q925"].entity, found["Queen_Oda"].entity) == ("Q922", "Oda_of_Mark")


def test_the_best_known_people_come_with_their_years_sex_and_ties(store):
    assert fetch_people(store, 3).counts["people fetched"] == 3
    assert entities(store) == {"Q921", "Q922", "Q923"}
    found = resolve(store, entities(store))
    assert {m.name: (m.born, m.sex, m.sitelinks) for m in found.values()} == {
        "Ulf Lind": (1900, "male", 120),
        "Eva Lind": (None, "female", 40),
        "Bo Lind": (None, "", 13),
    }
    assert called(store, "Q923") == {"Bo Lind", "Little Bo"}
    assert ("queen regnant", "monarch") in edges(store, "(a:Type)-[:SUBCLASS_OF]->(b:Type)")
    assert ties(store) == [
        ("Q921", "spouse", "Q922"),
        ("Q921", "successor", "Q923"),
        ("Q922", "spouse", "Q921"),
        ("Q923", "parent", "Q921"),
    ]


def test_fetching_people_goes_on_where_it_stopped(store, serve, endpoints, monkeypatch):
    def relay(form):
        if broken and "entity/Q923>" in form["query"]:
            return Reply(status=400)
        with urlopen(Request(endpoints["wikidata"], urlencode(form).encode(), {"Accept": "application/json"})) as real:
            return Reply(real.read())

    monkeypatch.setattr(best_known, "BULK_VALUES", 2)
    broken, asked = True, serve("wikidata", relay)
    with pytest.raises(ServiceError, match="status 400"):
        fetch_people(store, 4)
    assert entities(store) == set()
    broken = False
    asked.clear()
    fetch_people(store, 4)
    assert entities(store) == {"Q921", "Q922", "Q923", "Oda_of_Mark"}
    assert not [request for request in asked if "entity/Q921>" in request.form["query"]]


def test_a_texts_names_are_looked_up_and_a_failure_is_only_noted(store, monkeypatch):
    fetch_named(store, ["Red Oda", "Nobody Atall"])
    assert entities(store) == {"Oda_of_Mark"}
    with closed_port() as address:
        monkeypatch.setenv("NOTABLES_WIKIDATA", address)
        fetch_named(store, ["Eva Lind"], report := Report())
    assert "the names were not looked up" in str(report.failed[0])


def test_an_empty_graph_names_nobody(store):
    with pytest.raises(NotablesError, match="nothing to fetch"):
        fetch_knowledge(store)


def test_the_command_fetches_what_the_graph_names(cli, graph, tmp_path):
    article = tmp_path / "mark.wiki"
    article.write_text("Queen [[Oda of Mark|Oda]] ruled from [[Port Brandt]]. She was crowned in 912.")
    cli("load", article, "--graph", graph)
    cli("knowledge", "fetch", "--graph", graph)
    found = json.loads(cli("names", "Red Oda", "--graph", graph, "--format", "jsonl").stdout)
    assert (found["entity"], found["born"]) == ("Oda_of_Mark", 890)


def test_the_command_takes_a_list_and_says_what_is_unknown(cli, graph, tmp_path):
    (tmp_path / "names.txt").write_text("Oda of Mark\n\nNobody Atall\n")
    said = cli("knowledge", "fetch", "--file", tmp_path / "names.txt", "--from", "dbpedia", "--graph", graph).stderr
    assert "'Nobody Atall': dbpedia does not know it" in said
    assert "entities: 1" in said
