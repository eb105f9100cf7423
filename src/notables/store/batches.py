"""Rows checked against the schema and held as an Arrow table, which is how they reach an engine or a Parquet file."""

from collections.abc import Collection, Iterable
from functools import partial
from itertools import filterfalse, groupby

import orjson
import pyarrow as pa
import pyarrow.json

from notables.errors import StoreError
from notables.store.base import Row, Rows
from notables.store.schema import MAX_ID_BYTES, Table, fits

_TYPES = {"string": pa.string(), "int": pa.int64(), "float": pa.float64(), "bool": pa.bool_()}
_BLOCK_BYTES = 1 << 20
json_line = partial(orjson.dumps, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_SORT_KEYS)


def as_batch(table: Table, rows: Rows) -> pa.Table | None:
    """The columns that the rows have, in the schema's order and types; `None` if there are no rows."""
    return _from_arrow(table, rows) if isinstance(rows, pa.Table) else _from_mappings(table, list(rows))


def arrow_schema(table: Table, columns: Iterable[str]) -> pa.Schema:
    wanted, types = set(columns), table.columns
    if unknown := wanted - types.keys():
        raise ValueError(f"graph/schema gives {table.name} no {', '.join(sorted(unknown))}")
    return pa.schema({name: _type(kind) for name, kind in types.items() if name in wanted})


def _type(name: str) -> pa.DataType:
    return pa.list_(_type(name.removesuffix("[]"))) if name.endswith("[]") else _TYPES[name]


def _from_arrow(table: Table, rows: pa.Table) -> pa.Table | None:
    import pyarrow.compute as pc

    if not rows:
        return None
    wanted = arrow_schema(table, rows.column_names)
    batch = rows.select(wanted.names).cast(wanted)
    if "id" in table.keys and (pc.max(pc.binary_length(batch["id"])).as_py() or 0) > MAX_ID_BYTES:
        _refuse_long(table, batch["id"].to_pylist())
    return batch


def _from_mappings(table: Table, rows: list[Row]) -> pa.Table | None:
    if not rows:
        return None
    keys = rows[0].keys()
    if set(map(len, rows)) != {len(keys)}:  # `from_lines` refuses any other key.
        raise ValueError(f"the rows for {table.name} do not all have the same keys")
    if table.is_edge:
        return from_lines(table, keys, dict.fromkeys(map(json_line, rows)))
    by_id = {row["id"]: row for row in rows}  # Of two rows with one id, the later counts.
    if max(map(len, by_id)) > MAX_ID_BYTES // 4:
        _refuse_long(table, by_id)
    return from_lines(table, keys, list(map(json_line, by_id.values())))


def from_lines(table: Table, columns: Iterable[str], lines: Collection[bytes]) -> pa.Table:
    """Rows go by way of JSON, because `pa.table` imports pandas wherever that is installed, which takes 0.3 s."""
    return pyarrow.json.read_json(
        pa.BufferReader(b"".join(lines)),
        pyarrow.json.ReadOptions(use_threads=False, block_size=max(_BLOCK_BYTES, max(map(len, lines)))),
        pyarrow.json.ParseOptions(explicit_schema=arrow_schema(table, columns), unexpected_field_behavior="error"),
    )


def without_ids(batch: pa.Table, ids: set[str]) -> pa.Table:
    """The other rows. Slices are joined because `filter` would import `pyarrow.compute`, which takes 50 ms."""
    if not ids:
        return batch
    runs, start = [], 0
    for is_left_out, alike in groupby(batch["id"].to_pylist(), ids.__contains__):
        length = len(list(alike))
        runs += [] if is_left_out else [batch.slice(start, length)]
        start += length
    return pa.concat_tables(runs).combine_chunks()


def _refuse_long(table: Table, ids: Iterable[str]) -> None:
    for id in filterfalse(fits, ids):
        raise StoreError(f"the {table.name} {id[:40]!r}... has an id of more than {MAX_ID_BYTES:,} bytes")
