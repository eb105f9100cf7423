import bz2
import gzip
import json

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from support.knowledge import DBO, DBR, LABEL, SAME, TYPE, WD, WDT, YAGO, facts_of, ntriples, saved

from notables import InputError, Report
from notables.knowledge import graph_triples, read_knowledge, read_triples, type_label, type_scheme
from notables.knowledge.formats import rdf
from notables.knowledge.formats.lines import Block
from notables.knowledge.keys import type_key

XSD = "http://www.w3.org/2001/XMLSchema#"
YAGO3_HEADER = f"""@base <{YAGO}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <{XSD}> .
"""
YAGO3_ROWS = [
    ("<Oda_of_Mark>", "rdfs:label", '"Oda"@eng'),
    ("<Oda_of_Mark>", "rdfs:label", '"Oda von der Mark"@deu'),
    ("<Oda_of_Mark>", "<redirectedFrom>", '"Red Oda"@eng'),
    ("<Oda_of_Mark>", "rdf:type", "<wordnet_queen_110499355>"),
    ("<Oda_of_Mark>", "rdf:type", "<wikicategory_Saxon_queens>"),
    ("<Oda_of_Mark>", "<wasBornOnDate>", '"-100-##-##"^^xsd:date'),
    ("<Oda_of_Mark>", "<diedOnDate>", '"9##-##-##"^^xsd:date'),
    ("<Oda_of_Mark>", "owl:sameAs", f"<{WD}Q77>"),
    ("<wikicat_Saxon_queens>", "rdfs:subClassOf", "<wordnet_queen_110499355>"),
    (r"<Tom_\u0022Red\u0022_King>", "rdf:type", "<wordnet_pirate_110435367>"),
]
YAGO3_FACTS = {
    ("Oda_of_Mark", "name", "Oda"),
    ("Red_Oda", "redirect", "Oda_of_Mark"),
    ("Oda_of_Mark", "type", "wordnet_queen_110499355"),
    ("Oda_of_Mark", "type", "wikicat_Saxon_queens"),
    ("Oda_of_Mark", "born", -100),
    ("Oda_of_Mark", "same", "Q77"),
    ("wikicat_Saxon_queens", "broader", "wordnet_queen_110499355"),
    ('Tom_"Red"_King', "type", "wordnet_pirate_110435367"),
}


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [
        ("yagoFacts.tsv", "", "<id_1x>\t{}\t{}\t{}\t\n"),
        ("yagoFacts.tsv", "", "\t{}\t{}\t{}\t12.5\r\n"),
        ("yagoFacts.tsv", "", "{}\t{}\t{}\n"),
        ("yagoFacts.ttl", YAGO3_HEADER, "#@ <id_1x>\n{}\t{}\t{} .\n"),
    ],
)
def test_yago_2_and_3(tmp_path, name, header, row):
    assert facts_of(saved(tmp_path, name, header + "".join(row.format(*r) for r in YAGO3_ROWS))) == YAGO3_FACTS


def test_a_yago_4_id_is_no_title(tmp_path):
    page = f'"https://en.wikipedia.org/wiki/Oda_(queen)"^^<{XSD}anyURI>'
    text = ntriples(
        (f"{YAGO}Oda", LABEL, '"Oda"@en'),
        (f"{YAGO}Oda", "http://schema.org/mainEntityOfPage", page),
        (f"{YAGO}Oda", "http://schema.org/sameAs", page.replace("en.", "de.")),
        (f"{DBR}Oda", SAME, f"{YAGO}Oda"),
    )
    assert facts_of(saved(tmp_path, "y.nt", text)) == {("yago:Oda", "name", "Oda"), ("yago:Oda", "same", "Oda_(queen)")}


