"""Nodes, edges and paths as a query returns them, alike on both engines. As text they read like Cypher."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Node:
    """``properties`` holds those that are set, apart from the id."""

    label: str
    id: str
    properties: dict[str, Any]

    @property
    def caption(self) -> str:
        """What a reader would call it."""
        return next(filter(None, map(self.properties.get, ("name", "text", "title"))), self.id)

    def __str__(self) -> str:
        return f"({self.label}: {self.caption})"


@dataclass(frozen=True)
class Edge:
    type: str
    properties: dict[str, Any]

    def __str__(self) -> str:
        details = ", ".join(f"{key}: {value}" for key, value in self.properties.items())
        return f"[{self.type} {details}]" if details else f"[{self.type}]"


@dataclass(frozen=True)
class Walk:
    """A path. Edge ``i`` joins nodes ``i`` and ``i + 1``, and points at the latter if ``forward[i]``."""

    nodes: list[Node]
    edges: list[Edge]
    forward: list[bool]

    def __str__(self) -> str:
        steps = zip(self.edges, self.forward, self.nodes[1:], strict=True)
        rest = (f"-{edge}->{node}" if forward else f"<-{edge}-{node}" for edge, forward, node in steps)
        return f"{self.nodes[0]}{''.join(rest)}"
