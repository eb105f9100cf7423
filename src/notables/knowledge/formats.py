"""Telling what kind of knowledge a file holds, and reading it."""

import re
from collections.abc import Collection, Iterator

from notables import files
from notables.errors import InputError
from notables.knowledge import rdf
from notables.knowledge.dictionary import is_dictionary, read_dictionary
from notables.knowledge.keys import YAGO
from notables.knowledge.records import Entity, Fact, Records
from notables.knowledge.table import read_entity_table
from notables.knowledge.triples import read_triples
from notables.knowledge.wikidata import read_wikidata
from notables.report import Report

_HEAD_BYTES = 1 << 16
_TURTLE = (".ttl", ".ntx", ".n3", ".turtle")
_YAGO_ROW = re.compile(r"^(?:<id_[^\t\n]*+\t|\t)?<[^\t\n]*+\t(?:<|[a-z]++:)|^[^\t\n]++\t<?(?:wordnet_|wikicat)", re.M)
_NAME_COLUMN = re.compile(r'^(?:[^\n]*[,;\t|])?[ "]*name[ "]*(?:[,;\t|]|\r?$)', re.I | re.M)
_WIKIDATA_FIELD = re.compile(r'"(?:labels|claims|entities|sitelinks)" ?:|"id" ?: ?"[QPL][0-9]+"')


def read_knowledge(
    source: str, report: Report, languages: Collection[str] = (), people_only: bool = False
) -> Records | None:
    """The records of a dump or a table, or None if the file holds pages.

    ``people_only`` lets a reader pass over what is surely no person; it does not promise that the rest are.
    """
    with files.open_bytes(source) as stream:
        head = stream.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
    if not head.strip():
        raise InputError(source, "the file is empty")
    if "\0" in head[:100]:
        files.decode(b"\0", source)  # Raises: UTF-16, or no text at all.
    if is_dictionary(head):
        # Its two files hold the same counts.
        return Records("cross-lingual dictionary", read_dictionary(source, report))
    records = _records(source, head, report, languages, people_only)
    return None if records is None else Records(files.stem(source) + files.suffix(source), records)


def _records(
    source: str, head: str, report: Report, languages: Collection[str], people_only: bool
) -> Iterator[Fact | Entity] | None:
    ending = files.suffix(source)
    if ending == ".nt" or rdf.is_ntriples(head):
        return read_triples(rdf.read_ntriples(source, report), languages)
    if ending in _TURTLE or re.search(r"(?m)^@prefix ", head):
        old_yago = f"@base <{YAGO}>" in head
        return read_triples(rdf.read_turtle(source, report, old_yago), languages, old_yago)
    if head.lstrip().startswith(("{", "[")) and _WIKIDATA_FIELD.search(head):
        return read_wikidata(source, head, report, languages, people_only)
    if _YAGO_ROW.search(head) and not _NAME_COLUMN.search(head[:1000]):
        return read_triples(rdf.read_yago_table(source, report), languages, old_yago=True)
    if ending in (".csv", ".tsv", ".tab") or _NAME_COLUMN.match(head[:200]):
        return read_entity_table(source, report)
    if ending in (".rdf", ".owl", ".jsonld", ".nq", ".trig"):
        raise InputError(source, "of RDF, only N-Triples and Turtle are read; from Python, pass an rdflib.Graph")
    return None
