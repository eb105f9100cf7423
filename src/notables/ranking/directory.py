"""What a graph holds, for looking things up: its works, its people by any name, and all that is known of one."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from notables import knowledge
from notables.names.searching import fits_search, search_forms
from notables.store import Graph, Store, open_store, reach, seek
from notables.text import fold

_COLUMNS = """s.id AS id, s.topic AS topic, s.name AS name, s.variants AS variants, s.description AS description,
    s.rank AS rank, s.score AS score, s.mentions AS mentions, p.id AS person, r.rule AS rule"""
_PERSON = "UNWIND $ids AS id MATCH (p:Person {id: id})"
_OPPOSITE_TIES = {"parent": "child", "successor": "predecessor"}


class StoredWork(NamedTuple):
    """A topic of a graph. ``best`` are the names of the three who matter most in it."""

    name: str
    articles: int
    people: int
    best: tuple[str, ...]
    sources: tuple[str, ...]


class Appearance(NamedTuple):
    """A Person in one topic. ``id`` is the name set's, and ``rule`` says why it is that Person."""

    id: str
    topic: str
    name: str
    variants: tuple[str, ...]
    description: str
    rank: int
    score: float
    mentions: int
    person: str
    rule: str


class Companion(NamedTuple):
    """A Person who is named together with another, in so many ``sentences`` of all topics."""

    person: str
    name: str
    sentences: int


class Relative(NamedTuple):
    """A Person who is another's "parent", "child", "spouse", "sibling", "successor" or "predecessor".

    ``topic`` and ``evidence`` are the work and the sentence that say so, and empty where the knowledge does.
    """

    kind: str
    person: str
    name: str
    topic: str
    evidence: str


class Dossier(NamedTuple):
    """All that a graph has on one Person. ``appearances`` and ``companions`` have the weightiest first."""

    person: str
    name: str
    description: str
    entity: str | None
    types: tuple[str, ...]
    appearances: tuple[Appearance, ...]
    companions: tuple[Companion, ...]
    relatives: tuple[Relative, ...]


def stored_works(*, graph: Graph) -> list[StoredWork]:
    """The topics of a graph, by name. Raises `StoreError` if there is no such graph."""
    with open_store(graph) as store:
        articles = store.read("MATCH (t:Topic)<-[:COVERS]-(a:Article) RETURN t.id AS topic, a.source AS source")
        people = store.read("MATCH (s:NameSet) RETURN s.topic AS topic, count(*) AS people")
        first = store.read(
            "MATCH (s:NameSet) WHERE s.rank <= 3 RETURN s.topic AS topic, s.rank AS rank, s.name AS name"
        )
    counts, best, sources = {row["topic"]: row["people"] for row in people}, defaultdict(list), defaultdict(list)
    for row in articles:
        sources[row["topic"]].append(row["source"])
    for row in sorted(first, key=lambda row: row["rank"]):
        best[row["topic"]].append(row["name"])
    found = (
        StoredWork(name, len(own), counts.get(name, 0), tuple(best[name]), tuple(sorted(set(own))))
        for name, own in sources.items()
    )
    return sorted(found, key=lambda work: (fold(work.name), work.name))


def search_people(words: str, *, graph: Graph) -> list[Appearance]:
    """The people of all topics who go by a name with these words, or with words that start so.

    Case and accents do not matter, and a name that the knowledge gives them counts too. Those who have just this
    name come first, and then those who matter most. Raises `StoreError` if there is no such graph.
    """
    if not (wanted := fold(words)):
        return []
    with open_store(graph) as store:
        rows = store.read(f"MATCH (s:NameSet)-[r:IS]->(p:Person) RETURN {_COLUMNS}")
        entities = [meaning.entity for each in knowledge.meanings(store, [wanted]).values() for meaning in each]
        known = set(reach(store, "(:Entity {id: id})<-[:REFERS_TO]-(found:Person)", entities))
    spellings = {row["id"]: search_forms([row["name"], *row["variants"]]) for row in rows}
    found = [_appearance(row) for row in rows if row["person"] in known or fits_search(words, spellings[row["id"]])]
    return sorted(found, key=lambda each: (wanted not in spellings[each.id], -each.score, each.name, each.topic))


