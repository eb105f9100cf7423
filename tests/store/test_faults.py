"""Kills, a full disk, rivals and too little memory. benchmarks.store_faults has the long run."""

import shutil
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest
from support.faults import Undisturbed, start_loader
from support.graphs import contents
from support.neo4j_server import Neo4jServer
from support.sample_graph import EXAMPLES
from support.stores import need_neo4j_tools, new_prefix, run_on_server

import notables
from notables import StoreError
from notables.store import open_store, seek, stats
from notables.store.ladybug.transaction import NODES_A_GROUP

ARTICLES = [
    EXAMPLES / "explore" / "reformation.wiki",
    EXAMPLES / "knowledge" / "pages.txt",
    EXAMPLES / "tudor-england.md",
]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return Undisturbed(str(tmp_path_factory.mktemp("whole")), ARTICLES)


@pytest.mark.parametrize("share", [0.3, 0.7])
def test_a_killed_loader_leaves_whole_articles(whole, graph, share):
    whole.kill(graph, share)
    whole.check(graph)


@pytest.mark.parametrize("kilobytes", [100, 3000])
def test_a_write_that_fails_in_the_log_or_in_a_checkpoint_leaves_whole_articles(whole, tmp_path, kilobytes):
    with start_loader(graph := str(tmp_path / "graph"), ARTICLES, file_bytes=kilobytes * 1000) as loader:
        assert loader.wait() != 0
    assert whole.check(graph) < len(whole.sizes)


def test_a_disk_that_is_nearly_full_is_said_so_and_the_graph_stays(tmp_path, monkeypatch):
    notables.load(ARTICLES[0], graph=(graph := tmp_path / "graph"))
    before = contents(graph)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 << 20))
    with pytest.raises(StoreError, match="disk is nearly full"):
        notables.load(ARTICLES[2], graph=graph)
    assert contents(graph) == before


def test_a_second_writer_waits_its_turn_or_gives_up(graph, monkeypatch):
    def second():
        with open_store(graph, write=True) as store:
            seen.extend(stats(store))

    seen = []
    with open_store(graph, write=True) as first:
        monkeypatch.setenv("NOTABLES_WAIT", "0")
        with pytest.raises(StoreError, match="another command is"):
            second()
        monkeypatch.setenv("NOTABLES_WAIT", "120")
        (waiting := threading.Thread(target=second)).start()
        waiting.join(0.5)
        first.create("Entity", [{"id": "Oda"}])
    waiting.join()
    assert seen == [("node", "Entity", 1)]


def test_a_reader_never_sees_half_a_write(store, graph, cli, monkeypatch):
    def work():
        store.create("Entity", [{"id": "Oda"}])
        return cli("stats", "--graph", graph, ok=graph.startswith("bolt"))

    monkeypatch.setenv("NOTABLES_WAIT", "0")
    result = store.atomically(work)
    assert result.stdout == ""
    assert ("is empty" if graph.startswith("bolt") else "another command is writing") in result.stderr


def test_fifty_thousand_persons_of_one_type(store):
    people = [f"person {number}" for number in range(50_000)]
    store.create("Type", [{"id": "ruler"}])
    store.create("Entity", [{"id": id} for id in people])
    store.link("Entity-IS_A-Type", [{"src": id, "dst": "ruler"} for id in people])
    assert store.read("MATCH (:Type {id: 'ruler'})<-[:IS_A]-(e:Entity) RETURN count(DISTINCT e.id) AS n") == [
        {"n": 50_000}
    ]


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """One that may be killed, with little memory for a transaction."""
    need_neo4j_tools()
    settings = {"db.memory.transaction.max": "16m"}
    with Neo4jServer(tmp_path_factory.mktemp("neo4j"), settings=settings, quick=False) as server:
        yield server


@pytest.fixture
def small_server(own_server, monkeypatch):
    for name, value in own_server.environment.items():
        monkeypatch.setenv(name, value)
    return own_server


@pytest.mark.neo4j
def test_replacing_60_000_mentions_with_little_memory(small_server):
    def replace(text):
        attempts.append(text)
        store.delete("Mention", ids)
        store.create("Mention", [{"id": id, "text": text} for id in ids])
        store.link("Sentence-HAS_MENTION-Mention", [{"src": str(int(id) % 100), "dst": id} for id in ids])

    ids, attempts = [str(number) for number in range(60_000)], []
    run_on_server(small_server.address, "CREATE (:Mention {id: '1', text: 'theirs'})")
    with open_store(f"{small_server.address}?prefix=Ours", write=True) as store:
        store.create("Sentence", [{"id": str(number)} for number in range(100)])
        store.create("Mention", [{"id": id, "text": "old"} for id in ids])
        store.atomically(lambda: replace("new"))
        rows = store.read("MATCH (:Sentence)-[:HAS_MENTION]->(m:Mention) RETURN m.text AS text, count(*) AS n")
    assert (attempts, rows) == (["new", "new"], [{"text": "new", "n": 60_000}])
    assert run_on_server(small_server.address, "MATCH (m:Mention) RETURN m.text AS text") == [{"text": "theirs"}]


@pytest.mark.neo4j
def test_killing_the_server_under_a_loader(small_server, whole, monkeypatch):
    with new_prefix(small_server.address) as graph:
        notables.load(ARTICLES[0], graph=graph)
        with open_store(graph, write=True) as store:
            link = store.link
            # The server dies once the transaction has nodes in it and no edges.
            monkeypatch.setattr(store, "link", lambda *arguments: (small_server.kill(), link(*arguments)))
            with pytest.raises(StoreError, match="connection was lost"):
                notables.load(ARTICLES[2], graph=store)
        small_server.start()
        assert whole.check(graph) == 1


@pytest.mark.parametrize("fails", [False, True])
def test_a_transaction_sees_its_own_edges_where_a_table_outgrows_a_group_of_nodes(tmp_path, fails):
    def work():
        store.create("Topic", [{"id": "topic"}])
        for part in (new[:50], new[50:]):
            store.create("Name", [{"id": id} for id in part])
            store.link("Topic-HAS_NAME-Name", [{"src": "topic", "dst": id} for id in part])
        query = "UNWIND $ids AS id MATCH (n:Name {id: id})<-[:HAS_NAME]-(:Topic) RETURN n.id AS id"
        assert {row["id"] for row in seek(store, query, new)} == set(new)
        if fails:
            raise KeyboardInterrupt

    old, new = NODES_A_GROUP - 100, [f"new {number}" for number in range(300)]
    with open_store(tmp_path, write=True) as store, suppress(KeyboardInterrupt):
        store.create("Name", [{"id": str(number)} for number in range(old)])
        store.atomically(work)
    with open_store(tmp_path) as store:
        assert store.read("MATCH (n:Name) RETURN count(*) AS n") == [{"n": old + 300 * (not fails)}]
        assert store.read("MATCH (:Topic)-[:HAS_NAME]->(n:Name) RETURN count(*) AS n") == [{"n": 300 * (not fails)}]
        assert sum(map(len, store.scan("Name"))) == old + 300 * (not fails)
