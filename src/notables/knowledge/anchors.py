"""The second paper's two probabilities, from the counts of links."""

from collections import Counter
from typing import NamedTuple

from notables.knowledge.lookup import aliases, resolve
from notables.store import Graph, Store, open_store, seek
from notables.text import fold, title_key

_BY_FORM = """UNWIND $ids AS key MATCH (f:Form {id: key})<-[k:KNOWN_AS]-(e:Entity)
    RETURN e.id AS entity, k.text AS text, k.links AS links"""


Links = Counter[tuple[str, str]]
"""How many links there are, by their text and their entity."""


class Anchor(NamedTuple):
    """``links`` use ``string`` for ``entity``. The shares are P(entity | string) and P(string | entity)."""

    string: str
    entity: str
    links: int
    entity_given_string: float
    string_given_entity: float


def string_anchors(string: str, graph: Graph) -> list[Anchor]:
    """Where links with exactly this text lead, case and punctuation included, with the commonest first.

    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        links = links_by_text(store, {string})
        return anchor_shares(links, links, links_to(store, {entity for _, entity in links}))


def entity_anchors(entity: str, graph: Graph) -> list[Anchor]:
    """The texts of the links to an entity, given by its title or any other id, with the commonest first.

    Raises `StoreError` if there is no such graph.
    """
    with open_store(graph) as store:
        links = links_to(store, {meaning.entity for meaning in resolve(store, [entity, title_key(entity)]).values()})
        return anchor_shares(links, links_by_text(store, {string for string, _ in links}), links)


def links_by_text(store: Store, strings: set[str]) -> Links:
    """All links that have exactly one of these texts."""
    links: Links = Counter()
    for row in seek(store, _BY_FORM, map(fold, strings)):
        if row["text"] in strings:
            links[row["text"], row["entity"]] += row["links"]
    return +links


def links_to(store: Store, entities: set[str]) -> Links:
    """All links to these entities."""
    links: Links = Counter()
    for entity, called in aliases(store, entities).items():
        for alias in called:
            links[alias.text, entity] += alias.links
    return +links


def anchor_shares(links: Links, of_strings: Links, of_entities: Links) -> list[Anchor]:
    """Equations 1 and 2 for each of the ``links``, with the commonest first.

    ``of_strings`` must hold all links with those texts, and ``of_entities`` all links to those entities.
    """
    with_string: Counter[str] = Counter()
    to_entity: Counter[str] = Counter()
    for (string, _), count in of_strings.items():
        with_string[string] += count
    for (_, entity), count in of_entities.items():
        to_entity[entity] += count
    return [
        Anchor(string, entity, count, count / with_string[string], count / to_entity[entity])
        for (string, entity), count in sorted(links.items(), key=lambda item: (-item[1], item[0]))
    ]
