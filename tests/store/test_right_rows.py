"""A user's query gives the rows that Neo4j gives, or is refused. benchmarks.store_queries has the long run."""

from collections import Counter

import pytest
from support.comparison import neo4j_rows, outcome
from support.random_queries import QueryMaker

from notables import StoreError
from notables.store import open_store, query, seek
from notables.store.syntax import prefixed, union_parts

NEXT_NAME = "MATCH (n:Name) OPTIONAL MATCH (n)<-[r:SAME_AS]-(o:Name)"
PEOPLE = "MATCH (:Topic {id: 'T'})-[:HAS_SET]->(p:NameSet)"


@pytest.fixture(scope="module")
def small():
    """Sets a, b and c with 3, 2 and 1 mentions, of which the first of each is placed by context."""
    with open_store(None) as store:
        mentions = ["a1", "a2", "a3", "b1", "b2", "c1"]
        store.create("Topic", [{"id": "T"}])
        store.create("NameSet", [{"id": id, "mentions": 3 - at, "rank": 3 - at} for at, id in enumerate("abc")])
        store.create("Name", [{"id": id, "text": id.upper(), "entity": {"a": "Anne"}.get(id)} for id in "abc"])
        store.create("Mention", [{"id": id, "title": ""} for id in mentions])
        store.link("Topic-HAS_SET-NameSet", [{"src": "T", "dst": id} for id in "abc"])
        store.link("Name-SAME_AS-Name", [{"src": "a", "dst": "b"}, {"src": "b", "dst": "c"}])
        store.link("Mention-WRITTEN_AS-Name", [{"src": id, "dst": id[0]} for id in mentions])
        rules = [{"src": id, "dst": id[0], "rule": "context" if "1" in id else "name"} for id in mentions]
        store.link("Mention-RESOLVES_TO-NameSet", rules)
        yield store


@pytest.mark.parametrize(
    ("cypher", "rows"),
    [
        (f"{PEOPLE}<-[r:RESOLVES_TO]-(m) MATCH (m)-[:WRITTEN_AS]->() WHERE r.rule = 'name' RETURN count(*)", [3]),
        (f"{PEOPLE}<-[:RESOLVES_TO {{rule: 'context'}}]-(m)-[:WRITTEN_AS]->() RETURN count(*)", [3]),
        (f"{PEOPLE}<-[r:RESOLVES_TO]-()-[:WRITTEN_AS]->() WHERE r.rule STARTS\nWITH 'n' // x\nRETURN count(*)", [3]),
        ("UNWIND ['a'] AS i MATCH (:Name {id: i})-[:SAME_AS *1..2]->(n) RETURN n.id", ["b", "c"]),
        ("MATCH (:Name {id: 'b'})-[:SAME_AS*]-(n) RETURN n.id", ["a", "c"]),
        ("MATCH (p:NameSet) WITH p ORDER BY p.rank LIMIT 2 RETURN sum(p.mentions)", [3]),
        ("MATCH (p:NameSet) WITH p ORDER BY p.rank LIMIT 2 RETURN collect(p.id)", [["c", "b"]]),
        ("MATCH (p:NameSet) WHERE p.rank > 9 RETURN sum(p.mentions)", [0]),
        ("MATCH (p:NameSet) WITH sum(p.mentions) AS n RETURN n + 1", [7]),
        ("MATCH (a)-[:WRITTEN_AS]->(:Name)<-[:WRITTEN_AS]-(b) WHERE a.id <> b.id RETURN count(*)", [8]),
        ("MATCH (n:Name) WHERE (n.text + '!') IN ['A!'] AND n.entity CONTAINS 'nn' RETURN n.id", ["a"]),
        ("MATCH (n:Name) RETURN n.id AS id UNION MATCH (p:NameSet) RETURN p.id AS id", ["a", "b", "c"]),
        ("MATCH (a)-[:WRITTEN_AS]->(:Name)<-[:WRITTEN_AS]-(b) RETURN count(*)", [8]),
        ("MATCH (a:Name)-[:SAME_AS]->(b)-[:SAME_AS*1..2]-(c) RETURN c.id", ["c"]),
        ("RETURN substring('abcd', 1, 2), substring('abcd', 0), substring('abcd', 9)", ["", "abcd", "bc"]),
        ("RETURN head(['a', 'b']), last(['a', 'b']), [['x'], ['y', 'z']][1][0]", ["a", "b", "y"]),
        (f"{NEXT_NAME} RETURN coalesce(replace(substring(o.text, 0), 'B', 'x'), '')", ["", "A", "x"]),
        ("MATCH (n:Name) WITH n ORDER BY n.id LIMIT 1 MATCH (n)<-[:SAME_AS]-(o:Name) RETURN o.id", []),
        (
            "MATCH (n:Name) WHERE COUNT { MATCH (n)-[:SAME_AS]->(:Name)-[:SAME_AS]->(:Name) } < 1"
            " MATCH (n)<-[:WRITTEN_AS]-(m:Mention) OPTIONAL MATCH (m)-[:RESOLVES_TO]->(:NameSet) RETURN m.id",
            ["b1", "b2", "c1"],
        ),
        ("RETURN toFloat(1) / 2, log(1)", [0, 0.5]),
        ("MATCH (n {id: 'a'}) RETURN labels(n)", [["Name"], ["NameSet"]]),
        ("MATCH (n) WHERE 'Topic' IN labels(n) MATCH (n)-[r]->() RETURN DISTINCT type(r)", ["HAS_SET"]),
        ("MATCH (t:Topic) OPTIONAL MATCH (t)<-[r:COVERS]-(a:Article) RETURN coalesce(labels(a)[0], type(r), '')", [""]),
        ("MATCH (p:NameSet) WITH p ORDER BY p.rank LIMIT 9 RETURN collect(p.id)[..2]", [["c", "b"]]),
    ],
)
def test_the_right_rows(small, cypher, rows):
    assert sorted(value for row in query(cypher, small) for value in row.values()) == rows


