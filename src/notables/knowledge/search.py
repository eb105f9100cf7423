"""``names``: who goes by a name, from the knowledge and from the loaded articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from notables.knowledge.keys import entity_key
from notables.knowledge.kinds import IdKind
from notables.knowledge.lookup import Alias, aliases, meanings, resolve
from notables.knowledge.vocabulary import looks_like_a_thing
from notables.people.persons import person_id
from notables.store import Graph, Store, open_store, seek
from notables.text import fold

_AT_ONCE = 2_000
_EACH = "UNWIND $ids AS key MATCH "
_NAMES_BY_FORM = f"{_EACH}(f:Form {{id: key}})<-[:HAS_FORM]-(n:Name) RETURN DISTINCT n.id AS id"
_PERSONS_BY_NAME = f"""{_EACH}(n:Name {{id: key}})<-[:WRITTEN_AS]-(m:Mention)-[:RESOLVES_TO]->(s:NameSet)
    -[:IS]->(p:Person) RETURN DISTINCT p.id AS id"""
_PERSONS_BY_ENTITY = f"{_EACH}(e:Entity {{id: key}})<-[:REFERS_TO]-(p:Person) RETURN p.id AS id"
_PERSONS = f"""{_EACH}(p:Person {{id: key}}) OPTIONAL MATCH (p)-[:REFERS_TO]->(e:Entity)
    RETURN key, p.name AS name, p.description AS description, e.id AS entity"""
_SETS = f"""{_EACH}(p:Person {{id: key}})<-[i:IS]-(s:NameSet) OPTIONAL MATCH (s)-[r:REFERS_TO]->(e:Entity)
    RETURN key, s.id AS id, s.name AS name, s.topic AS topic, i.rule AS joined, e.id AS entity, r.rule AS rule"""
_MENTIONS = f"""{_EACH}(s:NameSet {{id: key}})<-[r:RESOLVES_TO]-(m:Mention)
    RETURN key, m.text AS text, r.rule AS rule, count(*) AS count"""
_RULES = f"""{_EACH}(s:NameSet {{id: key}})<-[:MEMBER_OF]-(a:Name)-[r:SAME_AS]->(b:Name)
    RETURN key, a.text AS one, b.text AS other, r.rule AS rule"""
_ENTITIES = f"""{_EACH}(e:Entity {{id: key}}) RETURN key, e.name AS name, e.person AS person, e.born AS born,
    e.died AS died, e.description AS description, e.sitelinks AS sitelinks, e.standing AS id_kind,
    e.wikidata AS wikidata"""
_TYPES = f"{_EACH}(e:Entity {{id: key}})-[:IS_A]->(t:Type) RETURN key, t.name AS name"
_IDS = f"{_EACH}(e:Entity {{id: key}})<-[:IDENTIFIES]-(i:Identifier) RETURN key, i.id AS id, i.standing AS id_kind"
_NO_JOIN = ("first", "entity", None)  # The rules of a name set that says nothing new of its Person.
_NO_ENTITY = dict.fromkeys(("name", "person", "born", "died", "description", "sitelinks"))

Row = dict[str, Any]
Rows = dict[str | None, list[Row]]


@dataclass(frozen=True, slots=True)
class Bearer:
    """Someone who goes by a name: a Person of the loaded articles, an entity, or both.

    ``variants`` has ``name`` first, and ``counts`` says how often each is a mention in the loaded articles or the
    text of a link in the knowledge. ``person`` is the id of the Person, as `notables.rank` gives it; someone whom
    only the knowledge has gets the id that they will have once an article names them, and a thing has none.
    ``is_person`` is None where no source says. ``ids`` are the entity's other ids. ``rules`` tell what joined the
    variants, the topics and the ids.
    """

    name: str
    entity: str | None
    person: str | None
    is_person: bool | None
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
    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        forms = _forms_with(store, fold(name)) if within else [fold(name)]
        found_by_form = (m for each in meanings(store, forms).values() for m in each)
        known = {m.entity: m for m in sorted(found_by_form, key=lambda m: m.links)}
        known = known or {m.entity: m for m in resolve(store, [entity_key(name.strip())]).values()}
        written = [row["id"] for row in seek(store, _NAMES_BY_FORM, forms)]
        persons = [row["id"] for row in seek(store, _PERSONS_BY_NAME, written)] or [name.strip()]
        found = _bearers(
            store, [id for id, meaning in known.items() if things or meaning.person is not False], persons, things
        )

    def likelihood(bearer: Bearer) -> tuple[Any, ...]:
        links = known[bearer.entity].links if bearer.entity in known else 0
        return (
            not bearer.is_person,
            -bearer.mentions,
            -links,
            -(bearer.sitelinks or 0),
            bearer.name,
            bearer.entity or "",
        )

    return sorted(found, key=likelihood)


def all_names(graph: Graph, *, things: bool = False) -> Iterator[Bearer]:
    """Every entity in order of its id, then the people of the articles who have none.

    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        wanted = "" if things else "AND coalesce(e.person, true)"
        known = {
            row["id"] for row in store.read(f"MATCH (e:Entity) WHERE e.name IS NOT NULL {wanted} RETURN e.id AS id")
        }
        people = store.read(
            "MATCH (p:Person) OPTIONAL MATCH (p)-[:REFERS_TO]->(e:Entity) RETURN p.id AS id, e.id AS entity"
        )
        entities = sorted(known | {row["entity"] for row in people if row["entity"]})
        others = sorted(row["id"] for row in people if not row["entity"])
        for start in range(0, len(entities), _AT_ONCE):
            yield from sorted(
                _bearers(store, entities[start : start + _AT_ONCE], [], things), key=lambda b: str(b.entity)
            )
        for start in range(0, len(others), _AT_ONCE):
            yield from _bearers(store, [], others[start : start + _AT_ONCE], things)


