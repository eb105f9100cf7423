"""Edges between Persons, which repeat those between their name sets and between their entities."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from notables.people.persons import person_id
from notables.pipeline.rewriting import replace_edges
from notables.store import Store, reach, seek

_NAMED_WITH, _TIED_TO = "Person-NAMED_WITH-Person", "Person-TIED_TO-Person"
_SETS = "(t:Topic {id: id})-[:HAS_SET]->(a:NameSet)"


def lift_from_topics(store: Store, topics: Collection[str], former: Collection[str]) -> None:
    """Bring the topics' companions and ties up to date. ``former`` are Persons who may have left those topics."""
    rows = seek(store, f"UNWIND $ids AS id MATCH {_SETS}-[:IS]->(p:Person) RETURN a.id AS id, p.id AS person", topics)
    person = {row["id"]: row["person"] for row in rows}
    persons = sorted({*person.values(), *former})

    def lifted(kind: str, columns: str) -> list[dict[str, Any]]:
        query = (
            f"UNWIND $ids AS id MATCH {_SETS}-[r:{kind}]->(b:NameSet) RETURN a.id AS src, b.id AS dst, t.id AS topic"
        )
        found = seek(store, f"{query}, {columns}", topics)
        edges = ({**row, "src": person[row["src"]], "dst": person[row["dst"]]} for row in found)
        return [edge for edge in edges if edge["src"] != edge["dst"]]

    columns = "r.sentences AS sentences"
    shared: Counter[tuple[str, str, str]] = Counter()
    for edge in lifted("NAMED_WITH", columns):
        shared[min(edge["src"], edge["dst"]), max(edge["src"], edge["dst"]), edge["topic"]] += edge["sentences"]
    company = [{"src": src, "dst": dst, "topic": topic, "sentences": n} for (src, dst, topic), n in shared.items()]
    replace_edges(store, _NAMED_WITH, _stored(store, persons, "NAMED_WITH", columns, topics), company, by=["topic"])

    columns = "r.kind AS kind, r.evidence AS evidence"
    old = _stored(store, persons, "TIED_TO", columns, topics)
    replace_edges(store, _TIED_TO, old, lifted("TIED_TO", columns), by=["topic"])


def lift_from_knowledge(store: Store, entities: Sequence[str]) -> None:
    """Bring up to date the ties that the knowledge states between these entities' Persons and any others."""
    known, old = [], []
    for left, right in (("-", "->"), ("<-", "-")):
        ends = "a.id AS src, b.id AS dst" if left == "-" else "b.id AS src, a.id AS dst"
        match = f"UNWIND $ids AS id MATCH (a:Entity {{id: id}}){left}[r:TIED_TO]{right}(b:Entity)"
        known += seek(store, f"{match} RETURN {ends}, r.kind AS kind", entities)
        query = f"{match.replace('Entity', 'Person')} RETURN {ends}, r.kind AS kind, r.topic AS topic"
        old += [{**row, "evidence": ""} for row in seek(store, query, map(person_id, entities)) if not row["topic"]]
    ties = [{**t, "src": person_id(t["src"]), "dst": person_id(t["dst"]), "topic": "", "evidence": ""} for t in known]
    present = set(reach(store, "(found:Person {id: id})", (tie[end] for tie in ties for end in ("src", "dst"))))
    replace_edges(store, _TIED_TO, old, [tie for tie in ties if {tie["src"], tie["dst"]} <= present], by=["topic"])


def _stored(store: Store, persons: list[str], kind: str, columns: str, topics: Collection[str]) -> list[dict[str, Any]]:
    query = (
        f"UNWIND $ids AS id MATCH (a:Person {{id: id}})-[r:{kind}]->(b:Person) WHERE r.topic IN $topics"
        f" RETURN a.id AS src, b.id AS dst, r.topic AS topic, {columns}"
    )
    return seek(store, query, persons, topics=sorted(topics)) if topics else []