def dossier(id: str, *, graph: Graph) -> Dossier | None:
    """The Person with this id, or with a name set of this id; None if the graph has neither.

    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        ids = reach(store, "(:NameSet {id: id})-[:IS]->(found:Person)", [id]) or [id]
        return dossiers(store, ids).get(ids[0])


def dossiers(store: Store, ids: Collection[str]) -> dict[str, Dossier]:
    """The Persons with these ids, by id. An id that the graph lacks is left out."""
    sets = _by_person(store, f"<-[r:IS]-(s:NameSet) RETURN {_COLUMNS}", ids)
    entities = _by_person(store, "-[:REFERS_TO]->(e:Entity) RETURN p.id AS person, e.id AS id", ids)
    types = _by_person(store, "-[:REFERS_TO]->(:Entity)-[:IS_A]->(t:Type) RETURN p.id AS person, t.name AS name", ids)
    companions, relatives = _companions(store, ids), _relatives(store, ids)
    own = _by_person(store, " RETURN p.id AS person, p.name AS name, p.description AS description", ids)
    return {
        id: Dossier(
            person=id,
            name=row["name"],
            description=row["description"] or "",
            entity=next((entity["id"] for entity in entities[id]), None),
            types=tuple(sorted({kind["name"] for kind in types[id] if kind["name"]})),
            appearances=tuple(sorted(map(_appearance, sets[id]), key=lambda each: (-each.score, each.topic, each.id))),
            companions=companions[id],
            relatives=relatives[id],
        )
        for id, [row] in own.items()
    }


def _by_person(store: Store, rest_of_query: str, ids: Collection[str]) -> dict[str, list[dict[str, Any]]]:
    rows = defaultdict(list)
    for row in seek(store, _PERSON + rest_of_query, ids):
        rows[row["person"]].append(row)
    return rows


def _appearance(row: dict[str, Any]) -> Appearance:
    row = row | {"rank": row["rank"] or 0, "score": row["score"] or 0.0}  # A load that was cut off leaves none.
    row |= {"variants": tuple(row["variants"]), "description": row["description"] or ""}
    return Appearance(**row)


def _companions(store: Store, ids: Collection[str]) -> dict[str, tuple[Companion, ...]]:
    columns = "p.id AS person, q.id AS id, q.name AS name, r.sentences AS n"
    shared: dict[str, Counter[tuple[str, str]]] = {id: Counter() for id in ids}
    for edge in ("-[r:NAMED_WITH]->", "<-[r:NAMED_WITH]-"):
        for row in seek(store, f"{_PERSON}{edge}(q:Person) RETURN {columns}", ids):
            shared[row["person"]][row["id"], row["name"]] += row["n"]
    found = {id: [Companion(*other, sentences) for other, sentences in own.items()] for id, own in shared.items()}
    return {id: tuple(sorted(own, key=lambda c: (-c.sentences, c.name, c.person))) for id, own in found.items()}


def _relatives(store: Store, ids: Collection[str]) -> dict[str, tuple[Relative, ...]]:
    """Each tie once, with the evidence of a text where there is any."""
    columns = "p.id AS person, r.kind AS kind, q.id AS id, q.name AS name, r.topic AS topic, r.evidence AS evidence"
    found: dict[str, list[Relative]] = {id: [] for id in ids}
    for edge, kinds in (("-[r:TIED_TO]->", {}), ("<-[r:TIED_TO]-", _OPPOSITE_TIES)):
        for row in seek(store, f"{_PERSON}{edge}(q:Person) RETURN {columns}", ids):
            kind, source = kinds.get(row["kind"], row["kind"]), (row["topic"] or "", row["evidence"] or "")
            found[row["person"]].append(Relative(kind, row["id"], row["name"], *source))
    once = {id: {each[:2]: each for each in sorted(own)}.values() for id, own in found.items()}
    return {id: tuple(sorted(own, key=lambda each: (each.kind, each.name))) for id, own in once.items()}
