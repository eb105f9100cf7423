"""How much a graph holds."""

from collections import Counter
from typing import NamedTuple

from notables.store.base import Store
from notables.store.opening import Graph, open_store
from notables.store.schema import Table, schema


class Count(NamedTuple):
    """``kind`` is "node" or "edge"; ``name`` is a label, or a pattern such as ``Entity-IS_A-Type``."""

    kind: str
    name: str
    count: int  # type: ignore[assignment]


def stats(graph: Graph) -> list[Count]:
    """The number of nodes of each label and of edges of each pattern, leaving out those of which there are none.

    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        counts = [
            Count("edge" if table.is_edge else "node", table.name, count(store, table)) for table in schema().tables
        ]
    return [row for row in counts if row.count]


def count(store: Store, table: Table) -> int:
    pattern = f"(:{table.name})"
    if table.is_edge:
        source, kind, target = table.pattern
        # Neo4j keeps a count for a type with a label at one end, and walks the edges if both are named.
        starts = Counter(edge.pattern[:2] for edge in schema().edges.values())
        pattern = f"(:{source})-[:{kind}]->({'' if starts[source, kind] == 1 else f':{target}'})"
    return int(store.read(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"])
