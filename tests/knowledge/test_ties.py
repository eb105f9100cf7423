"""Ties, sex and years, from each source that has them."""

import json
import subprocess
import sys
import zipfile
from itertools import permutations

import pytest
from support.graphs import contents
from support.knowledge import DBO, DBR, LABEL, WD, WDT, YAGO, entities, extracted, facts_of, ntriples, saved

import notables
from notables import Report, open_store
from notables.knowledge import Fact, Records, Says, load_knowledge

YAGO_46 = """@prefix yago: <http://yago-knowledge.org/resource/> .
@prefix schema: <http://schema.org/> .
yago:Oda__u0028_poet_u0029_ a schema:Person ; yago:siteLinks 40 ; yago:hasFather yago:Ulf ;
  schema:gender yago:Female_gender ; schema:url "https://en.wikipedia.org/wiki/Oda_(poet)", "https://example.org/" .
"""


def ties(store):
    rows = store.read("MATCH (a:Entity)-[r:TIED_TO]->(b:Entity) RETURN a.id AS a, r.kind AS kind, b.id AS b")
    return sorted(tuple(row.values()) for row in rows)


def test_yago_4_6_also_from_its_zip(store, tmp_path):
    with zipfile.ZipFile(tmp_path / "yago.zip", "w") as archive:
        archive.writestr("yago-facts.ttl", YAGO_46)
    load_knowledge(store, tmp_path / "yago.zip")
    assert entities(store, "sitelinks", "sex") == {("Oda_(poet)", 40, "female"), ("yago:Ulf", None, None)}
    assert ties(store) == [("Oda_(poet)", "parent", "yago:Ulf")]


def test_the_triples_of_dbpedia_and_yago_3(tmp_path):
    dump = ntriples(
        (f"{DBR}Oda", f"{DBO}child", f"{DBR}Bo"),
        (f"{DBR}Oda", f"{DBO}predecessor", f"{DBR}Ulf"),
        (f"{DBR}Oda", f"{DBO}spouse", '"a local man"@en'),
        (f"{DBR}Oda", f"{DBO}description", '"a queen"@en'),
        (f"{DBR}Oda", "http://xmlns.com/foaf/0.1/gender", '"female"@en'),
        (f"{YAGO}Oda", f"{YAGO}isMarriedTo", f"{YAGO}Tom_King"),
    )
    assert facts_of(saved(tmp_path, "a.nt", dump)) == {
        ("Bo", "parent", "Oda"),
        ("Ulf", "successor", "Oda"),
        ("Oda", "description", "a queen"),
        ("Oda", "sex", "female"),
        ("Oda", "spouse", "Tom_King"),
    }


def test_wikidatas_json_has_successors_on_the_office(tmp_path):
    def snak(item):
        return {"datavalue": {"value": {"id": item}}}

    claims = {name: [{"mainsnak": snak(item)}] for name, item in (("P21", "Q6581097"), ("P25", "Q2"), ("P3373", "Q3"))}
    claims["P39"] = [{"mainsnak": snak("Q9"), "qualifiers": {"P1365": [snak("Q2")], "P1366": [{}, snak("Q3")]}}]
    assert facts_of(saved(tmp_path, "a.json", json.dumps({"id": "Q1", "claims": claims}))) == {
        ("Q1", "sex", "male"),
        ("Q1", "parent", "Q2"),
        ("Q1", "sibling", "Q3"),
        ("Q2", "successor", "Q1"),
        ("Q1", "successor", "Q3"),
    }


def test_ties_follow_their_entities_in_any_order_of_loading():
    sources = [
        Records("ties", [Fact("Q1", Says.SPOUSE, "Q2"), Fact("Q3", Says.PARENT, "Q1")]),
        Records("one", [Fact("Q1", Says.SAME, "Oda")]),
        Records("two", [Fact("Q2", Says.SAME, "Ulf"), Fact("Q2", Says.SPOUSE, "Q1")]),
    ]
    graphs = []
    for order in list(permutations(sources))[::2]:
        with open_store(None) as store:
            for source in order:
                load_knowledge(store, source)
            assert ties(store) == [("Oda", "spouse", "Ulf"), ("Q3", "parent", "Oda"), ("Ulf", "spouse", "Oda")]
            graphs.append(contents(store))
    assert graphs[1:] == graphs[:-1]


