from itertools import permutations

import pytest
import rdflib
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.graphs import contents
from support.knowledge import (
    DBO,
    DBR,
    LABEL,
    SAME,
    SUBCLASS,
    TYPE,
    WD,
    WDT,
    YAGO,
    edges,
    entities,
    extracted,
    ntriples,
    saved,
)

import notables
from notables import InputError, NotablesError, Report, open_store
from notables.knowledge import (
    Entity,
    Fact,
    Records,
    Says,
    aliases,
    entity_anchors,
    has_knowledge,
    load_knowledge,
    meanings,
    resolve,
    string_anchors,
)
from notables.knowledge.ingest.stage import staging
from notables.records import Meaning, Page
from notables.text import fold

BIOGRAPHY = "Oda Maria Brandt (912–973) was a queen of [Mark|the Mark]. She founded an abbey."


@pytest.fixture
def sources(tmp_path):
    """One queen under five ids, of which no source has all."""
    dump = ntriples(
        (f"{YAGO}Oda_Mark", SAME, f"{WD}Q77"),
        (f"{YAGO}Oda_Mark", TYPE, f"{YAGO}Queen"),
        (f"{WD}Q77", WDT + "P106", f"{WD}Q116"),
        (f"{WD}Q77", WDT + "P569", '"0910-01-01T00:00:00Z"'),
        (f"{DBR}Red_Oda", DBO + "wikiPageRedirects", f"{DBR}Oda_of_Mark"),
        (f"{DBR}Red_Oda", LABEL, '"Red Oda"@en'),
        (f"{YAGO}Bruno", TYPE, f"{YAGO}Queen"),
    )
    more = ntriples(
        ("https://en.wikipedia.org/wiki/Oda_of_Mark", "http://schema.org/about", f"{WD}Q77"),
        (f"{WD}Q116", LABEL, '"monarch"@en'),
        (f"{YAGO}Queen", SUBCLASS, "http://schema.org/Person"),
    )
    pages = extracted(Red_Oda=BIOGRAPHY, Mark="It was ruled by [Red Oda|Oda], and [Oda of Mark|Oda] had [Bruno|a son].")
    return [
        saved(tmp_path, "people.csv", "id,name,aliases,wikidata,born\nQueen_Oda,Oda the Red,Uda,Q77,911\n"),
        saved(tmp_path, "dump.nt", dump),
        saved(tmp_path, "more.nt", more),
        saved(tmp_path, "pages.txt", pages),
    ]


def loaded(*loads):
    with open_store(None) as store:
        for sources in loads:
            load_knowledge(store, sources)
        return contents(store)


def test_one_entity_across_sources(store, sources):
    assert not has_knowledge(store)
    for source in reversed(sources):
        load_knowledge(store, source)
    oda = Meaning("Oda_of_Mark", "Oda the Red", True, 0, 911, 973, description="queen of the Mark")
    ids = ["Oda_of_Mark", "Q77", "Queen_Oda", "Red_Oda", "yago:Oda_Mark"]
    assert has_knowledge(store)
    assert resolve(store, [*ids, "Nobody"]) == dict.fromkeys(ids, oda)
    assert meanings(store, ["ODA", "nobody"]) == {"ODA": [oda._replace(links=2)]}
    assert [tuple(alias) for alias in aliases(store, ["Oda_of_Mark"])["Oda_of_Mark"]] == [
        ("Oda", "wikipedia", 2),
        ("Oda Maria Brandt", "wikipedia", 0),
        ("Oda of Mark", "title", 0),
        ("Oda the Red", "people.csv", 0),
        ("Red Oda", "dump.nt", 0),
        ("Uda", "people.csv", 0),
    ]
    assert edges(store, "ABOUT") == [("about:Mark", "Mark"), ("about:Red_Oda", "Oda_of_Mark")]
    assert ("about:Mark", "Oda_of_Mark", "Oda\nOda") in edges(store, "LINKS_TO", "anchors")
    assert ("yago:Bruno", True) in entities(store, "person")
    assert store.read("MATCH (t:Type {id: 'Q116'}) RETURN t.name AS name") == [{"name": "monarch"}]
    assert len(store.read("MATCH (s:Sentence) RETURN s.id")) == 2
    assert contents(store) == loaded(sources)


def test_the_order_of_loading_does_not_matter(sources):
    together = loaded(sources)
    for order in list(permutations(sources))[7::8]:
        assert loaded(*order) == together, [source.name for source in order]


