"""``names``: who goes by a name, from the knowledge and from the loaded articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from notables.knowledge.keys import entity_key
from notables.knowledge.kinds import IdKind
from notables.knowledge.lookup import Alias, aliases, meanings, resolve
from notables.knowledge.vocabulary import looks_like_a_thing
from notables.store import Graph, Store, open_store, seek
from notables.text import fold

_AT_ONCE = 2_000
_EACH = "UNWIND $ids AS key MATCH "
_NAMES_BY_FORM = f"""{_EACH}(f:Form {{id: key}})<-[:HAS_FORM]-(n:Name) RETURN DISTINCT n.id AS id"""
_SETS_BY_NAME = f"""{_EACH}(n:Name {{id: key}})<-[:WRITTEN_AS]-(m:Mention)-[:RESOLVES_TO]->(s:NameSet)
    RETURN DISTINCT s.id AS id"""
_SETS_BY_ENTITY = f"{_EACH}(e:Entity {{id: key}})<-[:REFERS_TO]-(s:NameSet) RETURN s.id AS id"
_SETS = f"""{_EACH}(s:NameSet {{id: key}}) OPTIONAL MATCH (s)-[r:REFERS_TO]->(e:Entity)
    RETURN key, s.name AS name, s.topic AS topic, e.id AS entity, r.rule AS rule"""
_MENTIONS = f"""{_EACH}(s:NameSet {{id: key}})<-[r:RESOLVES_TO]-(m:Mention)
    RETURN key, m.text AS text, r.rule AS rule, count(*) AS count"""
_RULES = f"""{_EACH}(s:NameSet {{id: key}})<-[:MEMBER_OF]-(a:Name)-[r:SAME_AS]->(b:Name)
    RETURN key, a.text AS one, b.text AS other, r.rule AS rule"""
_ENTITIES = f"""{_EACH}(e:Entity {{id: key}}) RETURN key, e.name AS name, e.person AS person, e.born AS born,
    e.died AS died, e.description AS description, e.sitelinks AS sitelinks, e.standing AS id_kind"""
_TYPES = f"{_EACH}(e:Entity {{id: key}})-[:IS_A]->(t:Type) RETURN key, t.name AS name"
_IDS = f"{_EACH}(e:Entity {{id: key}})<-[:IDENTIFIES]-(i:Identifier) RETURN key, i.id AS id, i.standing AS id_kind"
_NO_ENTITY = dict.fromkeys(("name", "person", "born", "died", "description", "sitelinks"))

Rows = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Bearer:
    """Someone who goes by a name: an entity, or a person of one topic whom no entity stands for.

    ``variants`` has ``name`` first, and ``counts`` says how often each is a mention in the loaded articles or the
    text of a link in the knowledge. ``person`` is None where no source says. ``ids`` are the entity's other ids.
    ``rules`` tell what joined the variants and the ids.
    """

    name: str
    entity: str | None
    person: bool | None
    born: int | None
    died: int | None
    description: str | None
    variants: tuple[str, ...]
    counts: tuple[int, ...]
    types: tuple[str, ...]
    ids: tuple[str, ...]
    sitelinks: int | None
    sources: tuple[str, ...]
    topics: tuple[str, ...]
    mentions: int
    rules: tuple[str, ...]


def names(name: str, graph: Graph, *, things: bool = False, within: bool = False) -> list[Bearer]:
    """Everyone who goes by this name, whatever its case and accents, with the likeliest first. An id will do.

    What a source or its own title shows to be no person is left out, unless ``things`` is set. With ``within``, a
    longer name with these words counts too, as "Winston Churchill" for "Churchill"; that reads through all spellings.
    """
    with open_store(graph) as store:
        forms = _forms_with(store, fold(name)) if within else [fold(name)]
        found_by_form = (m for each in meanings(store, forms).values() for m in each)
        known = {m.entity: m for m in sorted(found_by_form, key=lambda m: m.links)}
        known = known or {m.entity: m for m in resolve(store, [entity_key(name.strip())]).values()}
        written = [row["id"] for row in seek(store, _NAMES_BY_FORM, forms)]
        sets = [row["id"] for row in seek(store, _SETS_BY_NAME, written)]
        found = _bearers(
            store, [id for id, meaning in known.items() if things or meaning.person is not False], sets, things
        )

    def likelihood(bearer: Bearer) -> tuple[Any, ...]:
        links = known[bearer.entity].links if bearer.entity in known else 0
        return not bearer.person, -bearer.mentions, -links, -(bearer.sitelinks or 0), bearer.name, bearer.entity or ""

    return sorted(found, key=likelihood)


def all_names(graph: Graph, *, things: bool = False) -> Iterator[Bearer]:
    """Every entity in order of its id, then the people of the articles who have none."""
    with open_store(graph) as store:
        wanted = "" if things else "AND coalesce(e.person, true)"
        known = {
            row["id"] for row in store.read(f"MATCH (e:Entity) WHERE e.name IS NOT NULL {wanted} RETURN e.id AS id")
        }
        sets = store.read(
            "MATCH (s:NameSet) OPTIONAL MATCH (s)-[:REFERS_TO]->(e:Entity) RETURN s.id AS id, e.id AS entity"
        )
        entities = sorted(known | {row["entity"] for row in sets if row["entity"]})
        loose = sorted(row["id"] for row in sets if not row["entity"])
        for start in range(0, len(entities), _AT_ONCE):
            yield from _bearers(store, entities[start : start + _AT_ONCE], [], things)
        for start in range(0, len(loose), _AT_ONCE):
            yield from _bearers(store, [], loose[start : start + _AT_ONCE], things)


def _forms_with(store: Store, words: str) -> list[str]:
    rows = store.read("MATCH (f:Form) WHERE f.id CONTAINS $words RETURN f.id AS id", words=words) if words else []
    return [row["id"] for row in rows if f" {words} " in f" {row['id']} "]


def _bearers(store: Store, entities: list[str], set_ids: list[str], things: bool) -> list[Bearer]:
    """Those of the entities and of the name sets. An entity gathers its name sets from all topics."""
    sets = {row["key"]: row for row in seek(store, _SETS, set_ids)}
    entities = sorted({*entities, *(row["entity"] for row in sets.values() if row["entity"])})
    more = {row["id"] for row in seek(store, _SETS_BY_ENTITY, entities)} - sets.keys()
    sets |= {row["key"]: row for row in seek(store, _SETS, more)}
    mentions, rules = _by_key(store, _MENTIONS, sets), _by_key(store, _RULES, sets)
    properties, types, ids = (_by_key(store, query, entities) for query in (_ENTITIES, _TYPES, _IDS))
    called = aliases(store, entities)

    groups: dict[tuple[str | None, str], list[dict[str, Any]]] = {(entity, ""): [] for entity in entities}
    for id, row in sorted(sets.items(), key=lambda item: (item[1]["topic"], item[1]["name"], item[0])):
        row |= {"mentions": mentions[id], "rules": rules[id]}
        groups.setdefault((row["entity"], "" if row["entity"] else id), []).append(row)
    return [
        _bearer(entity, properties[entity][0], own, called.get(entity, []), types[entity], ids[entity])
        if entity
        else _bearer(None, _NO_ENTITY, own, [], [], [])
        for (entity, _), own in groups.items()
        if things or own or not is_thing(properties[str(entity)][0])
    ]


def is_thing(entity: dict[str, Any]) -> bool:
    """By its ``person``, or where no source says, by the Wikipedia title in its ``key``."""
    if entity["person"] is not None:
        return not entity["person"]
    return entity["id_kind"] in (IdKind.OWN_TITLE, IdKind.TITLE) and looks_like_a_thing(entity["key"])


def _bearer(
    entity: str | None,
    known: dict[str, Any],
    sets: list[dict[str, Any]],
    called: list[Alias],
    types: list[dict[str, Any]],
    ids: list[dict[str, Any]],
) -> Bearer:
    name: str = known["name"] or (sets[0]["name"] if sets else str(entity))
    counts: Counter[str] = Counter()
    for row in (row for name_set in sets for row in name_set["mentions"]):
        counts[row["text"]] += row["count"]
    mentions = counts.total()
    for alias in called:
        counts[alias.text] += alias.links
    variants = (name, *sorted(counts.keys() - {name}, key=lambda text: (-counts[text], text)))
    rules = [
        *sorted({f"{row['one']} = {row['other']} ({row['rule']})" for name_set in sets for row in name_set["rules"]}),
        *sorted(
            {f"{m['text']} = {s['name']} ({m['rule']})" for s in sets for m in s["mentions"] if m["rule"] != "name"}
        ),
        *sorted({f"{row['name']} = {entity} ({row['rule']})" for row in sets if entity}),
        *sorted(
            f"{row['id']} = {entity} ({'redirect' if row['id_kind'] == IdKind.REDIRECT else 'same id'})" for row in ids
        ),
    ]
    return Bearer(
        name=name,
        entity=entity,
        person=True if sets and known["person"] is None else known["person"],
        born=known["born"],
        died=known["died"],
        description=known["description"],
        variants=variants,
        counts=tuple(counts[text] for text in variants),
        types=tuple(sorted({row["name"] for row in types})),
        ids=tuple(sorted(row["id"] for row in ids if row["id_kind"] != IdKind.REDIRECT)),
        sitelinks=known["sitelinks"],
        sources=tuple(sorted({alias.source for alias in called})),
        topics=tuple(sorted({row["topic"] for row in sets})),
        mentions=mentions,
        rules=tuple(rules),
    )


def _by_key(store: Store, query: str, ids: Iterable[str]) -> Rows:
    rows = defaultdict(list)
    for row in seek(store, query, ids):
        rows[row["key"]].append(row)
    return rows
