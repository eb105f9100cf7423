"""An article's text in the graph: writing it, reading it back and removing it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from notables.ids import short_hash
from notables.pages import sentences
from notables.records import Link, Page, PageStart, Sentence
from notables.store import Store, reach, seek

_SECTIONS = "UNWIND $ids AS id MATCH (a:Article {id: id})-[:HAS_SECTION]->(c:Section)"
_last_read: dict[tuple[str, str], tuple[Sentence, ...]] = {}
"""The sentences of the articles last read, by id and digest. One correction to a book reads them three times."""


class Text(NamedTuple):
    """A page as the graph holds it: the title and level of each section, and its sentences."""

    title: str
    source: str
    sections: tuple[tuple[str, int], ...]
    sentences: tuple[Sentence, ...]

    @classmethod
    def of(cls, page: Page) -> "Text":
        headings = tuple((section.title, section.level) for section in page.sections)
        return cls(page.title, page.source, headings, tuple(sentences(page)))

    @property
    def digest(self) -> str:
        return short_hash(self.sections, self.sentences)


def sentence_id(article: str, position: int) -> str:
    return f"{article}:{position}"


def write_text(store: Store, texts: dict[str, Text]) -> None:
    """Create articles, by id, with their sections and sentences. The digest comes last and marks one as whole."""
    sections, rows, has_section, has_sentence = [], [], [], []
    for article, text in texts.items():
        for position, (title, level) in enumerate(text.sections):
            sections.append({"id": f"{article}/{position}", "title": title, "level": level, "position": position})
            has_section.append({"src": article, "dst": f"{article}/{position}"})
        for position, sentence in enumerate(text.sentences):
            row = {
                "id": sentence_id(article, position),
                "text": sentence.text,
                "position": position,
                "paragraph": sentence.paragraph,
                "start": sentence.offset,
                "links": " ".join(map(_pack, sentence.links)),
                "pages": " ".join(f"{offset}:{label}" for offset, label in sentence.pages),
                "note": sentence.note,
            }
            rows.append(row)
            has_sentence.append({"src": f"{article}/{sentence.section}", "dst": row["id"]})
    store.create("Article", [{"id": id, "title": text.title, "source": text.source} for id, text in texts.items()])
    store.create("Section", sections)
    store.link("Article-HAS_SECTION-Section", has_section)
    store.create("Sentence", rows)
    store.link("Section-HAS_SENTENCE-Sentence", has_sentence)
    store.merge("Article", [{"id": id, "digest": text.digest} for id, text in texts.items()])


def read_text(store: Store, articles: Sequence[str]) -> dict[str, Text]:
    """What `write_text` wrote, by article id."""
    global _last_read
    sections = defaultdict(list)
    for row in seek(
        store,
        f"{_SECTIONS} RETURN a.id AS article, a.digest AS digest, a.title AS title, a.source AS source,"
        " c.title AS heading, c.level AS level, c.position AS position ORDER BY position",
        articles,
    ):
        sections[row["article"], row["digest"], row["title"], row["source"]].append((row["heading"], row["level"]))
    before = _last_read
    found = {id: before[id, digest] for id, digest, *_ in sections if (id, digest) in before}
    found |= _read_sentences(store, [id for id in articles if id not in found])
    _last_read = {(id, digest): found[id] for id, digest, *_ in sections if digest}
    return {id: Text(title, source, tuple(rows), found[id]) for (id, _, title, source), rows in sections.items()}


def _read_sentences(store: Store, articles: Sequence[str]) -> dict[str, tuple[Sentence, ...]]:
    found: dict[str, list[Sentence]] = {id: [] for id in articles}
    for row in seek(
        store,
        f"{_SECTIONS}-[:HAS_SENTENCE]->(s:Sentence) RETURN a.id AS article, c.position AS section,"
        " s.position AS position, s.text AS text, s.links AS links, s.paragraph AS paragraph, s.start AS start,"
        " s.pages AS pages, s.note AS note ORDER BY position",
        articles,
    ):
        place = row["section"], row["paragraph"], row["start"]
        sentence = Sentence(row["text"], _links(row["links"]), *place, _pages(row["pages"]), bool(row["note"]))
        found[row["article"]].append(sentence)
    return {id: tuple(own) for id, own in found.items()}


def delete_text(store: Store, articles: Collection[str]) -> None:
    """Remove articles with their sections and sentences."""
    path = "(:Article {id: id})-[:HAS_SECTION]->"
    sentences = reach(store, path + "(:Section)-[:HAS_SENTENCE]->(found:Sentence)", articles)
    sections = reach(store, path + "(found:Section)", articles)
    store.delete("Sentence", sentences)
    store.delete("Section", sections)
    store.delete("Article", articles)


def _pack(link: Link) -> str:
    return f"{link.start}:{link.end}:{'#' * link.redirect}{link.target}"


def _pages(packed: str | None) -> tuple[PageStart, ...]:
    parts = (page.partition(":") for page in (packed or "").split())
    return tuple(PageStart(int(offset), label) for offset, _, label in parts)


def _links(packed: str | None) -> tuple[Link, ...]:
    parts = (link.split(":", 2) for link in (packed or "").split())
    return tuple(Link(int(start), int(end), to.removeprefix("#"), to.startswith("#")) for start, end, to in parts)