def test_a_redirect_never_makes_one_entity_of_two_wikidata_items(store):
    rows = {"Oda_Brandt": "Q1", "Ida_Brandt": "Q2", "Bruno_the_Old": "Q3"}
    table = Records("table", [Entity(id, id.replace("_", " "), wikidata=item) for id, item in rows.items()])
    leads = {"Oda_Brandt": "Brandt_sisters", "Ida_Brandt": "Brandt_sisters", "Bruno_the_Old": "Bruno_I", "Q4": "Q1"}
    redirects = Records("redirects", [Fact(title, Says.REDIRECT, target) for title, target in leads.items()])
    sisters = Records("labels", [Fact("Brandt_sisters", Says.NAME, "Brandt sisters")])
    for source in (redirects, sisters, table):
        load_knowledge(store, source)
    found = {item: meaning.entity for item, meaning in resolve(store, ["Q1", "Q2", "Q3", "Q4"]).items()}
    assert found == {"Q1": "Oda_Brandt", "Q2": "Ida_Brandt", "Q3": "Bruno_I", "Q4": "Oda_Brandt"}
    assert contents(store) == loaded([table, sisters, redirects]) == loaded(table, redirects, sisters, redirects, table)


KEYS = st.sampled_from(["A", "B", "C", "Q1", "yago:a", "yago:b"])
FACTS = st.one_of(
    st.builds(Fact, KEYS, st.sampled_from([Says.SAME, Says.REDIRECT]), KEYS, st.just(0)),
    st.builds(
        Fact,
        KEYS,
        st.sampled_from([Says.NAME, Says.ALIAS, Says.DESCRIPTION]),
        st.sampled_from(["A", "Oda"]),
        st.just(0),
    ),
    st.builds(Fact, KEYS, st.just(Says.ANCHOR), st.just("Oda"), st.integers(1, 3)),
    st.builds(Fact, KEYS, st.sampled_from([Says.BORN, Says.PERSON]), st.just(""), st.integers(0, 1)),
    st.builds(Fact, KEYS, st.just(Says.TYPE), st.sampled_from(["Q1", "yago:t", "dbo:Place"]), st.just(0)),
    st.just(Fact("yago:t", Says.BROADER, "schema:Person")),
)


@settings(max_examples=4, phases=[Phase.generate])
@given(st.lists(FACTS, min_size=5, max_size=12), st.lists(FACTS, min_size=5, max_size=12))
def test_any_two_sources_commute(one, other):
    first, second = Records("one", one), Records("other", other)
    assert loaded(first, second, first) == loaded(second, first)


def test_loading_again_changes_nothing(store, sources, tmp_path):
    load_knowledge(store, sources)
    before = contents(store)
    report = load_knowledge(store, [*sources, saved(tmp_path, "copy.txt", sources[-1].read_text())])
    assert contents(store) == before
    assert report.counts["rows written"] == report.counts["biographies written"] == 0


@pytest.mark.parametrize(
    "step",
    [("merge", "Entity"), ("delete", "Entity"), ("link", "Type-SUBCLASS_OF-Type"), ("link", "Entity-IS_A-Type")],
    ids="-".join,
)
def test_a_load_that_is_cut_off_can_be_run_again(store, sources, monkeypatch, step):
    method, table = step
    write = getattr(store, method)

    def write_and_stop(name, rows):
        write(name, rows)
        if name == table:
            raise KeyboardInterrupt

    load_knowledge(store, [sources[0], sources[3]])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, method, write_and_stop)
        load_knowledge(store, sources[1:])
    load_knowledge(store, sources[1:])
    assert contents(store) == loaded(sources)


def test_a_changed_page_takes_the_place_of_its_old_self(store, tmp_path):
    load_knowledge(
        store, saved(tmp_path, "old.txt", extracted(Oda=BIOGRAPHY, Abbey="Of [Mark|the Mark] and [Oda|her]."))
    )
    load_knowledge(store, saved(tmp_path, "new.txt", extracted(Oda="Oda (912–973) was a queen of [Saxony|Saxons].")))
    load_knowledge(store, saved(tmp_path, "bare.txt", extracted(Oda="Oda (912–973) was a queen without links.")))
    assert [(src, links) for src, _, links in edges(store, "KNOWN_AS", "links") if links] == [
        ("Mark", 1),
        ("Oda", 1),
        ("Saxony", 1),
    ]
    assert store.read("MATCH (s:Sentence) RETURN s.text AS text") == [{"text": "Oda (912–973) was a queen of Saxons."}]


