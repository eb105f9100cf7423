"""The files that are made from graph/schema and cypher/explore. `python tests/support/generated.py` rewrites them."""

import csv
import io
import re
import zipfile
from pathlib import Path

from notables import resources
from notables.store import saved_queries
from notables.store.schema import FORMAT, schema

ROOT = Path(__file__).parents[2]

INTRODUCTION = f"""# The graph's schema

Made from `graph/schema/*.toml` by `python tests/support/generated.py`; change those files, and not this page.

This is format {FORMAT}. Every node has an `id`, a string that is unique within its label. A property may be missing.
[The graph](graph.md) says where graphs are kept and how to query them.
"""

FOLDER = "notables"

# `notables query` folds a name with `notables.text.fold`. In Browser the query must do so itself.
FOLDING = r"""// A Form's id is the name in lower case, without accents or punctuation.
WITH {`ł`: 'l', `ø`: 'o', `đ`: 'd', `ð`: 'd', `þ`: 'th', `ß`: 'ss', `æ`: 'ae', `œ`: 'oe', `ı`: 'i'} AS plain
WITH trim(reduce(so_far = '', letter IN split(normalize(lower($name), NFD), '') | so_far + CASE
  WHEN letter =~ '[a-z0-9]' THEN letter
  WHEN letter =~ "[\\p{M}'‘’]" THEN ''
  ELSE coalesce(plain[letter], CASE WHEN so_far ENDS WITH ' ' THEN '' ELSE ' ' END) END)) AS form"""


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
    return "\n".join(lines).encode()


def for_browser(name):
    """A query's file, with numbers for its limits, so that it needs only names, and with those as people type them."""
    lines = resources.queries("explore")[name].splitlines()
    start = next(number for number, line in enumerate(lines) if not line.startswith("//"))
    heading = "\n".join(line for line in lines[:start] if not re.match(r"// \$\w+ = ", line))
    body = re.sub(r" /\* \$\w+ \*/", "", "\n".join(lines[start:]))
    if "$name" in body:
        returned = re.search(r"^RETURN (.*?\bpath)\b", body, re.MULTILINE | re.DOTALL)[1]
        columns = ", ".join(item.split()[-1] for item in returned.split(","))
        body = f"{FOLDING}\nCALL (form) {{\n{body.replace('lower($name)', 'form')}\n}}\nRETURN {columns}"
    return f"{heading}\n{body}\n"


def queries_table():
    """In the columns of the file that the new Browser's "Saved Cypher" drawer downloads and uploads."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["name", "description", "query", "id", "parentId", "isFolder"])
    writer.writerow([FOLDER, "", "", 0, "", "true"])
    for number, saved in enumerate(saved_queries().values(), 1):
        writer.writerow([saved.name, saved.about, for_browser(saved.name), number, 0, "false"])
    return text.getvalue().encode()


def queries_archive():
    """Classic Browser takes one dropped file at a time. Without dates or compression, the bytes are always the same."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in saved_queries():
            member = zipfile.ZipInfo(f"{FOLDER}/{name}.cypher")
            member.create_system = 3
            archive.writestr(member, for_browser(name))
    return content.getvalue()


FILES = {
    "docs/schema.md": schema_page,
    "graph/browser/saved-queries.csv": queries_table,
    "graph/browser/saved-queries.zip": queries_archive,
}

if __name__ == "__main__":
    for name, make in FILES.items():
        (ROOT / name).write_bytes(make())
