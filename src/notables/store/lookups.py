"""Queries that start from a list of ids."""

from collections.abc import Iterable
from typing import Any

from notables.store.base import Store


def reach(store: Store, pattern: str, ids: Iterable[str]) -> list[str]:
    """The ids of the nodes called ``found`` in a pattern that starts from each ``id``."""
    query = f"UNWIND $ids AS id MATCH {pattern} RETURN DISTINCT found.id AS id"
    return [row["id"] for row in seek(store, query, ids)]


def seek(store: Store, query: str, ids: Iterable[str], **parameters: Any) -> list[dict[str, Any]]:
    """The rows of a query that opens with ``UNWIND $ids AS key MATCH (n:Label {id: key})``."""
    distinct = sorted(set(ids))
    return store.seek(query, ids=distinct, **parameters) if distinct else []