def test_dbpedia(tmp_path):
    text = ntriples(
        (f"{DBR}J%C3%B6rg_M%C3%B6ller", LABEL, r'"J\u00F6rg M\u00F6ller"@en'),
        (f"{DBR}Jörg_Möller", "http://xmlns.com/foaf/0.1/name", r'"\"Red\" Jörg"@en-GB'),
        (f"{DBR}Jörg_Möller", "http://purl.org/dc/terms/subject", f"{DBR}Category:Smiths"),
        (f"{DBR}Jörg_Möller", TYPE, f"{DBO}Person"),
        (f"{DBR}Jörg_Möller", TYPE, "http://www.w3.org/2002/07/owl#Thing"),
        (f"{DBR}Category:Smiths", "http://www.w3.org/2004/02/skos/core#broader", f"{DBR}Category:Artisans"),
        (f"{DBR}Category:Smiths", LABEL, '"Smiths"@en'),
        (f"{DBR}Moeller", f"{DBO}wikiPageRedirects", f"{DBR}Jörg_Möller"),
    )
    assert facts_of(saved(tmp_path, "all_en.ttl.bz2", bz2.compress(text.encode()))) == {
        ("Jörg_Möller", "name", "Jörg Möller"),
        ("Jörg_Möller", "alias", '"Red" Jörg'),
        ("Jörg_Möller", "type", "Category:Smiths"),
        ("Jörg_Möller", "type", "dbo:Person"),
        ("Category:Smiths", "broader", "Category:Artisans"),
        ("Category:Smiths", "type_name", "Smiths"),
        ("Moeller", "redirect", "Jörg_Möller"),
    }


def test_wordnet_types_are_one_across_sources_and_apart_from_categories():
    key = type_key("http://dbpedia.org/class/yago/HeadOfState110164747")
    assert key == type_key(f"{YAGO}wordnet_head_of_state_110164747")
    assert (type_scheme(key), type_label(key)) == ("wordnet", "head of state")
    assert type_scheme(type_key("http://dbpedia.org/class/yago/WikicatSaxonQueens")) == "wikicategory"


@pytest.mark.parametrize(
    ("predicate", "date", "year"),
    [
        (f"{WDT}P569", "-0099-07-12T00:00:00Z", -100),
        (f"{WDT}P569", "0000-01-01T00:00:00Z", -1),
        ("http://schema.org/birthDate", "-0099", -100),
        (f"{DBO}birthYear", "-0100", -100),
        (f"{DBO}birthDate", "0912-11-23", 912),
    ],
)
def test_years_before_christ(predicate, date, year):
    assert [fact.number for fact in read_triples([(f"{WD}Q1", predicate, date, "")])] == [year]


BAD_LINES = [
    f'<{WD}Q2 2> <{LABEL}> "Space"@en .'.encode(),
    f'<{WD}Q2> <{LABEL}> "Tag"@en_US .'.encode(),
    f'<{WD}Q2> <{LABEL}> "Escape \\uD800"@en .'.encode(),
    f'<{WD}Q2> <{LABEL}> "Latin \xe9"@en .'.encode("latin-1"),
]


@pytest.mark.parametrize("bad", BAD_LINES)
@pytest.mark.parametrize(("name", "first"), [("a.nt", b"# made up"), ("a.ttl", b"@prefix x: <http://x/> .")])
def test_a_bad_line_is_located_and_the_rest_is_read(tmp_path, bad, name, first):
    good = [f'<{WD}Q{n}> <{LABEL}> "Oda"@en .'.encode() for n in (1, 3)]
    report = Report()
    facts = facts_of(saved(tmp_path, name, b"\n".join([first, good[0], bad, good[1]])), report)
    assert {fact for fact in facts if fact[0] != "Q2"} == {("Q1", "name", "Oda"), ("Q3", "name", "Oda")}
    assert [problem.line for problem in report.skipped] == [3]
    assert report.counts["bad lines skipped"] == 1


def test_lines_keep_their_numbers_across_blocks_and_workers(tmp_path, monkeypatch):
    monkeypatch.setattr("notables.knowledge.formats.lines._BLOCK_BYTES", 200)
    lines = [f'<{WD}Q{n}> <{LABEL}> "Oda"@en .' if n != 17 else "oops" for n in range(1, 30)]
    report = Report()
    assert len(facts_of(saved(tmp_path, "a.nt", "\n".join(lines)), report, workers=2)) == 28
    assert [problem.line for problem in report.skipped] == [17]


