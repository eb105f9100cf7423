"""The stored example of every format opens with all its nodes and edges."""

import os
import tarfile
from collections import Counter
from pathlib import Path

import orjson
import pyarrow.parquet as pq
import pytest
from support.graphs import contents
from support.stores import run_on_server

from notables.people.persons import person_id
from notables.ranking.run import refresh
from notables.store import import_graph, open_store, query
from notables.store.ladybug.embedded import Embedded
from notables.store.schema import FORMAT, schema
from notables.store.upgrades import RENAMED, upgrade

STORED = Path(__file__).parents[1] / "stored"
EXAMPLES = sorted(path.name for path in STORED.glob("graph-*"))


def unpack(example, folder):
    with tarfile.open(STORED / example / "embedded.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "graph"


def exported(example):
    """The rows of each table, as they were written."""
    return {path.stem: pq.read_table(path).to_pylist() for path in (STORED / example / "export").glob("*.parquet")}


def check(graph, example):
    found = [(table, orjson.loads(row)) for table, row in contents(graph).elements()]
    old = example != f"graph-{FORMAT}"
    for name, rows in exported(example).items():
        columns = {was: RENAMED.get(name, {}).get(was, was) for was in rows[0] if was != "stale"}
        wanted = Counter(repr([row[was] for was in columns]) for row in rows)
        assert Counter(repr([row[now] for now in columns.values()]) for t, row in found if t == name) == wanted, name
    assert {row["stale"] for table, row in found if table == "Topic"} == {old}
    people = {row["person"] for row in query("variants", graph, {"name": "Cromwell"})}
    assert people == {"Thomas Cromwell", "Oliver Cromwell"}


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_folder_opens_for_a_reader(example, tmp_path):
    check(unpack(example, tmp_path), example)


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_export_is_imported(example, graph):
    import_graph(STORED / example / "export", graph)
    check(graph, example)


def test_a_migration_can_be_cut_off_before_any_file_gets_its_name(tmp_path, monkeypatch):
    """Each attempt gets one file further than the last."""
    graph, replace, attempts = unpack("graph-1", tmp_path), os.replace, 0
    old = (graph / "graph.lbug").read_bytes()

    def replace_or_stop(*paths):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_or_stop)
    while True:
        allowed = iter(range(attempts))
        try:
            with open_store(graph):
                break
        except KeyboardInterrupt:
            attempts += 1
            assert (graph / "journal.sqlite").exists() or (graph / "graph.lbug").read_bytes() == old
    assert attempts > 2
    check(graph, "graph-1")


@pytest.fixture
def old_on_neo4j(neo4j_graph):
    """Format 1 as its release laid it out. Gives the address and the prefix."""
    prefix, tables = neo4j_graph.partition("prefix=")[2], exported("graph-1")
    run_on_server(neo4j_graph, f"CREATE (:{prefix}NotablesGraph {{id: 'graph', format: 1, ready: true}})")
    for name in sorted(tables, key=lambda name: "-" in name):
        if "-" in name:
            source, kind, target = name.split("-")
            ends = f"MATCH (a:{prefix}{source} {{id: row.src}}), (b:{prefix}{target} {{id: row.dst}})"
            write = f"{ends} CREATE (a)-[r:{kind}]->(b) SET r = row REMOVE r.src, r.dst"
        else:
            label, write = prefix + name, f"CREATE (n:{prefix}{name}) SET n = row"
            run_on_server(neo4j_graph, f"CREATE CONSTRAINT notables_{label} FOR (n:{label}) REQUIRE n.id IS UNIQUE")
        run_on_server(neo4j_graph, f"UNWIND $rows AS row {write}", rows=tables[name])
    return neo4j_graph, prefix


@pytest.mark.neo4j
def test_a_graph_in_neo4j_is_migrated_by_a_reader(old_on_neo4j):
    address, prefix = old_on_neo4j
    check(address, "graph-1")
    assert run_on_server(address, f"MATCH (g:{prefix}NotablesGraph) RETURN g.format AS n") == [{"n": FORMAT}]
    constraints = run_on_server(address, "SHOW CONSTRAINTS YIELD name")
    assert {f"notables_{prefix}{label}" for label in schema().nodes} <= {row["name"] for row in constraints}


@pytest.mark.neo4j
def test_a_label_that_the_users_own_data_has_stays_theirs(old_on_neo4j):
    address, prefix = old_on_neo4j
    run_on_server(address, f"CREATE (:{prefix}Person {{name: 'Keanu Reeves'}})")
    check(address, "graph-1")
    (ours,) = query("MATCH (p:Person) WHERE p.name IN ['Thomas More', 'Keanu Reeves'] RETURN p", address)
    assert (ours["p"].label, ours["p"].caption) == ("Person", "Thomas More")
    assert run_on_server(address, f"MATCH (p:{prefix}Person) RETURN p.name AS name") == [{"name": "Keanu Reeves"}]


def test_an_old_graph_gets_persons_and_their_company_once(tmp_path):
    with open_store(unpack("graph-1", tmp_path), write=True) as store:
        first = contents(store)
        upgrade(store)
        assert contents(store) == first
        luther = "MATCH (p:Person)-[:REFERS_TO]->(:Entity {id: 'Martin_Luther'})"
        assert store.read(f"{luther} RETURN p.id AS id") == [{"id": person_id("Martin_Luther")}]
        sets = store.read("MATCH (s:NameSet) OPTIONAL MATCH (s)-[i:IS]->(:Person) RETURN s.id, count(i) AS persons")
        assert {row["persons"] for row in sets} == {1}
        pairs = "RETURN a.id AS one, b.id AS other, {} AS n ORDER BY one, other"
        assert store.read("MATCH (a:NameSet)-[w:NAMED_WITH]->(b:NameSet) " + pairs.format("w.sentences")) == store.read(
            "MATCH (a:NameSet)<-[:RESOLVES_TO]-(:Mention)<-[:HAS_MENTION]-(s:Sentence)-[:HAS_MENTION]->(:Mention)"
            "-[:RESOLVES_TO]->(b:NameSet) WHERE a.id < b.id " + pairs.format("count(DISTINCT s.id)")
        )


@pytest.mark.parametrize("shown_as", [None, "St Thomas of Chelsea"])
def test_own_scores_of_an_old_graph_outlive_the_next_derivation(tmp_path, shown_as):
    with Embedded(unpack("graph-1", tmp_path) / "graph.lbug", "format 1", write=True) as old:
        scores = "s.reasons = ['scored in mine.csv'], s.score = CASE s.name WHEN 'Thomas More' THEN 0.75 ELSE 0.25 END"
        old.read(f"MATCH (s:NameSet {{topic: 'reformation'}}) SET {scores}")
        if shown_as:  # As a correction left it.
            old.read("MATCH (s:NameSet {score: 0.75}) SET s.variants = $names", names=[shown_as, "Thomas More"])
    with open_store(tmp_path / "graph", write=True) as store:
        (ranker,) = store.read("MATCH (r:Ranker) RETURN r.content AS content")
        assert [row["variants"][0] for row in orjson.loads(ranker["content"]) if row["score"] > 0.5] == ["Thomas More"]
        refresh(store)
        assert not store.read("MATCH (t:Topic) WHERE t.stale RETURN t.id")
        top = store.read("MATCH (s:NameSet {topic: 'reformation', rank: 1}) RETURN s.name AS name, s.score AS score")
    assert top == [{"name": "Thomas More", "score": 0.75}]
