"""Empty graphs for tests, on both engines.

The tests start a Neo4j server of their own. To use a running one, set NOTABLES_TEST_NEO4J to its address, with
NEO4J_USERNAME and NEO4J_PASSWORD. Either way tests use random label prefixes, and only those labels are ever removed.
"""

import os
import secrets
from contextlib import contextmanager

import pytest

from notables.store import open_store
from notables.store.schema import schema
from support.neo4j_server import Neo4jServer, missing_tools

ENGINES = ["embedded", pytest.param("neo4j", marks=pytest.mark.neo4j)]


def need_neo4j_tools():
    if missing := missing_tools():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Neo4j's tests need {' and '.join(missing)}")


def run_on_server(address, cypher, **parameters):
    """Any statement, as a user's other programs would send it."""
    import neo4j

    auth = (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])
    with neo4j.GraphDatabase.driver(address.partition("?")[0], auth=auth) as driver, driver.session() as session:
        return session.run(cypher, parameters).data()


@contextmanager
def new_prefix(server, prefix=None):
    """The address of a graph under labels that nobody else has. Only on `own_neo4j` may the prefix be empty."""
    from notables.store.neo4j.address import parse_address
    from notables.store.neo4j.opening import MARK
    from notables.store.neo4j.server import ASIDE, Bolt

    prefix = f"T{secrets.token_hex(6)}_" if prefix is None else prefix
    address = f"{server}?prefix={prefix}" if prefix else server
    with Bolt(parse_address(address), write=True) as connection:
        try:
            yield address
        finally:
            labels = [prefix + label for label in (*schema().nodes, f"{ASIDE}Person", MARK)]
            with connection.session() as session:
                session.run(f"MATCH (n:{'|'.join(labels)}) CALL (n) {{ DETACH DELETE n }} IN TRANSACTIONS").consume()
                with session.begin_transaction() as transaction:
                    for label in labels:
                        transaction.run(f"DROP CONSTRAINT notables_{label} IF EXISTS")


@pytest.fixture(scope="session")
def own_neo4j(tmp_path_factory):
    """The `Neo4jServer` that the tests start, whose user and password are then in the environment."""
    need_neo4j_tools()
    with Neo4jServer(tmp_path_factory.mktemp("neo4j"), browser=True) as server, pytest.MonkeyPatch.context() as patch:
        for name, value in server.environment.items():
            patch.setenv(name, value)
        patch.delenv("NEO4J_DATABASE", raising=False)
        yield server


@pytest.fixture(scope="session")
def neo4j_server(request):
    """The address of the server, whose user and password are in the environment."""
    return os.environ.get("NOTABLES_TEST_NEO4J") or request.getfixturevalue("own_neo4j").address


@pytest.fixture(scope="session")
def _neo4j_graph_in_use(neo4j_server):
    with new_prefix(neo4j_server) as address:
        yield address


@pytest.fixture
def neo4j_graph(neo4j_server, request):
    """Where a new graph can be made on Neo4j. Mark the test `neo4j`.

    Tests of an open `store` take turns at one prefix, since under new labels the server must plan every query again.
    """
    if "store" in request.fixturenames:
        yield (address := request.getfixturevalue("_neo4j_graph_in_use"))
        labels = "|".join(address.partition("prefix=")[2] + label for label in schema().nodes)
        run_on_server(address, f"MATCH (n:{labels}) CALL (n) {{ DETACH DELETE n }} IN TRANSACTIONS")
    else:
        with new_prefix(neo4j_server) as address:
            yield address


@pytest.fixture(params=ENGINES)
def graph(request, tmp_path):
    """Where a new graph can be made, on each engine. As for a user, nothing is there until something writes."""
    return request.getfixturevalue("neo4j_graph") if request.param == "neo4j" else str(tmp_path / "graph")


@pytest.fixture
def store(graph):
    """An empty graph, open for writing, on each engine."""
    with open_store(graph, write=True) as opened:
        yield opened