@given(st.text(min_size=1).filter(lambda text: "\0" not in text))
def test_a_literal_is_read_as_rdflib_writes_it(text):
    graph = rdflib.Graph()
    graph.add((rdflib.URIRef(f"{WD}Q1"), rdflib.URIRef(LABEL), rdflib.Literal(text, lang="en")))
    block = Block("a.nt", 1, graph.serialize(format="nt").strip().encode())
    assert list(rdf.read_ntriples(block, Report())) == list(graph_triples(graph)) == [(f"{WD}Q1", LABEL, text, "en")]


@given(st.text(' <>"\\@^.#_:a1\t\n\r', max_size=60))
def test_every_line_is_a_triple_passed_over_or_reported(text):
    good = ntriples((f"{WD}Q1", LABEL, '"Oda"@en'))
    report = Report()
    triples = list(rdf.read_ntriples(Block("a.nt", 1, f"{text}\n{good}oops".encode()), report))
    assert triples[-1] == (f"{WD}Q1", LABEL, "Oda", "en")
    assert report.skipped[-1].line == text.count("\n") + 3


def test_other_languages_give_aliases_on_request(tmp_path):
    path = saved(tmp_path, "a.nt", ntriples((f"{WD}Q1", LABEL, '"Karl"@de'), (f"{WD}Q1", LABEL, '"Carlo"@it')))
    assert facts_of(path) == set()
    assert facts_of(path, languages=["de"]) == {("Q1", "alias", "Karl")}


def claim(value, rank="normal"):
    snak = {"snaktype": "somevalue"} if value is None else {"snaktype": "value", "datavalue": {"value": value}}
    return {"rank": rank, "mainsnak": snak}


ODA = {
    "id": "Q77",
    "labels": {"mul": {"value": "Oda"}},
    "aliases": {"mul": [{"value": "Red Oda"}], "de": [{"value": "Rote Oda"}]},
    "descriptions": [],
    "sitelinks": {"enwiki": {"title": "Oda of Mark"}, "dewiki": {"title": "Oda"}},
    "claims": {
        "P31": [claim({"numeric-id": 5})],
        "P106": [claim({"id": "Q116"}), claim({"id": "Q999"}, "deprecated"), claim(None)],
        "P569": [claim({"time": "-0120-00-00T00:00:00Z"}), claim({"time": "-0100-00-00T00:00:00Z"}, "preferred")],
        "P570": [claim({"time": "-0100-00-00T00:00:00Z", "precision": 7})],
    },
}
ODA_FACTS = {
    ("Q77", "name", "Oda"),
    ("Q77", "alias", "Oda"),
    ("Q77", "alias", "Red Oda"),
    ("Q77", "same", "Oda_of_Mark"),
    ("Q77", "sitelinks", 2),
    ("Q77", "type", "Q5"),
    ("Q77", "type", "Q116"),
    ("Q77", "born", -100),
}


@pytest.mark.parametrize(
    "text",
    [
        f"[\n{json.dumps(ODA)}\n]\n",
        f"[\r\n{json.dumps(ODA)},\r\n",
        json.dumps(ODA),
        json.dumps(ODA, indent=2),
        json.dumps([ODA]),
        json.dumps([ODA], indent=1),
        json.dumps({"entities": {"Q77": ODA, "Q0": {"id": "Q78", "missing": ""}}, "success": 1}),
    ],
    ids=["dump", "head of a dump", "a line", "indented", "list", "indented list", "api"],
)
def test_wikidata_json(tmp_path, text):
    assert facts_of(saved(tmp_path, "wikidata.json", text)) == ODA_FACTS