def test_an_edited_table_replaces_what_it_gave(store, tmp_path):
    load_knowledge(store, saved(tmp_path, "people.csv", "id,name,aliases,types,born\nOda,Ada,Wrong,city,900\n"))
    load_knowledge(store, saved(tmp_path, "people.csv", "id,name,aliases,types,born\nOda,Oda,,human,912\n"))
    assert entities(store, "name", "person", "born") == {("Oda", "Oda", True, 912)}
    assert edges(store, "IS_A") == [("Oda", "human")]
    assert store.read("MATCH (f:Form) RETURN f.id AS id") == [{"id": "oda"}]


def test_row_numbers_and_shared_aliases_join_nobody(store, tmp_path):
    tables = [saved(tmp_path, f"{name}.csv", f"id,name,aliases\n1,{name},Red\n") for name in ("Oda", "Bruno")]
    load_knowledge(store, tables)
    assert [meaning.name for meaning in meanings(store, ["red"])["red"]] == ["Bruno", "Oda"]


def test_a_row_twice_and_two_persons_of_one_type(store):
    rows = [Entity(name, name, types=("human",)) for name in ("Oda", "Oda", "Bruno")]
    load_knowledge(store, Records("mine", rows))
    assert edges(store, "IS_A") == [("Bruno", "human"), ("Oda", "human")]
    assert edges(store, "KNOWN_AS", "source") == [("Bruno", "bruno", "mine"), ("Oda", "oda", "mine")]


def test_chains_and_loops_of_redirects_end(store):
    moves = ["AB", "BC", "XY", "YX", "ZZ"]
    load_knowledge(store, Records("dump", [Page(old, "dump", redirect=new) for old, new in moves]))
    assert {title: m.entity for title, m in resolve(store, "ABCXYZ").items()} == dict(
        zip("ABCXYZ", "CCCXXZ", strict=True)
    )


def test_a_huge_anchor_is_refused_by_name(store, tmp_path):
    path = saved(tmp_path, "dictionary", f"{'Long ' * 1800}\t1 Oda W:1/1\nRed Oda\t1 Oda W:2/2\n")
    report = load_knowledge(store, path)
    assert "the anchor 'Long Long" in str(report.skipped[0])
    assert edges(store, "KNOWN_AS", "links") == [("Oda", "oda", 0), ("Oda", "red oda", 2)]


def test_both_probabilities_keep_case_and_punctuation(store, tmp_path):
    lines = [("Oda", "Oda_I", 6), ("Oda", "Oda_II", 2), ("ODA", "Aid", 5), ("Oda!", "Oda_I", 4)]
    load_knowledge(store, saved(tmp_path, "dictionary", "".join(f"{s}\t1 {t} W:{n}/9\n" for s, t, n in lines)))
    load_knowledge(store, saved(tmp_path, "inv.dict", "".join(f"{t}\t1 {s}\tW:{n}/9\n" for s, t, n in lines)))
    assert string_anchors("Oda", store) == [("Oda", "Oda_I", 6, 0.75, 0.6), ("Oda", "Oda_II", 2, 0.25, 1)]
    assert entity_anchors("Oda I", store) == [("Oda", "Oda_I", 6, 0.75, 0.6), ("Oda!", "Oda_I", 4, 1, 0.4)]


def test_an_rdflib_graph(store):
    graph = rdflib.Graph().parse(
        data=f'<{DBR}Oda> a <{DBO}Person>; <{LABEL}> "Oda I"@en. [] <{LABEL}> "x".', format="ttl"
    )
    load_knowledge(store, graph)
    assert entities(store, "name", "person") == {("Oda", "Oda I", True)}


def test_people_only(store, sources):
    load_knowledge(store, sources, people_only=True)
    assert entities(store) == {("Oda_of_Mark",), ("yago:Bruno",)}
    assert meanings(store, ["Oda"])["Oda"][0].links == 2
    assert store.read("MATCH (t:Type {id: 'Q116'}) RETURN t.name AS name") == [{"name": "monarch"}]


