"""A user's table that is edited and loaded again."""

import pytest
from support.graphs import contents
from support.knowledge import DBR, LABEL, SAME, WD, edges, entities, extracted, ntriples, saved

import notables
from notables import Report, open_store
from notables.knowledge import load_knowledge, resolve

HEADER = "id,name,aliases,types,wikidata,born\n"
IDA = "Ida_Brandt,Ida Brandt,The Fox,human|admiral,Q1,1850\n"
ARTICLE = "Admiral [[Ida Brandt]] sailed in 1900 with Captain Tom King. King said that he knew [[Eva Holm]]."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (IDA + ",Tom King,,human|pirate,,\n", IDA),
        (IDA + ",Tom Kign,Red Tom,human,,\n", IDA + ",Tom King,Red Tom,human,,\n"),
        (IDA.replace("Q1", "Q11"), IDA),
        (IDA + "Eva_Holm,Eva Holm,,human,Q1,1700\n", IDA + "Eva_Holm,Eva Holm,,human,Q2,1700\n"),
        (IDA.replace("Ida_Brandt", "Ida_Brand") + "7,Tom King,,,Q3,\n", IDA + "8,Tom King,,,,\n"),
    ],
    ids=["deleted", "renamed", "wrong item", "another's item", "other ids"],
)
def test_the_graph_is_as_if_only_the_last_edition_had_been_loaded(tmp_path, before, after):
    def graph_after(*editions):
        with open_store(None) as store:
            notables.load(saved(tmp_path, "Fleet.wiki", ARTICLE), graph=store)
            for rows in editions:
                notables.load_knowledge(saved(tmp_path, "crew.csv", HEADER + rows), graph=store)
            return contents(store)

    assert graph_after(before, after) == graph_after(after)


OTHERS = {
    "dump.nt": ntriples(
        (f"{DBR}Ida_Brandt", SAME, f"{WD}Q1"),
        (f"{DBR}Ida_Brandt", "http://dbpedia.org/ontology/birthYear", '"1849"'),
        (f"{DBR}Eva_Holm", SAME, f"{WD}Q2"),
        (f"{WD}Q2", LABEL, '"Eva Holm"@en'),
    ),
    "known.csv": HEADER + "Ida_Brandt,Ida Brandt,,human,Q1,1851\nEva_Holm,Eva Holm,,human,Q2,1700\n",
}


@pytest.mark.parametrize(
    ("other", "other_is_first", "before", "after"),
    [
        ("dump.nt", True, IDA, IDA.replace("1850", "")),
        ("known.csv", False, IDA.replace("Q1", "Q11"), IDA.replace("1850", "")),
        ("dump.nt", False, "Tom_King,Tom King,,human,Q2,1800\n", "Tom_King,Tom King,,human,Q3,1800\n"),
        ("known.csv", True, "7,Tom King,,human,Q2,1600\n", "7,Tom King,,human,,1600\n"),
    ],
    ids=["overruled year", "unknown item", "a dump's item", "another table's item"],
)
def test_a_slip_is_taken_back_beside_another_source(tmp_path, other, other_is_first, before, after):
    def graph_after(first, *editions):
        with open_store(None) as store:
            files = [(other, OTHERS[other]), ("crew.csv", HEADER + first)][:: 1 if other_is_first else -1]
            for name, text in (*files, *(("crew.csv", HEADER + rows) for rows in editions)):
                load_knowledge(store, saved(tmp_path, name, text))
            return contents(store)

    assert graph_after(before, after) == graph_after(after)


def test_an_unrelated_table_in_the_same_place_removes_nobody_and_an_edition_says_whom(store, tmp_path):
    def load(*people):
        return load_knowledge(store, saved(tmp_path, "crew.csv", "\n".join(["name", *people]))).notices

    load("Ida Brandt", "Eva Holm", "Tom King")
    assert "former rows are kept" in load("Bo Ek", "Ulf Lind", "Tom King")[0]
    assert len(entities(store)) == 5
    assert load("Bo Ek", "Tom King") == ["removed, as no longer in the table: Ulf Lind"]


