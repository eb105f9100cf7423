"""Living beside a user's other data, and what goes wrong on the way to a server."""

import re
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.neo4j_server import POM
from support.stores import new_prefix, run_on_server

from notables import StoreError
from notables.store import open_store, stats
from notables.store.neo4j.address import parse_address
from notables.store.neo4j.opening import open_server

SECRET = "s3cret-Passw0rd"


def prefix_of(address):
    return address.rpartition("=")[2]


@pytest.mark.neo4j
@pytest.mark.parametrize("theirs", ["CREATE (:{}Entity)", "CREATE INDEX {0}x FOR (n:{0}Entity) ON n.x"])
def test_labels_that_are_not_ours_are_refused_and_left_alone(neo4j_graph, theirs):
    prefix = prefix_of(neo4j_graph)
    run_on_server(neo4j_graph, theirs.format(prefix))
    with pytest.raises(StoreError, match=rf"labels of its own .*\({prefix}Entity\).*prefix="):
        open_store(neo4j_graph, write=True).__enter__()
    assert run_on_server(neo4j_graph, "SHOW CONSTRAINTS YIELD name WHERE name CONTAINS $p", p=prefix) == []
    run_on_server(neo4j_graph, f"DROP INDEX {prefix}x IF EXISTS")


@pytest.mark.neo4j
def test_two_prefixes_are_two_graphs(neo4j_server, neo4j_graph):
    with new_prefix(neo4j_server) as address, open_store(address, write=True) as one:
        with open_store(neo4j_graph + "&database=neo4j", write=True) as other:
            for store in (one, other):
                store.create("Entity", [{"id": "Oda"}])
            other.delete("Entity", ["Oda"])
        assert (stats(one), stats(neo4j_graph)) == ([("node", "Entity", 1)], [])


@pytest.mark.neo4j
def test_several_commands_may_make_a_new_graph_at_once(neo4j_graph, monkeypatch):
    def write(id):
        with open_store(neo4j_graph, write=True) as store:
            store.create("Entity", [{"id": id}])

    monkeypatch.setenv("NOTABLES_WAIT", "120")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, "abc"))
    assert stats(neo4j_graph) == [("node", "Entity", 3)]


@pytest.mark.neo4j
def test_a_writer_waits_for_the_last_commit_of_one_that_lost_its_lock(neo4j_graph):
    def count():
        with open_store(neo4j_graph, write=True) as store:
            seen.extend(stats(store))

    def work():
        earlier.create("Entity", [{"id": "Oda"}])
        later.start()
        later.join(1)

    seen, later = [], threading.Thread(target=count)
    with open_server(parse_address(neo4j_graph), write=True, alone=False, wait=0) as earlier:
        earlier.atomically(work)
    later.join()
    assert seen == [("node", "Entity", 1)]


@pytest.mark.neo4j
def test_edges_sent_at_once_among_the_same_nodes_are_each_written_once(neo4j_graph):
    ids = [str(number) for number in range(4000)]
    edges = [{"src": id, "dst": str(int(id) * step % 4000)} for step in (7, 11, 3999, 13, 17) for id in ids]
    with open_store(neo4j_graph, write=True) as store:
        store.create("Type", [{"id": id} for id in ids])
        store.link("Type-SUBCLASS_OF-Type", edges)
        found = store.read("MATCH (a:Type)-[:SUBCLASS_OF]->(b:Type) RETURN a.id AS src, b.id AS dst")
    assert sorted(tuple(row.values()) for row in found) == sorted({tuple(row.values()) for row in edges})


@pytest.mark.neo4j
def test_another_format_is_refused_by_name(neo4j_graph):
    with open_store(neo4j_graph, write=True):
        pass
    run_on_server(neo4j_graph, f"MATCH (g:{prefix_of(neo4j_graph)}NotablesGraph) SET g.format = 99")
    with pytest.raises(StoreError, match="has format 99"):
        stats(neo4j_graph)


@pytest.mark.neo4j
def test_a_wrong_password_or_database_is_one_line(neo4j_server, cli, monkeypatch):
    [line] = cli("stats", "--graph", f"{neo4j_server}?database=nowhere", ok=False).stderr.splitlines()
    assert "nowhere" in line
    monkeypatch.setenv("NEO4J_PASSWORD", SECRET)
    [line] = cli("stats", "--graph", neo4j_server, ok=False).stderr.splitlines()
    assert "password was refused" in line and SECRET not in line


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unreachable_server_is_one_line(cli, scheme):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{ours.getsockname()[1]}"
        [line] = cli("stats", "--graph", address, ok=False).stderr.splitlines()
    assert line.startswith(f"notables: {address}: Neo4j cannot be reached")


@pytest.mark.parametrize(
    ("address", "message"),
    [
        (f"bolt://neo4j:{SECRET}@db.invalid", "NEO4J_PASSWORD"),
        (f"bolt://db.invalid?password={SECRET}", "takes only"),
        (f"bolt://db.invalid:{SECRET}", "HOST:PORT"),
        ("bolt://db.invalid?prefix=a)-(b", "a label prefix is"),
        ("http://db.invalid:7474", "HOST:PORT"),
        ("localhost:7687", "starts with bolt://"),
        (Path("bolt://db.invalid"), "starts with bolt://"),
    ],
)
def test_a_mistaken_address_is_explained_and_not_repeated(address, message):
    with pytest.raises(StoreError, match=message) as caught:
        stats(address)
    assert SECRET not in str(caught.value)


def test_compose_pins_the_tested_version_on_loopback_with_no_password_of_its_own():
    compose = (POM.parents[3] / "docker-compose.yml").read_text()
    version = re.search(r"<version>(5\.[\d.]+)<", POM.read_text())[1]
    assert f"image: neo4j:{version}-community" in compose
    assert re.findall(r'- "([\d.:]+)"', compose) == ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    assert 'NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?' in compose


@pytest.mark.parametrize(("password", "good"), [("a b$c'd\"e!", True), ("secret/word", False), ("secret7", False)])
def test_compose_checks_the_password_without_printing_it(password, good):
    (check,) = re.findall(r"- '(\[\[.*)'", (POM.parents[3] / "docker-compose.yml").read_text())
    done = subprocess.run(["bash", "-c", check.replace("$$", "$")], env={"PASSWORD": password}, capture_output=True)
    assert (done.returncode == 0, b"NEO4J_PASSWORD" in done.stderr) == (good, not good)
    assert b"secret" not in done.stdout + done.stderr


@pytest.mark.neo4j
def test_an_index_that_a_dying_server_left_without_its_constraint_is_replaced(neo4j_server, monkeypatch):
    monkeypatch.setattr("notables.store.neo4j.opening.SECONDS_TO_SETTLE", 0)
    with new_prefix(neo4j_server) as graph:
        label = f"{prefix_of(graph)}NotablesGraph"
        run_on_server(graph, f"CREATE INDEX notables_{label} FOR (n:{label}) ON (n.id)")
        with open_store(graph, write=True) as store:
            assert {"name": f"notables_{label}"} in store.read("SHOW CONSTRAINTS YIELD name")
