"""Wikipedia pages as knowledge: their redirects, their links, and the text of those that are biographies."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import orjson

from notables.knowledge import Fact, Says, page_facts, page_key
from notables.knowledge.ingest.stage import Rank, Stage
from notables.pages import RawPage, parse
from notables.pages.batches import map_batches
from notables.pages.stored import Text, delete_text, write_text
from notables.records import Link, Page, Sentence
from notables.report import Report
from notables.store import Store, fits

SOURCE = "wikipedia"
_PAGES_AT_ONCE = 250


class Reading(NamedTuple):
    """What is kept of a page. A redirect has only facts; only a biography has sentences in its text."""

    key: str
    facts: list[Fact]
    links: Sequence[tuple[str, str]] = ()
    digest: str = ""
    text: bytes = b""


def read_page(page: Page) -> Reading:
    key, facts = page_key(page.title), list(page_facts(page))
    if page.redirect:
        return Reading(key, facts)
    links = [
        (page_key(link.target), anchor)
        for section in page.sections
        for paragraph in section.paragraphs
        for link in paragraph.links
        if (anchor := " ".join(paragraph.text[link.start : link.end].split()))
    ]
    biography = Fact(key, Says.PERSON, number=1) in facts
    text = Text.of(page) if biography else Text(page.title, page.source, (), ())
    return Reading(key, facts, links, text.digest, orjson.dumps(text, default=tuple))


def stage_page_files(stage: Stage, sources: Sequence[str], workers: int | None) -> None:
    for readings in map_batches(_read_batch, sources, workers, None, stage.report):
        stage_pages(stage, readings)


def stage_pages(stage: Stage, readings: Sequence[Reading]) -> None:
    facts = [fact for reading in readings for fact in reading.facts]
    pages = [reading for reading in readings if reading.text and reading.key and fits(reading.key + SOURCE)]
    rows = []
    for number, page in enumerate(pages, stage.count("FROM pages")):
        facts += (Fact(target, Says.LINK, anchor, number) for target, anchor in page.links)
        rows.append((number, page.key, f"about:{page.key}", page.digest, len(page.links), page.text))
    stage.add_facts(facts, SOURCE, Rank.PAGE)
    stage.insert("pages", rows)
    stage.report.count("pages read", len(pages))
    stage.report.count("redirects read", len(readings) - len(pages))


def drop_repeated_pages(stage: Stage) -> None:
    """Of several pages with one title, the one with the most links counts."""
    stage.sql(
        """DELETE FROM pages WHERE number NOT IN (
            SELECT number FROM pages
            QUALIFY row_number() OVER (PARTITION BY key ORDER BY links DESC, digest, number) = 1);
        DELETE FROM facts WHERE says = 'link' AND number NOT IN (SELECT number FROM pages)"""
    )


def write_pages(store: Store, stage: Stage) -> None:
    """A page that was cut off has no digest, and is written again by the next run."""
    query = """SELECT article, text,
            article IN (SELECT id FROM old_articles) AS old, article IN (SELECT src FROM new_about) AS kept
        FROM pages SEMI JOIN rewritten USING (number)"""
    for batch in stage.batches(query, _PAGES_AT_ONCE):
        rows = batch.to_pylist()
        texts = {row["article"]: _text(row["text"], row["kept"]) for row in rows}
        store.atomically(partial(_replace, store, [row["article"] for row in rows if row["old"]], texts))
        stage.report.count("biographies written", sum(bool(text.sentences) for text in texts.values()))


def _replace(store: Store, old: list[str], texts: dict[str, Text]) -> None:
    delete_text(store, old)
    write_text(store, texts)


def _text(packed: bytes, kept: bool) -> Text:
    title, source, sections, sentences = orjson.loads(packed)
    if not kept:
        return Text(title, source, (), ())
    unpacked = (Sentence(text, tuple(Link(*link) for link in links), *place[:3]) for text, links, *place in sentences)
    return Text(title, source, tuple(map(tuple, sections)), tuple(unpacked))


def _read_batch(batch: list[RawPage]) -> tuple[list[Reading], Report]:
    report = Report()
    return [read_page(page) for raw in batch if (page := parse(raw, report))], report
