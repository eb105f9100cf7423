"""What a journal's writes come to, a table at a time.

It is worked out without Ladybug, so that no fault of its index can keep a graph from being made again.
"""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from notables.errors import StoreError
from notables.store.batches import as_batch
from notables.store.engine import Batch
from notables.store.ladybug.journal import Journal
from notables.store.schema import Table

_Write = tuple[int, Batch]
"""A batch and its number in the journal."""


def final_rows(journal: Journal, table: Table, graph: str) -> pa.Table | None:
    """The rows that the table has after the last write, if any. Raises `StoreError` for a column that it lacks."""
    added: list[_Write] = []
    removed: list[_Write] = []
    for actions, writes in ((("create", "merge", "link"), added), (("delete", "unlink"), removed)):
        for number, batch in journal.writes(table.name, actions):
            if not table.columns.keys() >= set(batch.column_names):
                raise StoreError(f"{graph}: its {table.name} is not as this release knows it; upgrade notables")
            writes.append((number, as_batch(table, batch)))
    if not added:
        return None
    for end, label in zip(("src", "dst"), table.ends, strict=False):  # A node takes its edges with it.
        removed += [(number, ids.rename_columns([end])) for number, ids in journal.writes(label, ["delete"])]
    rows = pa.concat_tables((batch for _, batch in added), promote_options="default")
    kept = _not_removed(rows, _numbers(added), removed)
    rows = rows if kept.all() else rows.filter(kept)
    if not table.is_edge and pc.count_distinct(_ids(rows)).as_py() < len(rows):
        lengths = [len(batch) for _, batch in added]
        given = {name: [name in batch.schema.names for _, batch in added] for name in rows.column_names}
        rows = _merged(rows, {name: np.repeat(by_write, lengths)[kept] for name, by_write in given.items()})
    return rows or None


def _numbers(writes: list[_Write]) -> np.ndarray:
    """For each row, the number of its write."""
    return np.repeat([number for number, _ in writes], [len(batch) for _, batch in writes])


def _ids(rows: Batch) -> pa.ChunkedArray:
    return rows["id"].cast(pa.large_string())  # Together they may pass 2 GB.


def _not_removed(rows: Batch, numbers: np.ndarray, removed: list[_Write]) -> np.ndarray:
    """For each row, whether it lasts: a later removal takes the rows that equal it in all of its columns."""
    by_columns = defaultdict(list)
    for write in removed:
        by_columns[tuple(write[1].column_names)].append(write)
    kept = np.ones(len(rows), bool)
    for columns, writes in by_columns.items():
        if set(keys := list(columns)) <= set(rows.column_names):
            removals = pa.concat_tables(batch for _, batch in writes).append_column("_at", [_numbers(writes)])
            last = removals.group_by(keys).aggregate([("_at", "max")])
            met = rows.select(keys).append_column("_row", [np.arange(len(rows))]).join(last, keys, join_type="inner")
            places = met["_row"].to_numpy()
            kept[places[met["_at_max"].to_numpy() > numbers[places]]] = False
    return kept


def _merged(rows: Batch, given: dict[str, np.ndarray]) -> Batch:
    """One row for each id, with the value that each property was given last. ``given`` says which rows gave one."""
    nodes = _ids(rows).combine_chunks().dictionary_encode().indices.to_numpy()
    repeated = np.bincount(nodes)[nodes] > 1
    distinct, nodes = np.unique(nodes[repeated], return_inverse=True)
    versions, columns = rows.filter(repeated), {}
    for name in rows.column_names:
        places, last = np.flatnonzero(given[name][repeated]), np.full(len(distinct), -1)
        np.maximum.at(last, nodes[places], places)
        columns[name] = versions[name].take(pa.array(last, mask=last < 0))
    return pa.concat_tables([rows.filter(~repeated), pa.table(columns)])
