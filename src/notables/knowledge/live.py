"""Finding entities at a SPARQL endpoint, and what it says of them.

The same queries serve Wikidata, DBpedia, YAGO and any endpoint that uses some of their terms.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import quote

from notables.knowledge.formats.triples import read_triples
from notables.knowledge.keys import WIKIDATA_ID, YAGO, entity_key, type_key
from notables.knowledge.records import Fact, Says
from notables.knowledge.sparql import Endpoint, Row, iri, literal
from notables.knowledge.vocabulary import expand, types_of_names
from notables.text import title_key

ITEM = "http://www.wikidata.org/entity/"
MAX_LEVELS = 20

_ANY_URI = f"^^<{expand('xsd:anyURI')}>"
_ESCAPED_BY_DBPEDIA = re.compile(r"[%?#\[\]]")
_WITH_A_HIERARCHY = {expand(name) for name in ("rdf:type", "wdt:P106", "schema:hasOccupation")}


def find_entities(endpoint: Endpoint, ids: Iterable[str], names: Iterable[str]) -> dict[str, set[str]]:
    """The IRIs for each title, Wikidata id or IRI, and for each name. What is not found is left out.

    Where some of a name's bearers have a Wikipedia page, only they count: Wikidata has countless John Smiths.
    """
    found = defaultdict(set)
    asked = defaultdict(list)
    terms = []
    for given in ids:
        for address in _addresses(given):
            asked[iri(address)].append(given)
            terms += [iri(address), literal(address, _ANY_URI)] if address.startswith("https://en.") else [iri(address)]
    for row in endpoint.select("by_id", terms):
        for given in asked[iri(row["id"][0])] if "id" in row else ():
            found[given].add(row["s"][0])
    names = list(names)
    bearers: dict[str, dict[bool, set[str]]] = defaultdict(lambda: defaultdict(set))
    tags = ["", *(f"@{language}" for language in ("en", "mul", *endpoint.languages))]
    for row in endpoint.select("by_name", (literal(name, tag) for name in names for tag in tags)):
        if "id" in row:
            bearers[literal(row["id"][0])]["page" in row].add(row["s"][0])
    for name in names:
        if by_page := bearers.get(literal(name)):
            found[name] |= by_page[True] or by_page[False]
    return dict(found)


def fetch_facts(endpoint: Endpoint, iris: Collection[str]) -> list[Fact]:
    """The entities' names (the second paper's Definition 2), types (its Definition 4), dates and other ids."""
    typed = list(endpoint.select("types", map(iri, iris)))
    unwanted = {row["s"][0] for row in typed if "o" in row and type_key(row["o"][0]) in types_of_names()}
    rows = [row for row in typed if row["s"][0] not in unwanted]
    rows += _hierarchy(endpoint, {row["o"][0] for row in _triples(rows) if row["p"][0] in _WITH_A_HIERARCHY})
    terms = [iri(entity) for entity in iris if entity not in unwanted]
    rows = _triples([*rows, *endpoint.select("labels", terms), *endpoint.select("facts", terms)])
    facts = read_triples(((row["s"][0], row["p"][0], *row["o"]) for row in rows), endpoint.languages)
    labels = (Fact(type_key(row["o"][0]), Says.TYPE_NAME, row["label"][0]) for row in rows if "label" in row)
    return list(dict.fromkeys([*facts, *labels]))


def _triples(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if "p" in row and "o" in row]


def _hierarchy(endpoint: Endpoint, types: set[str]) -> Iterator[Row]:
    seen = set(types)
    for _ in range(MAX_LEVELS):
        rows = _triples(endpoint.select("broader", map(iri, types)))
        yield from rows
        types = {row["o"][0] for row in rows} - seen
        seen |= types


def _addresses(given: str) -> list[str]:
    """The IRIs under which the services know an id."""
    key = entity_key(given) if "://" in given else given
    if WIKIDATA_ID.fullmatch(key):
        return [ITEM + key]
    if key.startswith("yago:"):
        return [YAGO + key.removeprefix("yago:")]
    if "://" in key:
        return [key]
    if not (title := title_key(key)):
        return []
    return [
        f"https://en.wikipedia.org/wiki/{quote(title, safe=';@$!*(),/~:')}",
        f"http://dbpedia.org/resource/{_ESCAPED_BY_DBPEDIA.sub(lambda character: quote(character[0]), title)}",
    ]