def test_what_other_sources_say_outlasts_the_row(store, tmp_path):
    table = saved(tmp_path, "crew.csv", HEADER + IDA + ",Eva Holm,Evi,,,\n,Tom King,,,,\n,Bo Ek,,,,\n")
    dump = ntriples((f"{WD}Q1", LABEL, '"I. Brandt"@en'), (f"{DBR}Tom_King", SAME, f"{WD}Q3"))
    others = [saved(tmp_path, "dump.nt", dump), saved(tmp_path, "page.txt", extracted(Fleet="Of [Eva Holm|Holm]."))]
    load_knowledge(store, [table, *others])
    report = load_knowledge(store, saved(tmp_path, "crew.csv", HEADER))
    assert report.counts["entities removed"] == 1
    assert entities(store, "name", "wikidata") == {
        ("Ida_Brandt", "I. Brandt", "Q1"),
        ("Eva_Holm", "Eva Holm", None),
        ("Tom_King", "Tom King", "Q3"),
        ("Fleet", "Fleet", None),
    }
    assert {form for _, form in edges(store, "KNOWN_AS")} == {"i brandt", "eva holm", "holm", "tom king", "fleet"}


def test_a_wrong_item_is_taken_back_from_someone_who_has_a_page(store, tmp_path):
    load_knowledge(store, saved(tmp_path, "page.txt", extracted(Ida_Brandt="She sailed.")))
    for row in (IDA.replace("Q1", "Q11"), IDA):
        load_knowledge(store, saved(tmp_path, "crew.csv", HEADER + row))
    assert list(resolve(store, ["Q1", "Q11"])) == ["Q1"]


@pytest.mark.parametrize("rest", ["Eva Holm,17OO\n", 'Eva Holm,"1700\n'], ids=["a bad row", "a bad file"])
def test_a_slip_removes_nobody(store, tmp_path, rest):
    load_knowledge(store, saved(tmp_path, "crew.csv", "name,born\nBo Ek,\nEva Holm,1700\n"))
    load_knowledge(store, saved(tmp_path, "crew.csv", f"name,born\nBo Ek,\n{rest}"), report=Report())
    assert entities(store, "born") == {("Bo_Ek", None), ("Eva_Holm", 1700)}


def test_tables_of_one_name_in_two_folders_stay_apart(store, tmp_path):
    for folder, name in (("navy", "Ida Brandt"), ("army", "Tom Kign"), ("army", "Tom King"), ("navy", "Ida Brandt")):
        load_knowledge(store, saved(tmp_path, f"{folder}/crew.csv", f"id,name\n1,{name}\n"))
    assert edges(store, "KNOWN_AS", "source") == [
        ("table:army/crew.csv:1", "tom king", "army/crew.csv"),
        ("table:crew.csv:1", "ida brandt", "crew.csv"),
    ]


@pytest.mark.parametrize(("rows", "left"), [("Ada\nBo\n", {"Ada", "Bo"}), ("Ada\nDi\n", {"Ada", "Bo", "Cy", "Di"})])
def test_a_table_that_has_moved_is_known_by_its_rows(store, tmp_path, rows, left):
    load_knowledge(store, old := saved(tmp_path, "old/crew.csv", "name\nAda\nBo\nCy\n"))
    old.unlink()
    load_knowledge(store, saved(tmp_path, "new/crew.csv", f"name\n{rows}"))
    assert {id for (id,) in entities(store)} == left


def test_unrelated_tables_saved_in_turn_to_one_place_all_stay(store, tmp_path):
    for rows in ("Ada\nBo\n", "Cy\nDi\n", "Ed\nFay\nGus\n", "Ed\nFay\n"):
        load_knowledge(store, saved(tmp_path, "batch.csv", f"name\n{rows}"))
    assert {id for (id,) in entities(store)} == {"Ada", "Bo", "Cy", "Di", "Ed", "Fay"}


def test_standard_input_only_adds(cli, graph):
    for rows in ("Ada\nBo\nCy\n", "Ada\nBo\n"):
        cli("knowledge", "load", "-", "--graph", graph, stdin=f"name\n{rows}")
    with open_store(graph) as store:
        assert len(edges(store, "KNOWN_AS")) == 3


@pytest.mark.parametrize("method", ["merge", "delete"])
def test_a_new_edition_that_is_cut_off_can_be_loaded_again(tmp_path, monkeypatch, method):
    def stop(*arguments):
        write(*arguments)
        raise KeyboardInterrupt

    with open_store(tmp_path / "graph", write=True) as store:
        load_knowledge(store, saved(tmp_path, "crew.csv", HEADER + IDA + "Bo,Bo,,,Q1,\n,Tom King,,pirate,Q3,\n"))
        table = saved(tmp_path, "crew.csv", HEADER + IDA + "Bo,Bo Ek,,,Q2,\n")
        write = getattr(store, method)
        monkeypatch.setattr(store, method, stop)
        with pytest.raises(KeyboardInterrupt):
            load_knowledge(store, table)
    for graph in ("graph", "fresh"):
        notables.load_knowledge(table, graph=tmp_path / graph)
    assert contents(tmp_path / "graph") == contents(tmp_path / "fresh")
