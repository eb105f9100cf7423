"""A whole graph as a folder of Parquet files, one for each label and kind of edge, and a manifest."""

import hashlib
import os
import shutil
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from notables import files
from notables.errors import InputError, StoreError
from notables.report import Report
from notables.store.base import Store
from notables.store.batches import arrow_schema
from notables.store.counts import count
from notables.store.schema import FORMAT, IMPORT, Table, schema
from notables.store.upgrades import RENAMED, upgrade, with_new_names

MANIFEST = "notables-export.json"


class Export(NamedTuple):
    """A folder whose files were found whole. ``id`` tells it from any other."""

    id: str
    format: int
    parts: list[tuple[Table, Path]]


def write_export(store: Store, folder: Path, report: Report) -> None:
    """The folder appears whole or not at all. It may take the place of an earlier export, and of nothing else."""
    target = folder.resolve()
    ours = {MANIFEST, *(f"{table.name}.parquet" for table in schema().tables)}
    found = {path.name for path in target.iterdir()} if target.is_dir() else set()
    if target.is_file() or found - ours or (found and MANIFEST not in found):
        raise InputError(folder, "holds something other than an export; name a new or empty folder")
    if target == Path.cwd():
        raise InputError(folder, "is the current folder, which an export cannot replace; name one within it")
    draft, earlier = (target.with_name(f".{os.getpid()}.{word}.{target.name}") for word in ("new", "old"))
    draft.mkdir(parents=True)
    try:
        hashes = {table.name: _write(store, table, draft, report) for table in schema().tables if count(store, table)}
        (draft / MANIFEST).write_bytes(orjson.dumps({"format": FORMAT, "sha256": hashes}, option=orjson.OPT_INDENT_2))
        if target.exists():
            target.rename(earlier)
        draft.rename(target)
        shutil.rmtree(earlier, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_export(folder: Path) -> Export:
    """Find every fault before anything is written to a graph."""
    if not (folder / MANIFEST).is_file():
        raise InputError(folder, f"is not a folder that `notables export` wrote: it has no {MANIFEST}")
    try:
        manifest = orjson.loads(files.read_text(folder / MANIFEST))
        format, hashes = int(manifest["format"]), dict(manifest["sha256"])
    except (KeyError, TypeError, ValueError):
        raise InputError(folder / MANIFEST, "is damaged") from None
    if format > FORMAT:
        raise InputError(folder, f"has format {format}, and this release reads up to {FORMAT}; upgrade notables")
    if unknown := hashes.keys() - {table.name for table in schema().tables}:
        raise InputError(folder, f"holds {min(unknown)}, which this release does not know; upgrade notables")
    parts = [(table, folder / f"{table.name}.parquet") for table in schema().tables if table.name in hashes]
    for table, path in parts:
        if _hash(path) != hashes[table.name]:
            raise InputError(path, "is cut off, or was changed after the export")
        if unknown := set(pq.read_schema(path).names) - {*table.columns, *RENAMED.get(table.name, ())}:
            raise InputError(path, f"has the column {min(unknown)}, which this release does not know; upgrade notables")
    return Export(hashlib.sha256(orjson.dumps(hashes, option=orjson.OPT_SORT_KEYS)).hexdigest(), format, parts)


def read_export(export: Export, store: Store, report: Report) -> None:
    """Rows are committed in the files' order, so what a cut-off import got done can be told from the counts."""
    under_way = [row["id"] for row in store.read(f"MATCH (n:{IMPORT}) RETURN n.id AS id")]
    if under_way not in ([], [export.id]):
        raise StoreError(f"{store.name}: holds part of another export; import that one again, or start a new graph")
    if not under_way and any(count(store, table) for table in schema().nodes.values()):
        raise StoreError(f"{store.name}: is not empty; import into a new graph")
    store.merge(IMPORT, [{"id": export.id}])
    for table, path in export.parts:
        done = count(store, table)
        with pq.ParquetFile(path) as file:
            for rows in file.iter_batches(store.rows_in_order):
                write = store.link if table.is_edge else store.create
                batch = pa.Table.from_batches([rows.slice(min(done, len(rows)))])
                write(table.name, with_new_names(table.name, batch) if export.format < FORMAT else batch)
                done = max(0, done - len(rows))
                report.count(f"{'edges' if table.is_edge else 'nodes'} imported", len(rows))
    if export.format < FORMAT:
        upgrade(store)
    store.delete(IMPORT, [export.id])


def _write(store: Store, table: Table, folder: Path, report: Report) -> str:
    path = folder / f"{table.name}.parquet"
    with pq.ParquetWriter(path, arrow_schema(table, table.columns), compression="zstd") as writer:
        for batch in store.scan(table.name):
            writer.write_table(batch)
            report.count(f"{'edges' if table.is_edge else 'nodes'} exported", len(batch))
    return _hash(path)


def _hash(path: Path) -> str:
    with files.open_bytes(path) as stream:
        return hashlib.file_digest(cast(BufferedReader, stream), "sha256").hexdigest()
