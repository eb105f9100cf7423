"""The files in the folder of an embedded graph, and making each from the others.

A file gets its name only when it is whole, so any of this can be killed, and is done again by the next command.
"""

import hashlib
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import Any

import ladybug
import orjson

from notables.errors import StoreError
from notables.store.engine import Batch
from notables.store.ladybug.database import definitions
from notables.store.ladybug.deferred import Deferred
from notables.store.ladybug.embedded import Embedded
from notables.store.ladybug.journal import JOURNAL, Journal
from notables.store.schema import FORMAT, Property, Table, schema
from notables.store.upgrades import RENAMED, with_new_names

DATABASE, VERSIONS, LOCK = "graph.lbug", "versions.json", "lock.sqlite"
_ROWS_AT_ONCE = 8_000_000
_FIRST_SHARES = (1, 0.9, 0.8)
"""How much of a table, or of `_ROWS_AT_ONCE`, goes in first. Which id the index loses depends on the sizes, so each
try has others."""


def read_versions(folder: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        return dict(orjson.loads((folder / VERSIONS).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def write_versions(folder: Path, journal: Journal | None) -> None:
    """Note that Ladybug's file holds just what this journal does; or, with `None`, that it cannot be trusted."""
    draft = folder / f"draft.{VERSIONS}"
    with draft.open("wb") as stream:
        stream.write(orjson.dumps(_versions(journal) if journal else {"format": FORMAT}))
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(folder / VERSIONS)


def is_in_step(folder: Path, journal: Journal) -> bool:
    """Whether Ladybug's file was closed well, by this version, with today's tables and all of the journal."""
    return (folder / DATABASE).is_file() and not _logs(folder) and read_versions(folder) == _versions(journal)


def is_checkpointed(folder: Path) -> bool:
    """Whether Ladybug's log is empty, so that all that it committed is in its file."""
    return not any(log.stat().st_size for log in folder.glob(f"{DATABASE}.wal*"))


def _logs(folder: Path) -> list[Path]:
    """What Ladybug leaves beside its file if it is killed. A user's graph.lbug.bak is not among them."""
    return [path for ending in ("wal*", "shadow", "tmp", "checkpoint*") for path in folder.glob(f"{DATABASE}.{ending}")]


def _versions(journal: Journal) -> dict[str, Any]:
    tables = hashlib.sha256(" ".join(definitions()).encode()).hexdigest()[:16]
    return {"format": FORMAT, "ladybug": ladybug.Database.get_version(), "tables": tables, "writes": journal.length}


def write_journal(folder: Path, rows: Iterable[tuple[Table, Batch]], format: int = FORMAT) -> None:
    """Replace the journal by one that adds just these rows."""
    draft = folder / f"draft.{JOURNAL}"
    with closing(Journal.new(draft, format)) as journal:
        for table, batch in rows:
            journal.add("link" if table.is_edge else "create", table.name, batch)
        journal.commit()
    draft.replace(folder / JOURNAL)


def write_database(folder: Path, journal: Journal) -> None:
    """Replace Ladybug's file by one made from the journal."""
    draft = folder / "draft.lbug"
    if unknown := [name for name in sorted(journal.names) if not schema().table(name)]:
        raise StoreError(f"{folder}: its {unknown[0]} is not as this release knows it; upgrade notables")
    if not any(_write_draft(draft, journal, share) for share in _FIRST_SHARES):
        raise StoreError(f"{folder}: Ladybug cannot index this graph; {JOURNAL} still holds all of it")
    write_versions(folder, None)
    for log in _logs(folder):
        log.unlink()
    draft.replace(folder / DATABASE)
    write_versions(folder, journal)


def _write_draft(draft: Path, journal: Journal, first_share: float) -> bool:
    """Nodes, and then edges if the index has every node. False if it has not."""
    for left_over in draft.parent.glob(f"{draft.name}*"):
        left_over.unlink()
    names = journal.names
    nodes = [table for table in schema().nodes.values() if table.name in names]
    edges = [table for table in schema().edges.values() if table.name in names]
    with Deferred(draft, str(draft.parent)) as store, store.errors():
        store.fill(schema().tables)
        for table in nodes:
            _fill(store, journal, table, first_share)
        if nodes:
            store.checkpoint()
        if not all(store.finds_every_id(table.name) for table in nodes):
            return False
        for table in edges:
            _fill(store, journal, table, 1)
        store.checkpoint()
    return True


def _fill(store: Deferred, journal: Journal, table: Table, first_share: float) -> None:
    """At once if it can be, and else so that the table never grows by much."""
    from notables.store.ladybug.replay import final_rows

    if rows := final_rows(journal, table, store.name):
        first = math.ceil(first_share * min(len(rows), _ROWS_AT_ONCE))
        for start, end in pairwise([0, *range(first, len(rows), math.ceil(first / 4)), len(rows)]):
            store.write("link" if table.is_edge else "create", table, rows.slice(start, end - start))
            store.fill([table])


def rows_of_format_1(folder: Path) -> Iterator[tuple[Table, Batch]]:
    """Every node and edge of a graph that is only Ladybug's file, as version 0.22.0 wrote it."""
    interrupted = bool(_logs(folder))  # Only a writer can replay the log of a killed one.
    with Embedded(folder / DATABASE, str(folder), write=interrupted) as old:
        for table in schema().tables:
            if (stored := _as_stored(old, table)) is not None:
                yield from ((table, with_new_names(table.name, batch)) for batch in old.scan_table(stored))


def _as_stored(old: Embedded, table: Table) -> Table | None:
    """A table of today with the properties that it had in format 1, if it was there."""
    name = table.pattern[1] if table.is_edge else table.name
    if name not in {row["name"] for row in old.read("CALL show_tables() RETURN name")}:
        return None
    if table.is_edge:
        ends = (tuple(row.values())[:2] for row in old.read(f"CALL show_connection('{name}') RETURN *"))
        if table.ends not in ends:
            return None
    new_names = RENAMED.get(table.name, {})
    columns = (row["name"] for row in old.read(f"CALL table_info('{name}') RETURN name"))
    specs: dict[str, Property | None] = {was: table.properties.get(new_names.get(was, was)) for was in columns}
    return Table(table.name, properties={column: spec for column, spec in specs.items() if spec})
