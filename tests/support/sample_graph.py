"""A small graph with something of every kind in it.

`python tests/support/sample_graph.py` stores it for later releases to open. Keep the folders of earlier formats.
"""

import tarfile
import tempfile
from pathlib import Path

import notables
from notables.store import export_graph, open_store
from notables.store.schema import FORMAT

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
TOPICS = ["Tudor England", "reformation"]

BIOGRAPHY = """<doc id="1" url="" title="Thomas More">
Thomas More

Thomas More (7 February 1478 – 6 July 1535) was a lawyer and writer.
More opposed the reformation and <a href="Martin%20Luther">Luther</a>.

</doc>
"""


def build(graph):
    with tempfile.TemporaryDirectory() as folder, open_store(graph, write=True) as store:
        (biography := Path(folder) / "more.txt").write_text(BIOGRAPHY, "utf-8")
        knowledge = [EXAMPLES / "explore" / "people.csv", EXAMPLES / "knowledge" / "emperor.ttl", biography]
        notables.load_knowledge(knowledge, graph=store, workers=1)
        notables.load(
            [EXAMPLES / "tudor-england.md", EXAMPLES / "explore" / "reformation.wiki"], graph=store, workers=1
        )
        # No path of the machine that builds it.
        for label, column in (("Article", "source"), ("Source", "path")):
            rows = store.read(f"MATCH (n:{label}) RETURN n.id AS id, n.{column} AS {column}")
            store.merge(label, [row | {column: Path(row[column] or "").name} for row in rows])


def _forget_locations(graph):
    """Their ids are paths of the machine that builds the graph."""
    with open_store(graph, write=True) as store:
        rows = store.read("MATCH (a:Article)-[:READ_FROM]->(l:Location) RETURN a.id AS src, l.id AS dst")
        store.delete("Location", [row["dst"] for row in rows])
        edges = [row | {"dst": f"/examples/{Path(row['dst']).name}"} for row in rows]
        store.create("Location", [{"id": edge["dst"]} for edge in edges])
        store.link("Article-READ_FROM-Location", edges)


def _anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    stored = ROOT / "tests" / "stored" / f"graph-{FORMAT}"
    with tempfile.TemporaryDirectory() as scratch:
        build(first := Path(scratch) / "first")
        _forget_locations(first)
        export_graph(stored / "export", first)
        # A fresh copy, because a database keeps the bytes of values that were replaced.
        notables.import_graph(stored / "export", second := Path(scratch) / "second")
        with tarfile.open(stored / "embedded.tar.xz", "w:xz") as archive:
            archive.add(second, "graph", filter=_anonymous)
