"""Everyone who goes by a name, with their neighbours in the graph, as things to draw."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from notables.errors import NotablesError
from notables.knowledge import Bearer, names, suggest_names
from notables.people.company import LONGEST_LIST
from notables.ranking.directory import Dossier, dossiers
from notables.store import Graph, Store, open_store, seek

LIMIT = 25
MOST_LIMIT = 200
MOST_BEARERS = 200

_SENTENCES = """UNWIND $ids AS id
    MATCH (p:Person {id: id})<-[:IS]-(own:NameSet)<-[:RESOLVES_TO]-(:Mention)<-[:HAS_MENTION]-(s:Sentence)
    RETURN DISTINCT p.id AS person, own.topic AS topic, s.position AS position, s.id AS id, s.text AS text"""
_NAMED_IN = """UNWIND $ids AS id
    MATCH (s:Sentence {id: id})-[:HAS_MENTION]->(:Mention)-[:RESOLVES_TO]->(:NameSet)-[:IS]->(p:Person)
    RETURN DISTINCT s.id AS id, p.id AS person"""

T = TypeVar("T")
Quotations = dict[tuple[str, str], list[dict[str, str]]]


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
    """An edge between two spots' keys.

    ``APPEARS_WITH`` and ``TIED_TO`` lead from someone who goes by the name. The first has the number of ``sentences``
    that name both, and each of them in ``quotations``. The second says by its ``kind`` what the other is to them.
    """

    source: str
    target: str
    type: str
    properties: dict[str, Any]


@dataclass
class Drawing:
    """The bearers of a name and their neighbours.

    ``left_out`` has, for the key of each bearer that ``limit`` cut short, how many more there are of each kind, such
    as "companions". ``more_bearers`` counts the people who go by the name and are not here at all.
    """

    name: str
    limit: int
    more_bearers: int = 0
    left_out: dict[str, dict[str, int]] = field(default_factory=dict)
    spots: dict[str, Spot] = field(default_factory=dict)
    lines: dict[str, Line] = field(default_factory=dict)

    @property
    def capped(self) -> bool:
        """Whether the graph holds more than is drawn."""
        return bool(self.left_out or self.more_bearers)

    @property
    def bearers(self) -> list[Spot]:
        """Those who go by the name, the most mentioned first: Persons, and Entities whom no topic names."""
        return [spot for spot in self.spots.values() if spot.asked]


def neighbourhood(name: str, graph: Graph, *, limit: int = LIMIT) -> Drawing:
    """Everyone who goes by a name or an alias, with their topics, variants, entities, types, ties and companions.

    Each has at most ``limit`` companions, types and known names. Raises `NotablesError` if nobody goes by the name.
    """
    if not 1 <= limit <= MOST_LIMIT:
        raise NotablesError(f"the limit must be from 1 to {MOST_LIMIT}")
    with open_store(graph) as store:
        everyone = [bearer for bearer in names(name, store) if bearer.is_person or bearer.topics]
        if not everyone:
            near = suggest_names(name, store)
            raise NotablesError(f"nobody in the graph goes by {name!r}" + (f"; try {', '.join(near)}" if near else ""))
        bearers = everyone[:MOST_BEARERS]
        known = dossiers(store, [bearer.person for bearer in bearers if bearer.person])
        quotations = _shared_sentences(store, known)
    drawing = Drawing(name, limit, more_bearers=len(everyone) - len(bearers))
    # All bearers come first, since one may be another's companion.
    keys = [_add_bearer(drawing, bearer, known.get(bearer.person or "")) for bearer in bearers]
    for key, bearer in zip(keys, bearers, strict=True):
        written: set[str] = set()
        if dossier := known.get(bearer.person or ""):
            _add_topics(drawing, key, dossier)
            _add_people(drawing, key, dossier, quotations)
            written = {variant for each in dossier.appearances for variant in each.variants}
        if bearer.entity:
            _add_knowledge(drawing, key, bearer, [text for text in bearer.variants if text not in written])
    return drawing


def _shared_sentences(store: Store, persons: Collection[str]) -> Quotations:
    """For each of the Persons and each companion, the sentences that name both, in the order of the texts."""
    sentences = sorted(seek(store, _SENTENCES, persons), key=lambda row: (row["topic"], row["position"], row["id"]))
    named = defaultdict(list)
    for row in seek(store, _NAMED_IN, (row["id"] for row in sentences)):
        named[row["id"]].append(row["person"])
    shared: Quotations = defaultdict(list)
    for row in sentences:
        if len(named[row["id"]]) <= LONGEST_LIST:
            for other in named[row["id"]]:
                shared[row["person"], other].append({"topic": row["topic"], "text": row["text"]})
    return shared


def _add_bearer(drawing: Drawing, bearer: Bearer, dossier: Dossier | None) -> str:
    label, id, name = ("Person", dossier.person, dossier.name) if dossier else ("Entity", bearer.entity, bearer.name)
    facts = {"description": bearer.description, "born": bearer.born, "died": bearer.died, "mentions": bearer.mentions}
    spot = Spot(f"{label}:{id}", label, name, {fact: value for fact, value in facts.items() if value}, asked=True)
    return drawing.spots.setdefault(spot.key, spot).key


def _add_topics(drawing: Drawing, person: str, dossier: Dossier) -> None:
    for each in dossier.appearances:
        facts = {name: getattr(each, name) for name in ("topic", "variants", "rank", "score", "mentions")}
        name_set = _spot(drawing, "NameSet", each.id, each.name, **facts)
        _line(drawing, name_set, "IS", person, rule=each.rule)
        _line(drawing, _spot(drawing, "Topic", each.topic, each.topic), "HAS_SET", name_set)
        for variant in each.variants:
            _line(drawing, _spot(drawing, "Name", f"{each.id} {variant}", variant), "MEMBER_OF", name_set)


def _add_people(drawing: Drawing, person: str, dossier: Dossier, quotations: Quotations) -> None:
    for kind, id, name, topic, evidence in dossier.relatives:
        _line(drawing, person, "TIED_TO", _spot(drawing, "Person", id, name), kind=kind, topic=topic, evidence=evidence)
    for id, name, _ in _within_limit(drawing, person, "companions", dossier.companions):
        if shared := quotations[dossier.person, id]:
            facts = {"sentences": len(shared), "example": shared[0]["text"], "quotations": shared}
            _line(drawing, person, "APPEARS_WITH", _spot(drawing, "Person", id, name), **facts)


def _add_knowledge(drawing: Drawing, person: str, bearer: Bearer, known_names: list[str]) -> None:
    entity = _spot(drawing, "Entity", str(bearer.entity), bearer.name)
    if entity != person:
        _line(drawing, person, "REFERS_TO", entity)
    for kind in _within_limit(drawing, person, "types", bearer.types):
        _line(drawing, entity, "IS_A", _spot(drawing, "Type", kind, kind))
    for text in _within_limit(drawing, person, "known names", known_names):
        _line(drawing, entity, "KNOWN_AS", _spot(drawing, "Form", text, text))


def _within_limit(drawing: Drawing, person: str, kind: str, items: Sequence[T]) -> Sequence[T]:
    if len(items) > drawing.limit:
        drawing.left_out.setdefault(person, {})[kind] = len(items) - drawing.limit
    return items[: drawing.limit]


def _spot(drawing: Drawing, label: str, id: str, caption: str, **properties: Any) -> str:
    key = f"{label}:{id}"
    return drawing.spots.setdefault(key, Spot(key, label, caption, properties)).key


def _line(drawing: Drawing, source: str, type: str, target: str, **properties: Any) -> None:
    """Two people may be tied in several ways, so a tie's kind is part of its key."""
    drawing.lines[f"{source} {properties.get('kind', type)} {target}"] = Line(source, target, type, properties)
