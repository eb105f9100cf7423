"""Ladybug's side of things: how it is opened, its tables, and its values."""

import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import ladybug

from notables.store.schema import Table, schema
from notables.store.settings import setting
from notables.store.values import Edge, Node, Walk

MAX_BYTES = 1 << 39
MEGABYTES = 1024
MEGABYTES_IN_MEMORY = 4096
"""It is used only as needed. Ladybug's default, most of the machine's memory, takes 20 ms to set up."""
LOG_BYTES = 64 << 20
"""The size of log at which it is checkpointed. At Ladybug's 16 MB, that took a third of a long load's time."""
_TYPES = {"string": "STRING", "int": "INT64", "float": "DOUBLE", "bool": "BOOL"}


def open_database(file: Path | None, write: bool) -> ladybug.Database:
    """A graph in a file gets a fixed amount of memory, whatever its size. One in memory must fit into its own."""
    memory = int(setting("NOTABLES_MEMORY_MB", MEGABYTES if file else MEGABYTES_IN_MEMORY) * 2**20)
    sizes: dict[str, Any] = {"max_db_size": MAX_BYTES, "buffer_pool_size": memory}
    if room := _address_space():
        # It maps both sizes whole, which `ulimit -v` and `ulimit -d` count. The first must be a power of two.
        share = 1 << (room // 8).bit_length() - 1
        sizes = {"max_db_size": share, "buffer_pool_size": min(memory or share, share)}
    sizes["checkpoint_threshold"] = LOG_BYTES
    try:
        return ladybug.Database(file, read_only=not write, **sizes)
    except RuntimeError as error:
        if not (write and "WAL" in str(error) and "corrupt" in str(error).lower()):
            raise
    # The log ends in a commit that was cut off. Drop that, and keep the whole ones before it.
    return ladybug.Database(file, throw_on_wal_replay_failure=False, **sizes)


def _address_space() -> int:
    """The lower of the limits on mapped memory in bytes, or 0."""
    if sys.platform == "win32":
        return 0
    import resource

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min((limit for limit in limits if limit != resource.RLIM_INFINITY), default=0)


def definitions() -> Iterator[str]:
    """The statements that make every table."""
    yield from (definition([table]) for table in schema().nodes.values())
    types = dict.fromkeys(table.pattern[1] for table in schema().edges.values())
    yield from (definition(schema().of_type(type)) for type in types)


def definition(tables: list[Table]) -> str:
    """The statement that makes the table of one label, or of all the patterns of one type of edge."""
    types = {name: spec.type for table in tables for name, spec in table.properties.items()}
    columns = "".join(f", `{name}` {re.sub('[a-z]+', lambda m: _TYPES[m[0]], kind)}" for name, kind in types.items())
    if not tables[0].is_edge:
        return f"CREATE NODE TABLE `{tables[0].name}`(id STRING PRIMARY KEY{columns})"
    ends = ", ".join("FROM `{}` TO `{}`".format(*table.ends) for table in tables)
    return f"CREATE REL TABLE `{tables[0].pattern[1]}`({ends}{columns})"


def plain(value: Any) -> Any:
    """A value of a result as Neo4j's would be."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, Decimal):  # A sum of integers.
        return int(value) if value == int(value) else float(value)
    if not isinstance(value, dict):
        return value
    if "_RELS" in value:
        forward = [edge["_SRC"] == node["_ID"] for edge, node in zip(value["_RELS"], value["_NODES"], strict=False)]
        return Walk(plain(value["_NODES"]), plain(value["_RELS"]), forward)
    if "_LABEL" not in value:
        return {key: plain(item) for key, item in value.items()}
    properties = {key: item for key, item in sorted(value.items()) if item is not None and not key.startswith("_")}
    if "_SRC" in value:
        return Edge(value["_LABEL"], properties)
    return Node(value["_LABEL"], properties.pop("id"), properties)
