"""Whole graphs as plain values, to compare them."""

from collections import Counter

import orjson

from notables.store import open_store
from notables.store.schema import schema


def contents(graph):
    """Every node and edge as `(table, its columns as JSON)`, with how often it is there."""
    with open_store(graph) as store:
        return Counter(
            (table.name, orjson.dumps(row).decode())
            for table in schema().tables
            for batch in store.scan(table.name)
            for row in batch.to_pylist()
        )
