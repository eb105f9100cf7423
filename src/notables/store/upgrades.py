"""What a graph of format 1 needs to become one of today's format, whether in a folder, in Neo4j or in an export.

Labels, edges and properties that were only added need nothing here: they start empty.
"""

from typing import TYPE_CHECKING

from notables.store.base import Store
from notables.store.topics import mark_stale, topic_names

if TYPE_CHECKING:
    import pyarrow

RENAMED: dict[str, dict[str, str]] = {}
"""For a label or an edge's pattern, today's name of each property that format 1 called otherwise."""


def with_new_names(table: str, batch: "pyarrow.Table") -> "pyarrow.Table":
    """Rows of format 1, with their columns as they are called today."""
    return batch.rename_columns([RENAMED.get(table, {}).get(name, name) for name in batch.column_names])


def upgrade(store: Store) -> None:
    """Finish a graph that holds all its nodes and edges of format 1. If this is cut off it is run again."""
    mark_stale(store, topic_names(store))
