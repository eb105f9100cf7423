"""How fast pages and timelines are read, and knowledge fetched, beside what a user would write instead."""

import bz2
import gzip
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import mwparserfromhell
import spacy
from SPARQLWrapper import JSON, SPARQLWrapper

import notables
from benchmarks.common import DATA, NOTABLES, ROOT, Case, call, run, show
from notables.pages import read_pages, read_raw, read_timeline, sentences

sys.path.insert(0, str(ROOT / "tests"))
from support.services import sparql_server

ARTICLES = DATA / "history" / "articles"
WIKIPEDIA = DATA / "wikipedia"
ITEM = "http://www.wikidata.org/entity/"


def read_and_split(*sources: Path) -> None:
    for page in read_pages(sources):
        sentences(page)


def reading_cases() -> Iterator[Case]:
    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    read_and_split(ARTICLES / "History_of_Burundi.txt", WIKIPEDIA / "wikitext" / "toronto.wiki", WIKIPEDIA / "parsoid")

    def text_by_spacy(path: Path) -> None:
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for paragraph in splitter.pipe(text.decode().splitlines()):
            list(paragraph.sents)

    for size, path in ("1 article", ARTICLES / "History_of_France.txt"), ("150", WIKIPEDIA / "history-articles.txt.gz"):
        ours, theirs = call(lambda path=path: read_and_split(path)), call(lambda path=path: text_by_spacy(path))
        yield Case("read and split text", "API", size, ours, "spaCy's sentencizer", theirs)

    page, dump = WIKIPEDIA / "wikitext" / "United-Kingdom.wiki", WIKIPEDIA / "enwiki-sample.xml.bz2"
    theirs = call(lambda: mwparserfromhell.parse(page.read_text("utf-8")).strip_code())
    yield Case("read wikitext", "API", "1 page", call(lambda: list(read_pages(page))), "mwparserfromhell", theirs)

    def dump_by_mwparserfromhell() -> None:
        for text in ElementTree.fromstring(bz2.decompress(dump.read_bytes())).iterfind(".//{*}text"):
            mwparserfromhell.parse(text.text).strip_code()

    theirs = call(dump_by_mwparserfromhell)
    yield Case("read a dump", "API", "206 pages", call(lambda: list(read_pages(dump))), "mwparserfromhell", theirs)

    saved, linked = sorted(ARTICLES.glob("*.html")), WIKIPEDIA / "linked-articles.txt.gz"
    yield Case("read and split HTML", "API", f"{len(saved)} pages", call(lambda: read_and_split(*saved)))
    yield Case("read and split linked text", "API", "2,500 pages", call(lambda: read_and_split(linked)))
    yield Case("cut into documents", "API", "2,500 pages", call(lambda: sum(1 for _ in read_raw(linked))))
    timelines = sorted((DATA / "history" / "timelines").iterdir())
    yield Case("read timelines", "API", f"{len(timelines)} files", call(lambda: list(map(read_timeline, timelines))))


def fetching_cases(folder: Path) -> Iterator[Case]:
    """Against Oxigraph on loopback, so without the network's delay, which favours the peer's many requests."""
    names = [f"Person {number}" for number in range(1000)]
    label, kind = "<http://www.w3.org/2000/01/rdf-schema#label>", "<http://www.wikidata.org/prop/direct/P31>"
    triples = (f'<{ITEM}Q{n}> {label} "{name}"@en ; {kind} <{ITEM}Q5> .\n' for n, name in enumerate(names, 100))
    (folder / "people.ttl").write_text("".join(triples))
    settings = {"NOTABLES_CACHE": str(folder / "cache"), "NOTABLES_CACHE_DAYS": "0", "no_proxy": "127.0.0.1"}
    with sparql_server(folder / "people.ttl", folder / "server") as address, patch.dict(os.environ, settings):

        def one_by_one(wanted: list[str]) -> None:
            client = SPARQLWrapper(address, returnFormat=JSON)
            for name in wanted:
                client.setQuery(f'SELECT * WHERE {{ ?s {label} "{name}"@en ; ?p ?o }}')
                client.queryAndConvert()

        notables.fetch_knowledge(names[:1], graph=folder / "imports", service=address)
        for count in (100, 1000):
            wanted, size = names[:count], f"{count:,} names"
            ours = call(lambda w=wanted: notables.fetch_knowledge(w, graph=folder / f"api{len(w)}", service=address))
            theirs = call(lambda w=wanted: one_by_one(w))
            yield Case("knowledge fetch", "API, embedded", size, ours, "a query a name, nothing stored", theirs)
            options = "--from", address, "--graph", folder / f"command{count}"
            yield Case(
                "knowledge fetch", "command, embedded", size, run(*NOTABLES, "knowledge", "fetch", *wanted, *options)
            )


def cases() -> Iterator[Case]:
    yield from reading_cases()
    with tempfile.TemporaryDirectory() as folder:
        yield from fetching_cases(Path(folder))


if __name__ == "__main__":
    show(cases())