def test_a_new_tie_reaches_the_persons_of_a_stored_topic(store, tmp_path):
    table = saved(tmp_path, "a.csv", "name,types,gender\nIda Brandt,human,F\nTom King,human,Male\n")
    notables.load_knowledge(table, graph=store)
    notables.load(saved(tmp_path, "Fleet.txt", "Admiral Ida Brandt sailed. Captain Tom King stayed."), graph=store)
    notables.load_knowledge(Records("ties", [Fact("Tom_King", Says.PARENT, "Ida_Brandt")]), graph=store)
    rows = store.read("MATCH (a:Person)-[r:TIED_TO]->(b:Person) RETURN a.name AS a, r.kind AS kind, b.name AS b")
    assert rows == [{"a": "Tom King", "kind": "parent", "b": "Ida Brandt"}]
    assert entities(store, "sex") == {("Ida_Brandt", "female"), ("Tom_King", "male")}


def test_a_biographys_pronouns_give_the_sex(store, tmp_path):
    life = "Oda Lind (1850 – 1910) was a painter. She sold her first work to her father. He kept it, and she left."
    load_knowledge(store, saved(tmp_path, "pages.txt", extracted(Oda_Lind=life + " She died rich.")))
    assert entities(store, "sex") == {("Oda_Lind", "female")}


@pytest.mark.parametrize(
    ("born", "year"), [("2000-01-01", None), ("1901-01-01", None), ("1950-01-01", None), ("1900-03-04", 1900)]
)
def test_a_century_is_no_year_of_birth(store, tmp_path, born, year):
    dates = ((f"{WD}Q1", f"{WDT}{p}", f'"{date}T00:00:00Z"') for p, date in (("P569", born), ("P570", "1944-06-06")))
    load_knowledge(store, saved(tmp_path, "a.nt", ntriples((f"{WD}Q1", LABEL, '"Oda"@en'), *dates)))
    assert entities(store, "born", "died") == {("Q1", year, 1944)}


@pytest.mark.parametrize("separator", ",;")
def test_pantheon_as_published_or_saved_again(store, tmp_path, separator):
    table = """"id","wd_id","wp_id","slug","name","occupation","gender","alive","l","birthyear","deathyear","is_group"
18,"Q1",18,"Oda_of_Mark","Oda","RELIGIOUS FIGURE","F",FALSE,31,-570,-495,FALSE
19,"Q2",19,"Lind_brothers","Lind brothers","INVENTOR",,FALSE,20,1871,,TRUE
20,,20,"Nobody","Nobody","ACTOR","M",TRUE,15,1980,,FALSE
"""
    report = load_knowledge(
        store, saved(tmp_path, "person_2020_update.csv", table.replace(",", separator)), report=Report()
    )
    assert entities(store, "name", "wikidata", "person", "born", "sitelinks", "sex") == {
        ("Oda_of_Mark", "Oda", "Q1", True, -570, 31, "female"),
        ("Lind_brothers", "Lind brothers", "Q2", False, None, None, None),
    }
    assert [problem.line for problem in report.skipped] == [4]


def test_the_cross_verified_database_as_published(store, tmp_path):
    header = (
        "wikidata_code,birth,death,gender,name,level3_main_occ,number_wiki_editions,list_wikipedia_editions,area\r\n"
    )
    rows = "Q1,1932.0,1990,Male,Jörg_Möller_(poet),poet,2,dewiki|enwiki,x\r\nQ2,,,Other,Bo_Ek,Missing,1,svwiki,"
    load_knowledge(store, saved(tmp_path, "cross-verified-database.csv", (header + rows).encode() + b"\xc3\r\n"))
    assert entities(store, "name", "born", "died", "sex") == {
        ("Jörg_Möller_(poet)", "Jörg Möller", 1932, 1990, "male"),
        ("Q2", "Bo Ek", None, None, None),
    }


def test_loading_and_looking_up_need_no_extra(tmp_path):
    program = """import sys
sys.modules.update(dict.fromkeys(["scipy", "rdflib", "sklearn"]))
import notables, notables.pipeline.fetch
notables.load_knowledge(sys.argv[1], graph=sys.argv[2])
print(notables.names("Oda", sys.argv[2])[0].entity)"""
    command = [sys.executable, "-c", program, saved(tmp_path, "a.ttl", YAGO_46), tmp_path / "g"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "Oda_(poet)\n"
