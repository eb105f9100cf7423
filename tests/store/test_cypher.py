"""Every query under cypher/ gives the same rows on both engines, and starts from an index."""

from collections import Counter

import pyarrow as pa
import pytest
from support.sample_graph import TOPICS
from support.stores import new_prefix, run_on_server

import notables
from notables import resources
from notables.store import open_store
from notables.store.neo4j.server import Bolt
from notables.store.schema import schema

QUERIES = {
    f"{folder.name}/{name}": text
    for folder in sorted((resources.ROOT / "cypher").iterdir())
    for name, text in resources.queries(folder.name).items()
}
PARAMETERS = {
    "topics": TOPICS,
    "topic": TOPICS[1],
    "other": TOPICS[0],
    "name": "henry",
    "people": 10,
    "limit": 25,
    "ids": ["Thomas_More", "Martin_Luther", "Frederick_Barbarossa", "luther", "henry viii", "nothing"],
}
COPIES = 20


@pytest.mark.neo4j
@pytest.mark.parametrize("name", QUERIES)
def test_both_engines_give_the_same_rows(name, sample, sample_on_neo4j):
    with open_store(sample) as embedded, open_store(sample_on_neo4j) as server:
        ours, theirs = ([repr(row) for row in store.read(QUERIES[name], **PARAMETERS)] for store in (embedded, server))
    assert Counter(ours) == Counter(theirs)
    if name.startswith("explore/"):
        assert ours == theirs


@pytest.mark.parametrize("name", QUERIES)
def test_the_sample_has_rows_for_the_query(name, sample):
    with open_store(sample) as store:
        assert store.read(QUERIES[name], **PARAMETERS)


@pytest.fixture(scope="module")
def larger(neo4j_server, sample):
    """Copies of the sample, since a planner rightly scans a label of two nodes."""
    with new_prefix(neo4j_server) as address, open_store(address, write=True) as store, open_store(sample) as small:
        for table in schema().tables:
            rows = [row for batch in small.scan(table.name) for row in batch.to_pylist()]
            copies = [row | {key: row[key] + "'" * n for key in table.keys} for n in range(COPIES) for row in rows]
            (store.link if table.is_edge else store.create)(table.name, pa.Table.from_pylist(copies))
        # The server samples its indexes now and then. Until it does, it takes them for empty, and a scan for free.
        run_on_server(address, "CALL db.prepareForReplanning()")
        yield store


def scans(store, cypher, parameters):
    def operators(plan):
        yield f"{plan['operatorType']} {plan['args'].get('Details', '')}"
        for child in plan.get("children", ()):
            yield from operators(child)

    with store.session() as session:
        plan = session.run("EXPLAIN " + store.labelled(cypher), parameters).consume().plan
    return [operator for operator in operators(plan) if "Scan" in operator.split()[0]]


@pytest.mark.neo4j
def test_a_scan_would_be_seen(larger):
    assert scans(larger, "MATCH (n:Name {text: $name}) RETURN n", PARAMETERS)


@pytest.mark.neo4j
@pytest.mark.parametrize("name", [name for name in QUERIES if name != "explore/library"])  # That one ranks everyone.
def test_no_query_scans_a_label_on_neo4j(name, larger):
    assert scans(larger, QUERIES[name], PARAMETERS) == []


@pytest.mark.neo4j
def test_looking_up_a_name_scans_no_label_on_neo4j(larger, monkeypatch):
    asked, read = {}, Bolt._read

    def record(store, cypher, parameters):
        asked[cypher] = parameters
        return read(store, cypher, parameters)

    monkeypatch.setattr(Bolt, "_read", record)
    assert len(notables.names("Cromwell", graph=larger)) > 1 and asked
    assert {cypher: found for cypher in asked if (found := scans(larger, cypher, asked[cypher]))} == {}
