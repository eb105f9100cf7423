import json

import pytest

from notables import NotablesError, StoreError
from notables.store import open_store, query, saved_queries, stats


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Entity {id: 'x'})",
        "MATCH (n:Entity) SET n.name = 'x'",
        "match (n:Entity) detach delete n",
        "MATCH (n:Entity) REMOVE n.name",
        "WITH 1 AS a WHERE a=1MERGE (:Entity {id: 'x'})",
        "PROFILE MATCH (n:Entity) DELETE n",
        "RETURN 1; DROP TABLE Topic",
        "COPY (MATCH (n:Entity) RETURN n.id) TO 'out.csv'",
        "LOAD FROM 'in.csv' RETURN *",
        "WITH 1 AS a LOAD CSV FROM 'file:///in.csv' AS row RETURN row",
        "UNWIND [1] AS a CALL read_csv_serial('in.csv') RETURN *",
        "EXPORT DATABASE 'out'",
        "ATTACH 'in.csv' AS other (dbtype lbug)",
        "INSTALL json",
        "BEGIN TRANSACTION",
        "USE system SHOW USERS",
        "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
        "RETURN `apoc`.`version`()",
        "WITH 1 AS a \\u004cOAD CSV FROM 'file:///in.csv' AS row RETURN row",
        "WITH 1 AS a // a comment\rLOAD FROM 'in.csv' RETURN *",
    ],
)
def test_what_is_not_a_plain_read_is_refused_before_a_graph_is_opened(cypher, tmp_path):
    with pytest.raises(StoreError, match="can only read"):
        query(cypher, tmp_path / "no graph")


def test_the_engines_refuse_writes_too(either_sample):
    before = stats(either_sample)
    with open_store(either_sample) as store, pytest.raises(StoreError, match=r"(?i)read"):
        store.read("CREATE (:Entity {id: 'x'})")
    assert stats(either_sample) == before


def test_keywords_in_strings_comments_and_names_are_harmless(either_sample):
    cypher = "/* SET */ MATCH (:Topic {id: $t})-[:HAS_SET]->(p:NameSet) RETURN DISTINCT 'DELETE; //' AS `set`; // CALL"
    assert query(cypher, either_sample, {"t": "reformation"}) == [{"set": "DELETE; //"}]


def test_nodes_and_paths_print_alike(either_sample, cli):
    cypher = "MATCH path = (e:Entity {id: $id})-[:IS_A]->(t:Type {name: 'monarch'}) RETURN t, path, $n + 1 AS n"
    arguments = "query", cypher, "--graph", either_sample, "--param", "id=Henry_VIII", "--param", "n=2"
    assert cli(*arguments, "--format", "csv").stdout.splitlines()[1] == (
        "(Type: monarch),(Entity: Henry VIII)-[IS_A sources: people.csv]->(Type: monarch),3"
    )
    row = json.loads(cli(*arguments, "--format", "jsonl").stdout)
    assert (row["t"]["label"], row["path"]["nodes"][0]["properties"]["born"]) == ("Type", 1491)


def test_a_mistake_in_a_query_is_one_line(either_sample, cli):
    assert len(cli("query", "MATCH (n RETURN n", "--graph", either_sample, ok=False).stderr.splitlines()) == 1


def test_a_saved_query_forgives_case_and_accents(sample):
    rows = query("variants", sample, {"name": "THOMAS MÜNTZER"})
    assert {row["variant"] for row in rows} == {"Thomas Müntzer", "Thomas Muentzer"}
    assert [row["rule"] for row in rows if row["rule"]] == ["shared-form"]
    assert query("top-people", sample, {"topic": "tudor_england", "limit": 1})[0]["rank"] == 1


def test_an_unknown_topic_is_answered_with_the_nearest(sample):
    with pytest.raises(NotablesError, match="no topic 'Tudors'; the nearest are 'Tudor England'"):
        query("top-people", sample, {"topic": "Tudors"})


@pytest.mark.parametrize(
    ("text", "parameters", "message"),
    [
        ("variant", {}, "no saved query is named 'variant'; there are .*variants"),
        ("variants", {}, "needs --param name="),
        ("variants", {"name": "x", "topic": "y"}, "no parameter 'topic'"),
        ("top-people", {"topic": "x", "limit": "many"}, "whole number"),
        ("RETURN $who", {}, "--param who="),
    ],
)
def test_what_a_query_lacks_is_named(text, parameters, message):
    with pytest.raises(NotablesError, match=message):
        query(text, None, parameters)


def test_the_command_lists_the_saved_queries(cli):
    listed = [json.loads(line)["name"] for line in cli("query", "--format", "jsonl").stdout.splitlines()]
    assert listed == list(saved_queries()) and "neighbourhood" in listed


def test_stats_counts_each_kind_and_tells_edges_of_one_type_apart(store):
    store.create("Entity", [{"id": "Oda"}, {"id": "Ida"}])
    store.create("Article", [{"id": "a"}])
    store.create("Mention", [{"id": "m"}])
    store.link("Article-LINKS_TO-Entity", [{"src": "a", "dst": "Oda"}, {"src": "a", "dst": "Ida"}])
    store.link("Mention-LINKS_TO-Entity", [{"src": "m", "dst": "Oda"}])
    assert {row.name: row.count for row in stats(store)} == {
        "Article": 1,
        "Mention": 1,
        "Entity": 2,
        "Article-LINKS_TO-Entity": 2,
        "Mention-LINKS_TO-Entity": 1,
    }
