"""The files that are made from graph/schema and cypher/explore. `python tests/support/generated.py` rewrites them."""

import csv
import io
from pathlib import Path

from notables.store import saved_queries
from notables.store.schema import FORMAT, schema

ROOT = Path(__file__).parents[2]

INTRODUCTION = f"""# The graph's schema

Made from `graph/schema/*.toml` by `python tests/support/generated.py`; change those files, and not this page.

This is format {FORMAT}. Every node has an `id`, a string that is unique within its label. A property may be missing.
[The graph](graph.md) says where graphs are kept and how to query them.
"""


def schema_page():
    lines = [INTRODUCTION]
    for heading, tables in (("Nodes", schema().nodes), ("Edges", schema().edges)):
        lines += [f"## {heading}", ""]
        for table in tables.values():
            title = "`({})-[:{}]->({})`".format(*table.pattern) if table.is_edge else table.name
            lines += [f"### {title}", "", table.about, ""]
            if table.properties:
                rows = (f"| `{name}` | {spec.type} | {spec.about} |" for name, spec in table.properties.items())
                lines += ["| Property | Type | Meaning |", "|---|---|---|", *rows, ""]
    return "\n".join(lines)


def browser_queries():
    """In the columns of the file that Neo4j Browser's "Saved Cypher" drawer downloads and uploads."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["name", "description", "query", "id", "parentId", "isFolder"])
    writer.writerow(["notables", "", "", 0, "", "true"])
    for number, saved in enumerate(saved_queries().values(), 1):
        writer.writerow([saved.name, saved.about, saved.cypher, number, 0, "false"])
    return text.getvalue()


FILES = {"docs/schema.md": schema_page, "graph/browser/saved-queries.csv": browser_queries}

if __name__ == "__main__":
    for name, make in FILES.items():
        (ROOT / name).write_text(make(), "utf-8")
