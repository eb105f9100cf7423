"""The labels, edges and properties of ``graph/schema``, from which both engines' definitions and the docs are made."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from notables.resources import ROOT

FORMAT = 2
"""Raised when a graph of the last release would no longer be read right."""

IMPORT = "Import"
"""The label of the node that a graph has only while it is being imported."""

MAX_ID_BYTES = 4000
"""Neo4j's index keys end near 8 kB. Both engines keep to one limit, so that a graph can move between them."""


def fits(id: str) -> bool:
    """Whether a string is short enough to be a node's id. Ask before writing ids that come from a user's file."""
    return len(id) * 4 <= MAX_ID_BYTES or len(id.encode()) <= MAX_ID_BYTES


class Property(NamedTuple):
    type: str
    about: str


@dataclass
class Table:
    """The nodes of one label, or the edges of one pattern such as ``Mention-LINKS_TO-Entity``."""

    name: str
    about: str = ""
    properties: dict[str, Property] = field(default_factory=dict)

    @property
    def is_edge(self) -> bool:
        return "-" in self.name

    @property
    def keys(self) -> tuple[str, ...]:
        return ("src", "dst") if self.is_edge else ("id",)

    @property
    def columns(self) -> dict[str, str]:
        """The type of each key and property."""
        return dict.fromkeys(self.keys, "string") | {name: spec.type for name, spec in self.properties.items()}

    def among(self, columns: list[str]) -> list[str]:
        """Those of the columns that are properties, and not keys."""
        return [name for name in columns if name in self.properties]

    @property
    def pattern(self) -> tuple[str, str, str]:
        """An edge's first label, type and second label."""
        source, kind, target = self.name.split("-")
        return source, kind, target

    @property
    def ends(self) -> tuple[str, ...]:
        """The labels at an edge's two ends; none for a node."""
        return self.pattern[::2] if self.is_edge else ()


class Schema(NamedTuple):
    nodes: dict[str, Table]
    edges: dict[str, Table]

    @property
    def tables(self) -> list[Table]:
        """Nodes before edges, which is the order in which they can be written."""
        return [*self.nodes.values(), *self.edges.values()]

    def table(self, name: str) -> Table | None:
        return self.nodes.get(name) or self.edges.get(name)

    def of_type(self, type: str) -> list[Table]:
        """The patterns of one type of edge."""
        return [table for name, table in self.edges.items() if f"-{type}-" in name]


@cache
def schema() -> Schema:
    """All the files as one. A file may add properties to a label or edge of another."""
    whole = Schema({}, {})
    for path in sorted((ROOT / "graph" / "schema").glob("*.toml")):
        for part, declared in tomllib.loads(path.read_text("utf-8")).items():
            for name, fields in declared.items():
                table = getattr(whole, part).setdefault(name, Table(name))
                table.about = fields.get("about", table.about)
                table.properties |= {key: Property(*spec) for key, spec in fields.get("properties", {}).items()}
    return whole
