"""The Cypher of the manual, on a real Neo4j that holds what the manual loads."""

import csv
import re

import pytest
from support.sample_graph import EXAMPLES, ROOT

import notables
from notables.store import open_store

PAGE = (ROOT / "docs" / "exploring.md").read_text("utf-8")


@pytest.mark.neo4j
def test_each_query_of_the_page_and_of_browsers_file_draws_something(neo4j_graph):
    with (ROOT / "graph" / "browser" / "saved-queries.csv").open(encoding="utf-8", newline="") as file:
        saved = [row["query"] for row in csv.DictReader(file) if row["isFolder"] == "false"]
    setting, *shown = re.findall(r"```cypher\n(.*?)```", PAGE, re.DOTALL)
    assert shown and len(saved) >= 6
    with open_store(neo4j_graph, write=True) as store:
        notables.load_knowledge(EXAMPLES / "explore" / "people.csv", graph=store)
        notables.load([EXAMPLES / "tudor-england.md", EXAMPLES / "explore" / "reformation.wiki"], graph=store)
        # Browser has the server work out the map that follows `:param`.
        [row] = store.read(f"RETURN {setting.removeprefix(':param')} AS parameters")
        for cypher in (*shown, *saved):
            rows = store.read(cypher, **row["parameters"])
            assert rows and all(row["path"].edges for row in rows), cypher
