"""What a graph adds to the followed entities: names, types, anchor probabilities, related entities and namesakes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from notables.knowledge import Alias, aliases, resolve
from notables.knowledge.anchors import anchor_shares
from notables.knowledge.keys import table_key
from notables.report import Report
from notables.resources import queries
from notables.store import Graph, Store, open_store, seek
from notables.stream.entities import MAX_NAME_LENGTH, Followed, LinkText, split_title
from notables.text import fold

MAX_RELATED = 200
MAX_RIVALS = 10
"""For each name; the most linked are kept."""

Links = dict[str, Counter[str]]
"""How often each string links to each entity. A label or alias that no link uses counts as one link."""


def with_background(entities: Sequence[Followed], graph: Graph, report: Report) -> list[Followed]:
    """The entities with what the graph knows, followed by their namesakes as rivals.

    An entity that the graph does not know gets no rival, which might be that very entity under another id.
    """
    with open_store(graph) as store:
        ids = _graph_ids(store, entities)
        known = resolve(store, ids)
        names = aliases(store, ids)
        everyone = [_named(entity, names.get(id, ())) for entity, id in zip(entities, ids, strict=True)]
        own = [name for entity in everyone for name in entity.names]
        links, labelled = _links(store, {*own, *(alias.text for found in names.values() for alias in found)})
        contested = (name for entity, id in zip(everyone, ids, strict=True) if id in names for name in entity.names)
        rivals = _rivals(contested, links, labelled, set(ids))
        everyone += (Followed(id, found, rival=True) for id, found in rivals.items())
        report.count("entities that the graph does not know", sum(id not in names for id in ids))
        ids += rivals
        types, related = _types(store, ids), _related(store, ids)
        descriptions = {row["key"]: row["description"] for row in _seek(store, "descriptions", ids)}
    sitelinks = {meaning.entity: meaning.sitelinks for meaning in known.values()}
    return [
        entity._replace(
            types=tuple(dict.fromkeys((*entity.types, *types.get(id, ())))),
            description=entity.description or descriptions.get(id) or "",
            sitelinks=entity.sitelinks or sitelinks.get(id) or None,
            anchors=_anchors(id, {*entity.names, *_texts(names.get(id, ()))}, links),
            related=related.get(id, ()),
        )
        for entity, id in zip(everyone, ids, strict=True)
    ]


def _graph_ids(store: Store, entities: Sequence[Followed]) -> list[str]:
    """By id or Wikidata id. A bare title of several words may also be a name that only one entity has."""
    keys = [[table_key(entity.id, entity.names[0], ""), entity.id, entity.wikidata] for entity in entities]
    known = resolve(store, (key for three in keys for key in three if key))
    # A page that is only linked to has anchors and no name, so `resolve` leaves it out.
    ids = [next((known[key].entity for key in three if key in known), three[0]) for three in keys]
    bare = {
        number: entity.names[0]
        for number, (entity, three) in enumerate(zip(entities, keys, strict=True))
        if known.keys().isdisjoint(three) and " " in entity.names[0] and entity == Followed.from_title(entity.id)
        if not entity.qualifier
    }
    bearers = defaultdict(set)
    for text, id in _links(store, bare.values())[1]:
        bearers[fold(text)].add(id)
    for number, name in bare.items():
        if len(bearers[fold(name)]) == 1:
            [ids[number]] = bearers[fold(name)]
    return ids


def _texts(found: Iterable[Alias]) -> list[str]:
    return [alias.text for alias in found if len(alias.text) <= MAX_NAME_LENGTH]


def _named(entity: Followed, found: Iterable[Alias]) -> Followed:
    """With the graph's labels, aliases and redirects as further names. Anchor texts are not names."""
    labels = (split_title(text)[0] for text in _texts(alias for alias in found if not alias.links))
    return entity._replace(names=tuple(dict.fromkeys((*entity.names, *labels))))


def _seek(store: Store, query: str, ids: Iterable[str]) -> list[dict[str, Any]]:
    return seek(store, queries("stream")[query], ids)


def _links(store: Store, strings: Collection[str]) -> tuple[Links, set[tuple[str, str]]]:
    """The links of the strings, and the pairs in which the string is the entity's name, not only an anchor."""
    links: Links = defaultdict(Counter)
    labelled = set()
    for row in _seek(store, "anchors", map(fold, strings)):
        links[row["text"]][row["entity"]] += row["links"] or 0
        if not row["links"] or split_title(row["entity"])[0] == row["text"]:
            labelled.add((row["text"], row["entity"]))
    for text, entity in labelled:
        links[text][entity] = links[text][entity] or 1
    return links, labelled


def _rivals(
    names: Iterable[str], links: Links, labelled: set[tuple[str, str]], followed: set[str]
) -> dict[str, tuple[str, ...]]:
    rivals: dict[str, tuple[str, ...]] = {}
    for name in dict.fromkeys(names):
        others = (id for id in links[name] if (name, id) in labelled and id not in followed)
        for id in sorted(others, key=lambda id: (-links[name][id], id))[:MAX_RIVALS]:
            rivals[id] = (*rivals.get(id, ()), name)
    return rivals


def _anchors(id: str, strings: set[str], links: Links) -> tuple[LinkText, ...]:
    own = Counter({(text, id): links[text][id] or 1 for text in strings})
    every = Counter({(text, other): count for text in strings for other, count in links[text].items()}) | own
    shares = anchor_shares(own, every, own)
    return tuple(LinkText(found.string, found.entity_given_string, found.string_given_entity) for found in shares)


def _types(store: Store, ids: Iterable[str]) -> dict[str, list[str]]:
    labels: dict[str, set[str]] = defaultdict(set)
    for row in _seek(store, "types", ids):
        labels[row["key"]].update(filter(None, (row["name"], row["broader"])))
    return {id: sorted(found) for id, found in labels.items()}


def _related(store: Store, ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The names of the entities whose pages are linked with an entity's, those linked both ways first."""
    ways: dict[str, Counter[str]] = defaultdict(Counter)
    for query in ("links_from", "links_to"):
        for id, other in {(row["key"], row["other"]) for row in _seek(store, query, ids)}:
            ways[id][other] += 1
    best = {id: sorted(others, key=lambda other: (-others[other], other))[:MAX_RELATED] for id, others in ways.items()}
    return {id: tuple(other.replace("_", " ") for other in others) for id, others in best.items()}