def _forms_with(store: Store, words: str) -> list[str]:
    rows = store.read("MATCH (f:Form) WHERE f.id CONTAINS $words RETURN f.id AS id", words=words) if words else []
    return [row["id"] for row in rows if f" {words} " in f" {row['id']} "]


def _bearers(store: Store, entities: Iterable[str], persons: Iterable[str], things: bool) -> list[Bearer]:
    """One for each Person, be it given or an entity's, and one for each entity that no article names."""
    entities = set(entities)
    persons = {*persons, *(row["id"] for row in seek(store, _PERSONS_BY_ENTITY, entities))}
    people = sorted(seek(store, _PERSONS, persons), key=lambda row: (row["name"], row["key"]))
    sets = _by_key(store, _SETS, persons)
    set_ids = [row["id"] for own in sets.values() for row in own]
    mentions, rules = _by_key(store, _MENTIONS, set_ids), _by_key(store, _RULES, set_ids)
    for own in sets.values():
        own[:] = (row | {"mentions": mentions[row["id"]], "rules": rules[row["id"]]} for row in own)

    of_people = {row["entity"] for row in people if row["entity"]}
    properties, types, ids = (_by_key(store, query, entities | of_people) for query in (_ENTITIES, _TYPES, _IDS))
    called = aliases(store, entities | of_people)
    unnamed = _without_twins(store, [properties[entity][0] for entity in sorted(entities - of_people)])
    rows = [{"key": None, "entity": row["key"]} for row in unnamed if things or not is_thing(row)] + people
    return [
        _bearer(row, properties[entity][0], sets[row["key"]], called.get(entity, []), types[entity], ids[entity])
        if (entity := row["entity"])
        else _bearer(row, _NO_ENTITY, sets[row["key"]], [], [], [])
        for row in rows
    ]


def _without_twins(store: Store, entities: list[Row]) -> list[Row]:
    """A title that stands for someone of a dump without sitelinks is not listed beside them."""
    stands_for = resolve(store, (row["key"] for row in entities if not row["wikidata"]))
    return [row for row in entities if row["key"] not in stands_for or stands_for[row["key"]].entity == row["key"]]


def is_thing(entity: Row) -> bool:
    """By its ``person``, or where no source says, by the Wikipedia title in its ``key``."""
    if entity["person"] is not None:
        return not entity["person"]
    return entity["id_kind"] in (IdKind.OWN_TITLE, IdKind.TITLE) and looks_like_a_thing(entity["key"])


def _bearer(
    person: Row,
    known: Row,
    sets: list[Row],
    called: list[Alias],
    types: list[Row],
    ids: list[Row],
) -> Bearer:
    entity = person["entity"]
    counts: Counter[str] = Counter()
    for row in (row for name_set in sets for row in name_set["mentions"]):
        counts[row["text"]] += row["count"]
    mentions = counts.total()
    users_name = sets and person["name"] not in counts
    name: str = person["name"] if users_name else known["name"] or person.get("name") or entity
    for alias in called:
        counts[alias.text] += alias.links
    variants = (name, *sorted(counts.keys() - {name}, key=lambda text: (-counts[text], text)))
    rules = [
        *sorted({f"{row['one']} = {row['other']} ({row['rule']})" for name_set in sets for row in name_set["rules"]}),
        *sorted(
            {f"{m['text']} = {s['name']} ({m['rule']})" for s in sets for m in s["mentions"] if m["rule"] != "name"}
        ),
        *sorted({f"{row['name']} = {row['entity']} ({row['rule']})" for row in sets if row["entity"]}),
        *sorted(f"{s['name']} in {s['topic']} = {name} ({s['joined']})" for s in sets if s["joined"] not in _NO_JOIN),
        *sorted(
            f"{row['id']} = {entity} ({'redirect' if row['id_kind'] == IdKind.REDIRECT else 'same id'})" for row in ids
        ),
    ]
    return Bearer(
        name=name,
        entity=entity,
        person=person["key"] or (person_id(entity) if known["person"] else None),
        is_person=True if sets and known["person"] is None else known["person"],
        born=known["born"],
        died=known["died"],
        description=person.get("description") or known["description"],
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
    rows: Rows = defaultdict(list)
    for row in seek(store, query, ids):
        rows[row["key"]].append(row)
    return rows
