"""``knowledge load``: read every source into a stage, join it with the graph, and write what is new."""

import shutil
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from notables import files
from notables.errors import InputError, NotablesError
from notables.knowledge import (
    Entity,
    Fact,
    Facts,
    Records,
    graph_triples,
    is_person_type,
    read_knowledge,
    read_triples,
    type_label,
    type_scheme,
)
from notables.knowledge.formats.table import BAD_ROWS, EntityTable
from notables.knowledge.ingest import wikipedia_pages
from notables.knowledge.ingest.changed_topics import mark_touched
from notables.knowledge.ingest.joining import join
from notables.knowledge.ingest.sources import place_sources
from notables.knowledge.ingest.stage import Rank, Stage, staging
from notables.knowledge.ingest.writing import find_changes, write
from notables.knowledge.variants import plain_name
from notables.knowledge.vocabulary import language_codes
from notables.report import Report
from notables.store import Store

if TYPE_CHECKING:
    import rdflib

KnowledgeSource: TypeAlias = "files.Source | rdflib.Graph | Records"

_PAGES_AT_ONCE = 200
_NAMES_SAID = 5
_REMOVED = "SELECT coalesce(name, id) FROM old_entities SEMI JOIN gone USING (id) ORDER BY ALL"


def load_knowledge(
    store: Store,
    sources: "KnowledgeSource | Iterable[KnowledgeSource]",
    *,
    people_only: bool = False,
    named_only: bool = False,
    languages: Collection[str] = (),
    workers: int | None = None,
    report: Report | None = None,
) -> Report:
    """Load dumps, entity tables, Wikipedia pages, RDFLib graphs and `Records`, and tell what was read and skipped.

    ``people_only`` keeps persons, and ``named_only`` what the graph's articles name or link to. Names in the further
    ``languages`` become aliases. A source that cannot be read adds nothing; without a ``report`` it raises, before
    anything is written. Topics that it touches are left stale: `notables.load_knowledge` also derives them again.
    """
    if named_only and not store.read("MATCH (t:Topic) RETURN t.id LIMIT 1"):
        raise NotablesError("the graph has no articles, so they name nobody; load the articles first")
    languages = language_codes(languages)
    with staging(report or Report()) as stage:
        page_files = []
        for source in _each(sources, stage):
            with stage.whole_or_not_at_all():
                if not _stage(stage, source, languages, people_only, workers):
                    page_files.append(str(source))
        if page_files:
            wikipedia_pages.stage_page_files(stage, page_files, workers)
        if report is None and stage.report.failed:
            raise stage.report.failed[0]
        paths = place_sources(store, stage)
        if stage.count("FROM facts") or stage.count("FROM former_rows"):
            _load(store, stage, paths, people_only, named_only)
        elif not stage.report.failed:
            stage.report.skip(NotablesError("everything: the sources give no names, types or ids"), "empty loads")
        return stage.report


def _each(sources: Any, stage: Stage) -> Iterator[Any]:
    single = isinstance(sources, str | PathLike | Records) or hasattr(sources, "subject_objects")
    for source in [sources] if single else sources:
        if not isinstance(source, str | PathLike):
            yield source
        elif source == files.STDIN or Path(source).is_fifo():
            # A file is read twice, first to tell its format.
            name = "standard input" if source == files.STDIN else files.stem(source) + files.suffix(source)
            with files.open_bytes(source) as stream, (stage.folder / name).open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            yield copy.name
        elif found := list(files.walk([source])):
            yield from found
        else:
            stage.report.fail(InputError(source, "the folder holds no files"))


def _stage(stage: Stage, source: Any, languages: Collection[str], people_only: bool, workers: int | None) -> bool:
    """False for a file of pages, which are read later and all together."""
    path = ""
    if isinstance(source, str):
        path = "" if Path(source).parent == stage.folder else str(Path(source).resolve())
        web = source.startswith(("http://", "https://"))
        if web or (source := read_knowledge(source, stage.report, languages, people_only, workers)) is None:
            return False
    elif not isinstance(source, Records):
        source = Records("rdflib", read_triples(graph_triples(source), languages))
    name, skipped = " ".join(source.source.split()), stage.report.counts[BAD_ROWS]
    if path and isinstance(source, EntityTable):
        stage.part(name, Rank.TABLE, path)  # Also if its last row has been taken out.
    for kind, records in groupby(source.records, type):
        if kind is Facts:
            for facts in records:
                stage.add_columns(facts, name, Rank.DUMP, path)
        elif kind is Fact:
            stage.add_facts(records, name, Rank.DUMP, path)
        elif kind is Entity:
            stage.add_facts(chain.from_iterable(_rows(records, name, stage.report)), name, Rank.TABLE, path)
        else:
            while pages := list(islice(records, _PAGES_AT_ONCE)):
                wikipedia_pages.stage_pages(stage, list(map(wikipedia_pages.read_page, pages)))
    if stage.report.counts[BAD_ROWS] > skipped:
        stage.partly_read.add(path)
    return True


def _rows(entities: Iterable[Entity], table: str, report: Report) -> Iterator[Iterator[Fact]]:
    for entity in entities:
        report.count("rows read")
        yield entity.facts(table)


def _name_the_removed(stage: Stage) -> None:
    if names := [name for (name,) in stage.rows(_REMOVED)]:
        more = f" and {len(names) - _NAMES_SAID:,} more" if len(names) > _NAMES_SAID else ""
        stage.report.notices.append(f"removed, as no longer in the table: {', '.join(names[:_NAMES_SAID])}{more}")


def _load(store: Store, stage: Stage, paths: dict[str, str], people_only: bool, named_only: bool) -> None:
    stage.define("plain_name", plain_name, "VARCHAR")
    stage.define("type_label", type_label, "VARCHAR")
    stage.define("type_scheme", type_scheme, "VARCHAR")
    stage.define("is_person_type", is_person_type, "BOOLEAN")
    wikipedia_pages.drop_repeated_pages(stage)
    join(store, stage, people_only, named_only)
    find_changes(stage)
    mark_touched(store, stage)
    _name_the_removed(stage)
    store.merge("Source", [{"id": source, "path": path} for source, path in paths.items()])
    write(store, stage)
    kept, gone = stage.count("FROM kept"), stage.count("FROM gone")
    stage.report.count("entities", kept - gone)
    stage.report.count("entities removed", gone)
    stage.report.count("entities left out", stage.count("FROM entities") - kept)
    stage.report.count("names", stage.count("FROM new_known_as"))
    stage.report.count("ties", stage.count("FROM added_ties"))
    stage.report.count("types", stage.count("FROM new_types"))
