"""Finding entities at a SPARQL endpoint, and what it says of them.

The same queries serve Wikidata, DBpedia, YAGO and any endpoint that uses some of their terms.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from urllib.parse import quote

from notables.knowledge.formats.triples import may_be_a_century, read_triples, read_year
from notables.knowledge.keys import WIKIDATA_ID, YAGO, entity_key, type_key
from notables.knowledge.records import Fact, Says
from notables.knowledge.sparql import Endpoint, Row, iri, literal
from notables.knowledge.vocabulary import expand, predicates, types_of_names
from notables.numerals import whole_number
from notables.text import title_key

ITEM = "http://www.wikidata.org/entity/"
MAX_LEVELS = 20
MAX_BEARERS = 30

_ANY_URI = f"^^<{expand('xsd:anyURI')}>"
_ESCAPED_BY_DBPEDIA = re.compile(r"[%?#\[\]]")
_WITH_A_HIERARCHY = {expand(name) for name in ("rdf:type", "wdt:P106", "schema:hasOccupation")}


def find_ids(endpoint: Endpoint, ids: Iterable[str]) -> dict[str, set[str]]:
    """The IRIs for each title, Wikidata id or IRI. What is not found is left out."""
    asked = defaultdict(list)
    for given in ids:
        for address in _addresses(given):
            asked[iri(address)[1:-1]].append(given)
    found = defaultdict(set)
    for row in endpoint.select("by_id", asked, _as_iri_or_text):
        for given in asked.get(row["id"][0], ()) if "id" in row else ():
            found[given].add(row["s"][0])
    return dict(found)


def find_names(endpoint: Endpoint, names: Iterable[str]) -> dict[str, set[str]]:
    """The IRIs of the best-known bearers of each name. A name that nothing has is left out.

    Where some of a name's bearers have a Wikipedia page, only they count: Wikidata has countless John Smiths.
    """
    names, tags = list(names), ["", *(f"@{language}" for language in ("en", "mul", *endpoint.languages))]
    bearers = defaultdict(list)
    for row in endpoint.select("by_name", names, lambda name: " ".join(literal(name, tag) for tag in tags)):
        if "id" in row:
            bearers[literal(row["id"][0])].append(row)
    found = {}
    for name in names:
        rows = bearers.get(literal(name), [])
        if rows := [row for row in rows if "page" in row] or rows:
            found[name] = {row["s"][0] for row in sorted(rows, key=_fame_first)[:MAX_BEARERS]}
    return found


def fetch_facts(endpoint: Endpoint, iris: Collection[str]) -> list[Fact]:
    """What `own_facts` gives, and the classes above the entities' types."""
    facts, types = own_facts(endpoint, iris)
    return [*facts, *hierarchy_facts(endpoint, types)]


def own_facts(endpoint: Endpoint, iris: Collection[str], *, cache: bool = True) -> tuple[list[Fact], set[str]]:
    """The entities' names (the second paper's Definition 2), types (its Definition 4), dates, ties and other ids.

    With them come the IRIs of those types that have a hierarchy above them.
    """
    typed = _triples(endpoint.select("types", iris, cache=cache))
    unwanted = {row["s"][0] for row in typed if type_key(row["o"][0]) in types_of_names()}
    rows = [row for row in typed if row["s"][0] not in unwanted]
    types = {row["o"][0] for row in rows if row["p"][0] in _WITH_A_HIERARCHY}
    wanted = [entity for entity in iris if entity not in unwanted]
    for query in ("labels", "facts"):
        rows += _triples(endpoint.select(query, wanted, cache=cache))
    return [*_facts(endpoint, rows), *_years_in_doubt(endpoint, rows, cache)], types


def hierarchy_facts(endpoint: Endpoint, types: set[str]) -> list[Fact]:
    """The classes above these types, with their names."""
    seen, rows = set(types), []
    for _ in range(MAX_LEVELS):
        rows += (level := _triples(endpoint.select("broader", types)))
        types = {row["o"][0] for row in level} - seen
        seen |= types
    return _facts(endpoint, rows)


def _facts(endpoint: Endpoint, rows: Sequence[Row]) -> list[Fact]:
    facts = read_triples(((row["s"][0], row["p"][0], *row["o"]) for row in rows), endpoint.languages)
    labels = (Fact(type_key(row["o"][0]), Says.TYPE_NAME, row["label"][0]) for row in rows if "label" in row)
    return list(dict.fromkeys([*facts, *labels]))


def _years_in_doubt(endpoint: Endpoint, rows: Iterable[Row], cache: bool) -> Iterator[Fact]:
    """The dates that `read_triples` left out as they may be centuries, where Wikidata's precision shows a year."""
    doubtful = {(row["s"], row["p"], row["o"]) for row in rows if may_be_a_century(row["o"][0], row["p"][0])}
    for row in _triples(endpoint.select("exact_dates", (subject[0] for subject, _, _ in doubtful), cache=cache)):
        if (row["s"], row["p"], row["o"]) in doubtful and (year := read_year(row["o"][0], row["p"][0])):
            yield Fact(entity_key(row["s"][0]), Says(predicates()[row["p"][0]]), number=year)


def _triples(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if "p" in row and "o" in row]


def _fame_first(row: Row) -> tuple[int, str]:
    return -(whole_number(row.get("sitelinks", ("0", ""))[0]) or 0), row["s"][0]


def _as_iri_or_text(address: str) -> str:
    """YAGO gives the address of a Wikipedia page as a literal."""
    return f"{iri(address)} {literal(address, _ANY_URI)}" if address.startswith("https://en.") else iri(address)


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