def test_a_bad_line_of_wikidata_is_located(tmp_path):
    town = {"id": "Q9", "labels": {"en": {"value": "Mark"}}, "aliases": [], "claims": {"P31": [claim({"id": "Q515"})]}}
    lines = ["[", json.dumps(town) + ",", '{"id": "Q1", "labels": 3},', json.dumps(ODA) + ",", '{"id": "Q2", "lab']
    path, report = saved(tmp_path, "dump.json", "\n".join(lines)), Report()
    assert {("Q9", "name", "Mark"), ("Q9", "person"), *ODA_FACTS} <= facts_of(path, report)
    assert [problem.line for problem in report.skipped] == [3, 5]
    assert facts_of(path, people_only=True) == ODA_FACTS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dictionary", "Red Oda!\t0.75 Oda_of_Mark D W:20/30 W08 WDB Wx:4/4 dl:0/1 w:5/5 w':1/1\n red\t0 Red KB f\n"),
        ("inv.dict", "Oda_of_Mark\t0.5 Red Oda!\tW:20/40 Wx:4/10 w:5/5 w':1/5\n"),
        ("inv.dict", "Oda_of_Mark\t0.5 Red Oda! W:20/40 Wx:4/10 w:5/5 w':1/5\n"),
        ("inv.dict", "Oda_of_Mark\t0.5 Red Oda! W:30/60 W08 WDB\n"),
        ("dictionary.txt", "Red Oda!\t0.03 Oda_of_Mark\n"),
    ],
)
def test_the_cross_lingual_dictionary(tmp_path, name, text):
    assert facts_of(saved(tmp_path, name, text)) == {("Oda_of_Mark", "anchor", "Red Oda!", 30)}


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.nt", b"", "empty"),
        ("a.nt", b"Not triples\nat all\n", "a.nt:1: not a triple"),
        ("a.csv", b"name\nOda\x00\x01\x02\n", "UTF-8"),
        ("a.nt.bz2", bz2.compress(b"# one\n" * 100)[:-9], "cut off"),
        ("a.owl", b"<?xml version='1.0'?>", "N-Triples and Turtle"),
        ("a.json", b'{\n  "labels": ', "not whole JSON"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, problem):
    with pytest.raises(InputError, match=problem):
        facts_of(saved(tmp_path, name, content))


def test_faults_far_into_a_turtle_file(tmp_path):
    start = "@prefix x: <http://x/> .\n"
    numbers = "".join(f"x:a x:b {number * 7919} .\n" for number in range(30_000))
    with pytest.raises(InputError, match="cut off"):
        facts_of(saved(tmp_path, "a.ttl.gz", gzip.compress((start + numbers).encode())[:-2000]))
    with pytest.raises(InputError, match="check the quotes"):
        facts_of(saved(tmp_path, "b.ttl", start + 'x:a x:b """' + ("a" * 1023 + "\n") * 20_000))


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("notables.files.MAX_TEXT_BYTES", 1 << 20)
    with pytest.raises(InputError, match="a line of more than 1 MB"):
        facts_of(saved(tmp_path, "a.nt", b"<" + b"a" * (6 << 20)))


def test_prose_is_left_to_the_readers_of_pages(tmp_path):
    assert read_knowledge(str(saved(tmp_path, "Oda.txt", "Her name was Oda.\n")), Report()) is None


def test_what_wikidata_says_of_its_own_pages_is_not_said_of_the_item(tmp_path):
    page, schema = "https://en.wikipedia.org/wiki/Oda", "http://schema.org/"
    text = ntriples(
        ("https://www.wikidata.org/wiki/Special:EntityData/Q77", TYPE, f"{schema}Dataset"),
        (f"{WD}Q77", f"{WDT}P106", "http://www.wikidata.org/.well-known/genid/0a1b"),
        (page, TYPE, f"{schema}Article"),
        (page, f"{schema}about", f"{WD}Q77"),
        ("https://en.wikiquote.org/wiki/Oda", f"{schema}name", '"Oda"@en'),
    )
    assert facts_of(saved(tmp_path, "all.nt", text)) == {("Q77", "same", "Oda")}


def test_turtle_as_people_write_it(tmp_path):
    text = f'PREFIX s: <https://schema.org/>\n<#oda> a s:Person; s:name "Oda"; s:sameAs <{WD}Q77> .\n'
    oda = "file:///mine#oda"
    assert facts_of(saved(tmp_path, "mine.txt", text)) == {
        (oda, "type", "schema:Person"),
        (oda, "name", "Oda"),
        (oda, "same", "Q77"),
    }
