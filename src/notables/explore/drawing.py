"""The saved query ``neighbourhood`` as things to draw."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from notables.errors import NotablesError
from notables.store import Edge, Graph, Node, Walk, open_store, query

LIMIT = 25
MOST_LIMIT = 200
"""Past this a drawing is too dense to read, and slow to lay out."""

PEOPLE = 10


@dataclass(frozen=True)
class Spot:
    """A node. ``asked`` says that it is someone who goes by the name."""

    key: str
    label: str
    caption: str
    properties: dict[str, Any]
    asked: bool = False


@dataclass(frozen=True)
class Line:
    """An edge between two spots' keys. ``APPEARS_WITH`` stands for the sentences that name two people."""

    source: str
    target: str
    type: str
    properties: dict[str, Any]


@dataclass
class Drawing:
    """``capped`` says that the graph may hold more than the limit let in."""

    name: str
    limit: int
    capped: bool
    spots: dict[str, Spot] = field(default_factory=dict)
    lines: dict[str, Line] = field(default_factory=dict)


def neighbourhood(name: str, graph: Graph, *, limit: int = LIMIT) -> Drawing:
    """Who goes by a name, with their topics, variants, entities, types and companions: ``limit`` of each at most."""
    if not 1 <= limit <= MOST_LIMIT:
        raise NotablesError(f"the limit must be from 1 to {MOST_LIMIT}")
    with open_store(graph) as store:
        rows = query("neighbourhood", store, {"name": name, "limit": limit, "people": PEOPLE})
        if not rows:
            from notables.knowledge import suggest_names

            near = suggest_names(name, store)
            raise NotablesError(f"nobody in the graph goes by {name!r}" + (f"; try {', '.join(near)}" if near else ""))
    asked = {_key(row["path"].nodes[0]) for row in rows}
    people = Counter(key.partition(":")[0] for key in asked)
    drawing = Drawing(name, limit, max(Counter(r["kind"] for r in rows).values()) >= limit or PEOPLE in people.values())
    for row in rows:
        _add(drawing, _shortened(row["path"], row["weight"]) if row["kind"] == "companion" else row["path"], asked)
    return drawing


def _key(node: Node) -> str:
    return f"{node.label}:{node.id}"


def _shortened(path: Walk, sentences: int) -> Walk:
    """Person, mention, sentence, mention, person as one edge."""
    one, _, sentence, _, other = path.nodes
    edge = Edge("APPEARS_WITH", {"sentences": sentences, "example": sentence.caption})
    return Walk([one, other], [edge], [one.id < other.id])


def _add(drawing: Drawing, path: Walk, asked: set[str]) -> None:
    for node, edge in zip(path.nodes, [None, *path.edges], strict=True):
        # A form's id is folded to lower case; its edge has the name as written.
        caption = edge.properties.get("text", node.id) if edge and node.label == "Form" else node.caption
        drawing.spots.setdefault(
            _key(node), Spot(_key(node), node.label, caption, node.properties, _key(node) in asked)
        )
    for near, far, edge, forward in zip(path.nodes, path.nodes[1:], path.edges, path.forward, strict=False):
        source, target = map(_key, (near, far) if forward else (far, near))
        drawing.lines.setdefault(f"{source} {edge.type} {target}", Line(source, target, edge.type, edge.properties))
