"""A whole graph as RDF. What knowledge says is in the usual vocabularies too, so that other tools understand it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from notables import files
from notables.report import Report
from notables.store.base import Row, Store
from notables.store.schema import Table, schema

PREFIXES = {
    "n": "urn:notables:schema:",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wd": "http://www.wikidata.org/entity/",
}


def _term(short: str) -> NamedNode:
    prefix, _, name = short.partition(":")
    return NamedNode(PREFIXES[prefix] + quote(name))


_A, _STATEMENT, _LABEL = _term("rdf:type"), _term("rdf:Statement"), _term("rdfs:label")
_PARTS = _term("rdf:subject"), _term("rdf:predicate"), _term("rdf:object")
_STANDARD_EDGES = {"IS_A": _A, "SUBCLASS_OF": _term("rdfs:subClassOf")}


def write_turtle(store: Store, path: Path, report: Report) -> None:
    with files.whole_file(path) as draft, draft.open("wb") as stream:
        serialize(_triples(store, report), stream, RdfFormat.TURTLE, prefixes=PREFIXES)


def _triples(store: Store, report: Report) -> Iterator[Triple]:
    for table in schema().tables:
        terms = {name: _term(f"n:{name}") for name in (*table.properties, *table.name.split("-"))}
        describe = _edge if table.is_edge else _node
        for batch in store.scan(table.name):
            for piece in batch.to_batches(10_000):
                for row in piece.to_pylist():
                    yield from describe(table, row, terms)
            report.count(f"{'edges' if table.is_edge else 'nodes'} exported", len(batch))


def _iri(label: str, id: str) -> NamedNode:
    return NamedNode(f"urn:notables:{label}:{quote(id, safe='')}")


def _node(table: Table, row: Row, terms: dict[str, NamedNode]) -> Iterator[Triple]:
    node = _iri(table.name, row["id"])
    yield Triple(node, _A, terms[table.name])
    yield from (Triple(node, terms[name], Literal(value)) for name, value in _values(table, row))
    if table.name in ("Entity", "Type") and row["name"]:
        yield Triple(node, _LABEL, Literal(row["name"]))
    if table.name == "Entity" and row["wikidata"]:
        yield Triple(node, _term("owl:sameAs"), _term(f"wd:{row['wikidata']}"))


def _edge(table: Table, row: Row, terms: dict[str, NamedNode]) -> Iterator[Triple]:
    """An edge's properties go on an ``rdf:Statement`` about it."""
    source, kind, target = table.pattern
    parts = _iri(source, row["src"]), _STANDARD_EDGES.get(kind, terms[kind]), _iri(target, row["dst"])
    yield Triple(*parts)
    if kind == "KNOWN_AS" and row["text"] and not row["links"]:
        yield Triple(parts[0], _term("skos:altLabel"), Literal(row["text"]))
    if values := list(_values(table, row)):
        statement = BlankNode()
        yield Triple(statement, _A, _STATEMENT)
        yield from (Triple(statement, role, part) for role, part in zip(_PARTS, parts, strict=True))
        yield from (Triple(statement, terms[name], Literal(value)) for name, value in values)


def _values(table: Table, row: Row) -> Iterator[tuple[str, Any]]:
    for name in table.properties:
        value = row[name]
        yield from ((name, item) for item in (value if isinstance(value, list) else [value]) if item is not None)
