"""The files in the folder of an embedded graph, and making each from the others.

A file gets its name only when it is whole, so any of this can be killed, and is done again by the next command.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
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
_BYTES_TO_QUEUE = 2 << 30
"""Large, since a table is best filled at once: see `FolderStore._mend_index`."""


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
    draft, queued = folder / "draft.lbug", 0
    for left_over in folder.glob(f"{draft.name}*"):
        left_over.unlink()
    with Deferred(draft, str(folder)) as store, store.errors():
        for action, name, batch in journal.writes():
            if not (table := schema().table(name)) or not table.columns.keys() >= set(batch.column_names):
                raise StoreError(f"{folder}: its {name} is not as this release knows it; upgrade notables")
            store.write(action, table, batch)
            if (queued := queued + batch.nbytes) > _BYTES_TO_QUEUE:
                store.fill(schema().tables)
                queued = 0
        store.fill(schema().tables)
        store.checkpoint()
    write_versions(folder, None)
    for log in _logs(folder):
        log.unlink()
    draft.replace(folder / DATABASE)
    write_versions(folder, journal)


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
