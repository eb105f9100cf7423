import shutil
from pathlib import Path

import pytest
import rdflib
from support.graphs import contents

from notables import InputError, Report, StoreError
from notables.store import export_graph, import_graph, open_store, stats
from notables.store.transfer import parquet


def test_a_graph_goes_to_either_engine_and_back_without_loss(sample, sample_export, graph, tmp_path, cli):
    cli("import", sample_export, "--graph", graph)
    assert "nodes exported" in cli("export", tmp_path / "again", "--graph", graph).stderr
    import_graph(tmp_path / "again", tmp_path / "back")
    assert contents(tmp_path / "back") == contents(graph) == contents(sample)
    assert contents(sample).total() == sum(row.count for row in stats(sample)) > 1000


def test_odd_values_and_equal_edges_survive(store, tmp_path):
    store.create("NameSet", [{"id": "", "name": "", "variants": [], "score": 1e-300}])
    store.create("NameSet", [{"id": '毛\n"', "variants": ["", "2020-01-01"], "rank": -(2**62)}])
    store.create("Entity", [{"id": "null"}])
    for _ in range(2):
        store.link("NameSet-REFERS_TO-Entity", [{"src": "", "dst": "null"}])
    export_graph(tmp_path / "out", store)
    import_graph(tmp_path / "out", tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(store)
    assert sorted(contents(store).values()) == [1, 1, 1, 2]


def test_an_import_that_was_cut_off_shuts_others_out_and_goes_on(sample, sample_export, graph, monkeypatch):
    def interrupt(report):
        if report.counts["edges imported"] > 300:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), open_store(graph, write=True) as store:
        store.rows_in_order = 70
        import_graph(sample_export, store, report=Report(on_progress=interrupt))
    with pytest.raises(StoreError, match="import into this graph has not ended"):
        stats(graph)
    import_graph(sample_export, graph)
    assert contents(graph) == contents(sample)


def test_an_import_leaves_a_graph_with_data_alone(sample_export, store):
    store.create("Entity", [{"id": "Oda"}])
    with pytest.raises(StoreError, match="not empty"):
        import_graph(sample_export, store)
    assert stats(store) == [("node", "Entity", 1)]


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("Name.parquet", lambda data: data[:-10], "Name.parquet: is cut off"),
        ("Name.parquet", None, "Name.parquet: No such file"),
        (parquet.MANIFEST, None, "not a folder that `notables export` wrote"),
        (parquet.MANIFEST, lambda data: data[:20], "is damaged"),
        (parquet.MANIFEST, lambda data: data.replace(b'"format": ', b'"format": 9'), "upgrade"),
        (parquet.MANIFEST, lambda data: data.replace(b'"Name"', b'"../Name"'), "does not know"),
    ],
)
def test_a_faulty_export_is_refused_before_a_graph_is_made(sample_export, tmp_path, file, change, message):
    path = shutil.copytree(sample_export, tmp_path / "export") / file
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(InputError, match=message):
        import_graph(path.parent, tmp_path / "graph")
    assert not (tmp_path / "graph").exists()


def test_an_export_replaces_only_an_export_and_only_when_whole(sample, tmp_path):
    with open_store(None) as small:
        small.create("Correction", [{"id": "c"}])
        export_graph(out := tmp_path / "out", small)
    with pytest.raises(ZeroDivisionError):
        export_graph(out, sample, report=Report(on_progress=lambda _: 1 / 0))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["Correction.parquet", parquet.MANIFEST, "out"]
    export_graph(out, sample)
    assert (out / "Name.parquet").exists() and not (out / "Correction.parquet").exists()
    (out / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="something other than an export"):
        export_graph(out, sample)
    with pytest.raises(InputError, match="graph's own folder"):
        export_graph(Path(sample) / "graph.lbug", sample, turtle=True)


def test_turtle_has_every_node_and_the_usual_terms(either_sample, tmp_path):
    export_graph(tmp_path / "graph.ttl", either_sample)
    rdf = rdflib.Graph().parse(tmp_path / "graph.ttl")
    kings = rdf.query("SELECT ?alias { [] a [rdfs:label 'monarch'] ; n:born 1491 ; skos:altLabel ?alias }")
    assert {str(row.alias) for row in kings} == {"Henry VIII", "Henry VIII of England"}
    counts = {row.name: row.count for row in stats(either_sample)}
    assert len(rdf.query("SELECT * { ?s a n:Sentence }")) == counts["Sentence"]
    assert len(rdf.query("SELECT * { ?s rdf:predicate n:SAME_AS ; n:rule ?rule }")) == counts["Name-SAME_AS-Name"]
