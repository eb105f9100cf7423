"""Rows as Arrow tables, which is how batches reach Ladybug and Parquet."""

from collections.abc import Iterable, Sequence
from functools import partial

import orjson
import pyarrow as pa
import pyarrow.json

from notables.store.base import Row
from notables.store.schema import Table

_TYPES = {"string": pa.string(), "int": pa.int64(), "float": pa.float64(), "bool": pa.bool_()}
_BLOCK_BYTES = 1 << 20
_as_line = partial(orjson.dumps, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)


def arrow_schema(table: Table, columns: Iterable[str]) -> pa.Schema:
    types = table.columns
    return pa.schema({name: _type(types[name]) for name in columns})


def arrow_table(table: Table, rows: Sequence[Row]) -> pa.Table:
    """The columns that the rows have, in the schema's order and types."""
    # By way of JSON, because `pa.table` imports pandas wherever that is installed, which takes longer than a ranking.
    lines = list(map(_as_line, rows))
    wanted = arrow_schema(table, (name for name in table.columns if name in rows[0]))
    return pyarrow.json.read_json(
        pa.BufferReader(b"".join(lines)),
        pyarrow.json.ReadOptions(use_threads=False, block_size=max(_BLOCK_BYTES, max(map(len, lines)))),
        pyarrow.json.ParseOptions(explicit_schema=wanted),
    )


def _type(name: str) -> pa.DataType:
    return pa.list_(_type(name.removesuffix("[]"))) if name.endswith("[]") else _TYPES[name]