def test_lists_are_indexed_and_sliced_from_0(small):
    letters, places = list("abc"), list(range(-5, 6))
    cypher = "UNWIND $places AS i UNWIND $places AS j RETURN i, j, $letters[i] AS item, $letters[i..j] AS part"
    rows = query(cypher, small, {"letters": letters, "places": places})
    assert len(rows) == 121
    for i, j, item, part in map(dict.values, rows):
        assert (item, part) == (letters[i] if -3 <= i < 3 else None, letters[i:j]), (i, j)


def test_a_cycle_that_would_crash_the_engine_is_refused(sample):
    there = "MATCH (p:NameSet)<-[:MEMBER_OF]-(:Name)<-[:WRITTEN_AS]-(:Mention)-[r:RESOLVES_TO]->"
    with pytest.raises(StoreError, match="close the cycle"):
        query(f"{there}(p) RETURN r.rule", sample)
    rules = query(f"{there}(q) WHERE p.id = q.id RETURN r.rule", sample)
    assert [{"n": len(rules)}] == query(f"{there}(p) RETURN count(*) AS n", sample) != [{"n": 0}]


def test_a_column_is_headed_as_it_is_written(small):
    rows = query("MATCH (n:Name) RETURN toLower( n.text ), count(*), 1 AS one ORDER BY toLower( n.text )", small)
    assert rows == [{"toLower( n.text )": text, "count(*)": 1, "one": 1} for text in "abc"]
    assert query("MATCH (n:Name) RETURN count(*) ORDER BY count(*)", small) == [{"count(*)": 3}]


def test_return_all_has_only_the_users_variables(small):
    rows = query(f"{PEOPLE}<-[:RESOLVES_TO {{rule: 'name'}}]-(m)-[:WRITTEN_AS]->() RETURN *", small)
    assert sorted(row["m"].id for row in rows) == ["a2", "a3", "b2"] and list(rows[0]) == ["p", "m"]


