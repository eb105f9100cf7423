"""Telling what kind of knowledge a file holds, and reading it."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial

from notables import files
from notables.errors import InputError
from notables.knowledge.formats import rdf, wikidata
from notables.knowledge.formats.dictionary import is_dictionary, read_dictionary
from notables.knowledge.formats.lines import Block, Reader, read_blocks
from notables.knowledge.formats.published import published_layout, read_published
from notables.knowledge.formats.table import EntityTable, read_entity_table
from notables.knowledge.formats.triples import Triple, read_triples
from notables.knowledge.keys import YAGO
from notables.knowledge.records import Fact, Records
from notables.report import Report

_HEAD_BYTES = 1 << 16
_TURTLE = (".ttl", ".ntx", ".n3", ".turtle")
_YAGO_ROW = re.compile(r"^(?:<id_[^\t\n]*+\t|\t)?<[^\t\n]*+\t(?:<|[a-z]++:)|^[^\t\n]++\t<?(?:wordnet_|wikicat)", re.M)
_NAME_COLUMN = re.compile(r'^(?:[^\n]*[,;\t|])?[ "]*name[ "]*(?:[,;\t|]|\r?$)', re.I | re.M)
_HEADER = re.compile(
    r'(?:^|[,;\t])"?name"?[,;\t]"?(?:aliases|types|description|wikidata|born)"?(?:[,;\t]|\r?$)', re.I | re.M
)
_WIKIDATA_FIELD = re.compile(r'"(?:labels|claims|entities|sitelinks)" ?:|"id" ?: ?"[QPL][0-9]+"')


def read_knowledge(
    source: str, report: Report, languages: Collection[str] = (), people_only: bool = False, workers: int | None = 1
) -> Records | None:
    """The records of a dump or a table, or None if the file holds pages.

    ``people_only`` lets a reader pass over what is surely no person; it does not promise that the rest are.
    """
    head, ending = _head(source), files.suffix(source)
    name = files.stem(source) + ending

    def by_line(reader: Reader, name: str = name) -> Records:
        return Records(name, read_blocks(source, reader, report, workers))

    if is_dictionary(head):
        return by_line(read_dictionary, "cross-lingual dictionary")  # Its two files hold the same counts.
    if layout := published_layout(head):
        return Records(name, read_published(source, layout, report))
    if ending == ".nt" or rdf.is_ntriples(head):
        return by_line(partial(_triple_facts, rdf.read_ntriples, languages, False))
    if ending in _TURTLE or re.search(r"(?m)^(?:@prefix|PREFIX) \S*: *<", head):
        old_yago = f"@base <{YAGO}>" in head
        return Records(name, read_triples(rdf.read_turtle(source, report, old_yago), languages, old_yago))
    if head.lstrip().startswith(("{", "[")) and _WIKIDATA_FIELD.search(head):
        if wikidata.is_dump(head):
            return by_line(partial(wikidata.read_dump, languages=languages, people_only=people_only))
        return Records(name, wikidata.read_document(source, languages))
    if _YAGO_ROW.search(head) and not _NAME_COLUMN.search(head[:1000]):
        return by_line(partial(_triple_facts, rdf.read_yago_table, languages, True))
    if ending in (".csv", ".tsv", ".tab") or _NAME_COLUMN.match(head[:200]) or _HEADER.search(head[:1000]):
        return EntityTable(name, read_entity_table(source, report))
    if ending in (".rdf", ".owl", ".jsonld", ".nq", ".trig"):
        raise InputError(source, "of RDF, only N-Triples and Turtle are read; from Python, pass an rdflib.Graph")
    return None


def _head(source: str) -> str:
    with files.open_bytes(source) as stream:
        head = stream.read(_HEAD_BYTES)
    if not head.strip():
        raise InputError(source, "the file is empty")
    if b"\0" in head[:100]:  # UTF-16, or no text at all.
        return files.to_text(head, source)
    return head.decode("utf-8-sig", "replace")


def _triple_facts(
    read: Callable[[Block, Report], Iterator[Triple]],
    languages: Collection[str],
    old_yago: bool,
    block: Block,
    report: Report,
) -> Iterator[Fact]:
    return read_triples(read(block, report), languages, old_yago)