def test_named_only(store, tmp_path):
    table = saved(tmp_path, "all.csv", "name,aliases\nIda Maria Brandt,Ida Brandt\nMark,\nTom King,\n")
    with pytest.raises(NotablesError, match="load the articles first"):
        load_knowledge(store, table, named_only=True)
    notables.load(
        [saved(tmp_path, "a.txt", extracted(Wars="General Ida Brandt said that she had left [Mark|home]."))],
        graph=store,
    )
    load_knowledge(store, table, named_only=True)
    assert entities(store, "name") == {("Ida_Maria_Brandt", "Ida Maria Brandt"), ("Mark", "Mark")}


def test_a_source_that_fails_adds_nothing(store, tmp_path):
    def cut_off():
        yield from (Fact(f"Q{n}", Says.NAME, "Half") for n in range(1, 60_000))
        raise InputError("feed", "cut off")

    sources = [Records("feed", cut_off()), saved(tmp_path, "good.csv", "name\nOda\n"), tmp_path / "missing.nt"]
    report = Report()
    load_knowledge(store, sources, report=report)
    assert [problem.source for problem in report.failed] == ["feed", str(sources[2])]
    with pytest.raises(InputError, match=r"missing\.nt"):
        load_knowledge(store, [saved(tmp_path, "more.csv", "name\nBruno\n"), sources[2]])
    assert entities(store) == {("Oda",)}


@settings(max_examples=20)
@given(st.lists(st.text("aZ9 -'é\n") | st.text(), min_size=20))
def test_sql_folds_as_python_does(texts):
    with staging(Report()) as stage:
        assert stage.sql("SELECT form(unnest(?))", [texts]).fetchall() == [(fold(text),) for text in texts]


def test_the_real_samples(data):
    with open_store(None) as store:
        report = load_knowledge(store, [data / "knowledge", data / "wikipedia" / "enwiki-tables.xml.bz2"])
        found = resolve(store, ["Q42", "yago:Belgium", "Chrysler_Horizon", "Walter_Warlimont"])
    assert not report.skipped
    assert found["Q42"][:6] == ("Douglas_Adams", "Douglas Adams", True, 0, 1952, 2001)
    assert found["yago:Belgium"][:3] == ("Belgium", "Belgium", False)
    assert found["Chrysler_Horizon"].name == "Simca-Talbot Horizon"
    assert found["Walter_Warlimont"].person


def test_what_makes_a_person(store):
    types = {
        "naval officer": True,
        "political party": False,
        "theater": None,
        "wikicat_Saxon_queens_of_Mark": True,
        "wikicat_People_from_Mark": True,
        "Category:912_births": True,
        "wikicat_Abbeys_founded_by_queens": None,
        "wikicat_Mark_Kings": None,
        "wikicat_Portable_media_players": None,
    }
    rows = [Entity(f"row{n}", "Oda", types=(name,)) for n, name in enumerate(types)]
    rows += [Entity("dated", "Oda", born=912), Entity("town", "Oda", types=("town",), born=912)]
    load_knowledge(store, Records("mine", rows))
    expected = {(f"row{n}", person) for n, person in enumerate(types.values())}
    assert entities(store, "person") == expected | {("dated", True), ("town", False)}


def test_a_family_name_in_a_dump_is_no_thing_called_so(tmp_path):
    label = saved(tmp_path, "labels.nt", ntriples((f"{WD}Q9", LABEL, '"Brandt"@en')))
    kind = saved(tmp_path, "types.nt", ntriples((f"{WD}Q9", WDT + "P31", f"{WD}Q101352")))
    for order in ((label, kind), (kind, label)):
        with open_store(None) as store:
            for source in order:
                load_knowledge(store, source)
            assert meanings(store, ["Brandt"]) == {}


def test_of_several_labels_the_one_in_the_title_is_the_name(store):
    load_knowledge(store, Records("dump", [Fact("Oda_(queen)", Says.NAME, name) for name in ("Auda", "Oda")]))
    assert entities(store, "name") == {("Oda_(queen)", "Oda")}


def test_a_load_that_can_give_nothing_says_so(store, tmp_path):
    path = saved(tmp_path, "facts.nt", ntriples((f"{WD}Q1", WDT + "P17", f"{WD}Q2")))
    assert "no names, types or ids" in str(load_knowledge(store, path).skipped[0])
    with pytest.raises(NotablesError, match="'german' is not a language code"):
        load_knowledge(store, path, languages=["German"])
