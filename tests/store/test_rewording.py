"""Queries that Ladybug would answer wrongly or slowly are reworded, and must keep their meaning."""

from collections import Counter

import pytest

from notables.store import open_store
from notables.store.seeks import seeking
from notables.store.syntax import prefixed, union_parts

PEOPLE = "MATCH (t:Topic {id: 'Tudor England'})-[:HAS_SET]->(p:NameSet)"
BY_RULE = "<-[r:RESOLVES_TO]-(m:Mention)-[:WRITTEN_AS]->(n:Name)"


def counted(rows):
    return Counter(tuple(row.values()) for row in rows)


@pytest.mark.parametrize(
    "tested",
    [
        f"{PEOPLE}{BY_RULE} WHERE r.rule = 'name'",
        f"{PEOPLE}{BY_RULE} where r.rule = 'name' // MATCH ",
        f"{PEOPLE}{BY_RULE.replace('r:RESOLVES_TO', ':RESOLVES_TO {rule: $rule}')}",
        f"{PEOPLE} OPTIONAL MATCH (p){BY_RULE} WHERE r.rule = 'name' WITH m, n WHERE m.id IS NOT NULL",
    ],
)
def test_a_test_on_an_edge_in_mid_pattern_keeps_the_right_rows(sample, tested):
    with open_store(sample) as store:
        every = store.read(f"{PEOPLE}{BY_RULE} RETURN m.id, n.id, r.rule AS rule")
        wanted = [row for row in every if row.pop("rule") == "name"]
        assert 0 < len(wanted) < len(every)
        assert counted(store.read(f"{tested}\nRETURN m.id, n.id", rule="name")) == counted(wanted)


@pytest.mark.parametrize(
    ("cypher", "ids"),
    [
        ("MATCH (:Topic {id: i})-[:HAS_SET]->(p:NameSet) RETURN p.id", ["Tudor England", "nothing"]),
        ("MATCH (:Topic {id: i})-[:HAS_SET]->(p:NameSet) RETURN p.id", ["reformation", "reformation"]),
        ("MATCH (f:Form {id: i})<-[h:HAS_FORM]-(n:Name) WITH i, n RETURN i, n.id", ["cromwell"]),
        ("MATCH (f:Form {id: i})<-[:HAS_FORM]-(n:Name) WHERE lower(n.text) <> i RETURN n.id", ["cromwell"]),
        ("MATCH (t:Topic {id: i})-[:HAS_SET]->(p:NameSet) RETURN i, count(*)", ["reformation", "nothing"]),
        ("MATCH (f:Form {id: i})<-[:HAS_FORM]-(n:Name) WHERE n.text STARTS WITH 'T' RETURN n.id", ["cromwell", "mary"]),
        (
            "MATCH (:Form {id: i})<-[:HAS_FORM]-(n) WHERE EXISTS { MATCH (n)-[:MEMBER_OF]->() } RETURN n.id",
            ["henry"],
        ),
    ],
)
def test_seeking_changes_the_plan_and_not_the_rows(sample, cypher, ids):
    cypher = f"UNWIND $ids AS i {cypher}"
    assert seeking(cypher, {"ids": ids})[0] != cypher
    with open_store(sample) as store:
        assert counted(store.read(cypher, ids=ids)) == counted(store._run(cypher, {"ids": ids})) != Counter()


def test_strings_and_comments_are_not_code():
    text = "MATCH (a:Name|Form)-[:HAS_FORM]->(:NameSet), (:Names) WHERE a.text = ':Name UNION ALL' // :Name"
    assert prefixed(text, "X") == text.replace("a:Name|Form", "a:XName|XForm").replace(":NameSet", ":XNameSet")
    assert union_parts(f"{text}\nUNION ALL RETURN 1") == [f"{text}\n", " RETURN 1"]