@pytest.mark.parametrize(
    ("cypher", "reason"),
    [
        ("MATCH (a)-[:WRITTEN_AS]->(:Name)<-[:WRITTEN_AS]-(b) RETURN DISTINCT *", "one edge twice"),
        ("MATCH (a:Name) WHERE (a)-[:SAME_AS]->()<-[:SAME_AS]-() RETURN a", "one edge twice"),
        (f"{NEXT_NAME} WITH r, count(*) AS c RETURN c", "lack the edge r"),
        (f"{NEXT_NAME} WHERE o.id = 'a' OR n.entity = 'Anne' RETURN o", "n.entity is null"),
        ("RETURN reverse(['a', 'b'])", "list into text"),
        ("MATCH (p:NameSet) WHERE p.rank > 9 WITH sum(p.rank) AS n RETURN n", r"coalesce\(sum\(p.rank\), 0\)"),
        ("MATCH (n:Name) RETURN n.text + ' ' + n.entity", r"coalesce\(n.entity, ''\)"),
        ("MATCH (m:Mention) WHERE m.id CONTAINS m.title RETURN m", "empty string"),
        ("MATCH (n:Name), (m) OPTIONAL MATCH (m)-->(o:Name) WHERE n.entity IS NULL RETURN o", "n.entity is null"),
        ("MATCH (n:Name:Topic) RETURN n", "two labels"),
        ("MATCH (n:name) RETURN n", "takes name for Name"),
        ("MATCH (p:NameSet {rank: '1'}) RETURN p", "leave out the quotes"),
        ("MATCH (n:Name) OPTIONAL MATCH (n)-[:SAME_AS]->(o) MATCH (o)<-[:WRITTEN_AS]-(m) RETURN m", "missing node"),
    ],
)
def test_a_refusal_says_what_to_write(small, cypher, reason):
    with pytest.raises(StoreError, match=f"would not give the rows that Neo4j gives.*{reason}"):
        query(cypher, small)


@pytest.mark.neo4j
def test_random_queries_give_the_same_rows_on_both_engines(sample, sample_on_neo4j):
    outcomes = Counter()
    with open_store(sample) as embedded, open_store(sample_on_neo4j) as server:
        for cypher in map(QueryMaker(embedded).query, range(150)):
            if (wanted := neo4j_rows(server, cypher)) is not None:
                outcomes[result := outcome(embedded, cypher, wanted)] += 1
                assert result != "different", cypher
    assert outcomes["same"] > 100


def test_a_seek_gives_the_rows_of_the_plain_query(small):
    cypher = (
        "UNWIND $ids AS i MATCH (:NameSet {id: i})<-[r:RESOLVES_TO]-(m:Mention)-[:WRITTEN_AS]->(:Name)"
        " WHERE r.rule = 'name' RETURN i, count(m) AS n ORDER BY i"
    )
    assert seek(small, cypher, ["a", "b", "c", "nobody"]) == [{"i": "a", "n": 2}, {"i": "b", "n": 1}]


def test_a_throwaway_graph_fills_only_what_is_read():
    with open_store(None) as store:
        store.create("Name", [{"id": "a"}])
        store.link("Name-SAME_AS-Name", [{"src": "a", "dst": "missing"}])
        assert store.read("MATCH (n:Name) RETURN n.id AS id") == [{"id": "a"}]
        assert store.read("MATCH (t:Topic) RETURN t.id") == []
        assert store.read("MATCH (t:Topic) RETURN count(*) AS n") == [{"n": 0}]
        with pytest.raises(StoreError, match="missing"):
            store.read("MATCH (:Name)-[:SAME_AS]->(n:Name) RETURN n.id")


def test_strings_and_comments_are_not_code():
    text = "MATCH (a:Name|Form)-[:HAS_FORM]->(:NameSet), (:Names) WHERE a.text = ':Name UNION ALL' // :Name"
    assert prefixed(text, "X") == text.replace("a:Name|Form", "a:XName|XForm").replace(":NameSet", ":XNameSet")
    assert union_parts(f"{text}\nUNION ALL RETURN 1") == [f"{text}\n", " RETURN 1"]
