"""The writes of an open transaction, kept clear of a fault of Ladybug's.

Ladybug stores a label's nodes in groups of 131,072. If a transaction's new nodes start inside one group and run on into
the next, it does not see some of their edges until it has committed. If they start with a group, all is well.
"""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from notables.store.engine import Batch

NODES_A_GROUP = 1 << 17
NEW_PLACES = "label(_n) AS label, min(offset(id(_n))) AS first, max(offset(id(_n))) AS last"
"""What a statement that creates nodes must return of them."""

Rows = list[dict[str, Any]]


class Transaction:
    """``run`` runs a statement on the connection that has begun the transaction."""

    def __init__(self, run: Callable[[str, dict[str, Any] | None], Rows]) -> None:
        self._run = run
        self._writes: list[tuple[str, Batch]] = []
        self._first: dict[str, int] = {}
        """For each label, the place of the first node that the transaction has made."""

    def write(self, cypher: str, batch: Batch) -> Rows:
        """Run a statement that reads ``$rows``."""
        rows = self._run(cypher, {"rows": batch})
        self._writes.append((cypher, batch))
        for new in rows if cypher.endswith(NEW_PLACES) else ():
            first = self._first.setdefault(new["label"], new["first"])
            room = -first % NODES_A_GROUP
            if room and new["last"] >= first + room:
                self._start_again(new["label"], room)
                self._first[new["label"]] = first + room
        return rows

    def _start_again(self, label: str, room: int) -> None:
        """Undo the writes, use up the group's room with nodes that are deleted at once, and repeat the writes."""
        self._run("ROLLBACK", None)
        filler = f"UNWIND range(1, {room}) AS i CREATE (n:`{label}` {{id: $prefix + CAST(i AS STRING)}}) DELETE n"
        self._run(filler, {"prefix": f"{uuid4()} "})
        self._run("BEGIN TRANSACTION", None)
        for cypher, batch in self._writes:
            self._run(cypher, {"rows": batch})
