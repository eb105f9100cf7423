"""What the graph knows of a title, a string or an entity. Every query starts from an index."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from notables.records import Meaning
from notables.store import Store, seek
from notables.text import fold

_MEANING = """e.id AS entity, e.name AS name, e.person AS person, e.born AS born, e.died AS died,
    e.sitelinks AS sitelinks, e.sex AS sex, e.description AS description"""
_BY_ID = f"UNWIND $ids AS key MATCH (e:Entity {{id: key}}) RETURN key, {_MEANING}"
_BY_OTHER_ID = f"UNWIND $ids AS key MATCH (i:Identifier {{id: key}})-[:IDENTIFIES]->(e:Entity) RETURN key, {_MEANING}"
_BY_FORM = f"""UNWIND $ids AS key MATCH (f:Form {{id: key}})<-[k:KNOWN_AS]-(e:Entity)
    RETURN key, k.links AS links, {_MEANING}"""
_ALIASES = """UNWIND $ids AS key MATCH (e:Entity {id: key})-[k:KNOWN_AS]->(f:Form)
    RETURN key, k.text AS text, k.source AS source, k.links AS links"""


class Alias(NamedTuple):
    """A string for an entity. ``links`` is 0 for a label or an alias, and else how many links use it."""

    text: str
    source: str
    links: int


def has_knowledge(store: Store) -> bool:
    """Whether anything was ever loaded with ``knowledge load`` or fetched."""
    return bool(store.read("MATCH (s:Source) RETURN s.id AS id LIMIT 1"))


def resolve(store: Store, titles: Iterable[str]) -> dict[str, Meaning]:
    """The entity of each title or other id, with redirects followed. Pages that are only linked to are left out."""
    ids = set(titles)
    rows = [*seek(store, _BY_ID, ids), *seek(store, _BY_OTHER_ID, ids)]
    return {row["key"]: _meaning(row) for row in rows if row["name"] is not None}


def meanings(store: Store, strings: Iterable[str]) -> dict[str, list[Meaning]]:
    """The entities that each string can stand for, whatever its case and accents, with the most linked first.

    A string that stands for nothing is left out.
    """
    forms = {string: fold(string) for string in strings}
    found: dict[str, dict[str, Meaning]] = defaultdict(dict)
    for row in seek(store, _BY_FORM, forms.values()):
        earlier = found[row["key"]].get(row["entity"])
        found[row["key"]][row["entity"]] = _meaning(row, (row["links"] or 0) + (earlier.links if earlier else 0))
    return {
        string: sorted(found[form].values(), key=lambda m: (-m.links, -m.sitelinks, m.entity))
        for string, form in forms.items()
        if form in found
    }


def aliases(store: Store, entity_ids: Iterable[str]) -> dict[str, list[Alias]]:
    """What each entity is called, once for each source, with the most linked first."""
    found = defaultdict(list)
    for row in seek(store, _ALIASES, entity_ids):
        found[row["key"]].append(Alias(row["text"], row["source"], row["links"] or 0))
    return {entity: sorted(found[entity], key=lambda alias: (-alias.links, alias)) for entity in sorted(found)}


def _meaning(row: dict[str, Any], links: int = 0) -> Meaning:
    details = row["born"], row["died"], row["sitelinks"] or 0, row["sex"] or "", row["description"] or ""
    return Meaning(row["entity"], row["name"], row["person"], links, *details)
