"""What the graph knows of a title, a string or an entity. Every query starts from an index."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from notables.knowledge.kinds import IdKind, NameKind
from notables.records import Meaning
from notables.store import Store, seek
from notables.text import fold

Row = dict[str, Any]

_MEANING = """e.id AS entity, e.name AS name, e.person AS person, e.born AS born, e.died AS died,
    e.sitelinks AS sitelinks, e.sex AS sex, e.description AS description, e.wikidata AS wikidata"""
_EACH = "UNWIND $ids AS key MATCH "
_BY_ID = f"{_EACH}(e:Entity {{id: key}}) RETURN key, {_MEANING}"
_BY_OTHER_ID = f"{_EACH}(i:Identifier {{id: key}})-[:IDENTIFIES]->(e:Entity) RETURN key, {_MEANING}"
_BY_FORM = f"{_EACH}(f:Form {{id: key}})<-[k:KNOWN_AS]-(e:Entity) RETURN key, k.links AS links, {_MEANING}"
_BY_DERIVED_FORM = f"{_EACH}(f:Form {{id: key}})<-[:MAY_BE_CALLED]-(e:Entity) RETURN key, 0 AS links, {_MEANING}"
_WITHOUT_A_TITLE = f"""{_EACH}(f:Form {{id: key}})<-[k:KNOWN_AS]-(e:Entity)
    RETURN key, k.standing AS name_kind, e.standing AS id_kind, {_MEANING}"""
_ALIASES = f"""{_EACH}(e:Entity {{id: key}})-[k:KNOWN_AS]->(f:Form)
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
    """The entity of each title or other id, with redirects followed. Pages that only articles link to are left out.

    A dump without sitelinks gives no titles, so a title also stands for the one such person whose label it spells.
    """
    ids = set(titles)
    rows = {row["key"]: row for query in (_BY_ID, _BY_OTHER_ID) for row in seek(store, query, ids) if row["name"]}
    pages = {row["entity"]: row for row in rows.values() if _may_have_a_twin(row)}
    twins = _twins(store, {**dict.fromkeys(ids - rows.keys()), **pages})
    found = {key: twins.get(row["entity"], row) for key, row in rows.items()}
    return {key: _meaning(row) for key, row in (found | {key: twins[key] for key in twins.keys() & ids}).items()}


def meanings(store: Store, strings: Iterable[str]) -> dict[str, list[Meaning]]:
    """The entities that each string can stand for, whatever its case and accents, with the most linked first.

    A string that stands for nothing is left out.
    """
    forms = {string: fold(string) for string in strings}
    found = bearers(store, forms.values())
    return {string: list(found[form]) for string, form in forms.items() if form in found}


def bearers(store: Store, forms: Iterable[str], *, derived: bool = False) -> dict[str, list[Meaning]]:
    """`meanings` by the ids of Forms. With ``derived``, the persons from whose main names the forms follow."""
    rows = seek(store, _BY_DERIVED_FORM if derived else _BY_FORM, forms)
    twins = _twins(store, {row["entity"]: row for row in rows if _may_have_a_twin(row)})
    found: dict[str, dict[str, Meaning]] = defaultdict(dict)
    for row in rows:
        entity = twins.get(row["entity"], row)
        earlier = found[row["key"]].get(entity["entity"])
        found[row["key"]][entity["entity"]] = _meaning(entity, (row["links"] or 0) + (earlier.links if earlier else 0))
    return {form: sorted(own.values(), key=lambda m: (-m.links, -m.sitelinks, m.entity)) for form, own in found.items()}


def aliases(store: Store, entity_ids: Iterable[str]) -> dict[str, list[Alias]]:
    """What each entity is called, once for each source, with the most linked first."""
    found = defaultdict(list)
    for row in seek(store, _ALIASES, entity_ids):
        found[row["key"]].append(Alias(row["text"], row["source"], row["links"] or 0))
    return {entity: sorted(found[entity], key=lambda alias: (-alias.links, alias)) for entity in sorted(found)}


def title_form(title: str) -> str:
    """The id of the Form that a title spells, without its qualifier: "nora marsh" for "Nora_Marsh_(poet)"."""
    return fold(title.partition("_(")[0])


def _may_have_a_twin(row: Row) -> bool:
    """What goes by a title and has no Wikidata id may be in the graph again, under that id."""
    return not row["wikidata"] and row["person"] is not False and row["entity"][:1].isupper()


def _twins(store: Store, titles: Mapping[str, Row | None]) -> dict[str, Row]:
    """For each title, with what is known under it: the one person who has no title, has it as label, and fits."""
    untitled: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in seek(store, _WITHOUT_A_TITLE, map(title_form, titles)):
        if row["person"] and row["name_kind"] <= NameKind.LABEL and row["id_kind"] in (IdKind.WIKIDATA_ID, IdKind.CODE):
            untitled[row["key"]][row["entity"]] = row
    fitting = {title: _fitting(title, page, untitled[title_form(title)].values()) for title, page in titles.items()}
    return {title: rows[0] for title, rows in fitting.items() if len(rows) == 1}


def _fitting(title: str, page: Row | None, namesakes: Collection[Row]) -> list[Row]:
    """By the year of birth where both have one, and else by the title's qualifier, if it has one."""
    qualifier = set(fold(title.partition("_(")[2]).split()) if namesakes else set()
    return [
        row
        for row in namesakes
        if (
            row["born"] == page["born"]
            if page and page["born"] and row["born"]
            else qualifier <= set(fold(row["description"] or "").split())
        )
    ]


def _meaning(row: Row, links: int = 0) -> Meaning:
    details = row["born"], row["died"], row["sitelinks"] or 0, row["sex"] or "", row["description"] or ""
    return Meaning(row["entity"], row["name"], row["person"], links, *details)
