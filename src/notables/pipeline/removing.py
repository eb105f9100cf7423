"""Taking articles and topics out of the graph."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from notables import pages
from notables.errors import InputError
from notables.files import STDIN, Source
from notables.people.correction_kinds import Correction, name_and_place
from notables.people.quotations import Quotations
from notables.pipeline import name_sets
from notables.pipeline.corrections import move_corrections, read_corrections, replace_corrections
from notables.pipeline.locations import file_of, is_missing, is_within
from notables.pipeline.topics import delete_articles, read_works
from notables.report import Report
from notables.store import Store, mark_stale, reach, seek
from notables.text import title_key

_RANKERS = "(t:Topic {id: id})-[:RANKED_BY]->(found:Ranker)"


class _Stored(NamedTuple):
    id: str
    title: str
    source: str
    topic: str
    location: str | None

    @property
    def file(self) -> Path | None:
        """A graph of format 1 knows only the path as it was typed."""
        typed = self.source != STDIN and not pages.is_address(self.source)
        return file_of(self.location or (str(Path(self.source).resolve()) if typed else ""), self.title)


def remove_articles(store: Store, names: Iterable[Source], report: Report) -> int:
    """Remove what each name stands for: a topic, or else the articles of that file, folder, address or title.

    If a name stands for nothing, nothing is removed. A topic that keeps some articles is left stale.
    """
    stored = _articles(store)
    by_topic, by_title, by_place = defaultdict(set), defaultdict(set), defaultdict(set)
    for article in stored:
        by_topic[article.topic].add(article)
        by_title[title_key(article.title)].add(article)
        for place in (article.file, *article.file.parents[:-1]) if article.file else [article.source]:
            by_place[place].add(article)
    gone: set[_Stored] = set()
    for name in map(str, names):
        there = by_place.get(name if pages.is_address(name) else Path(name).resolve())
        if not (found := by_topic.get(name) or there or by_title.get(title_key(name))):
            raise InputError(name, "no topic or article in the graph has this name or source")
        gone |= found
    report.notices += [f"removed the article {a.title!r} ({a.source}) of {a.topic!r}" for a in stored if a in gone]
    topics = {article.topic for article in gone}
    quoting = _quoting(store, topics)
    _remove(store, gone, stored)
    # A correction outlives its article, unless it holds text that the graph is to forget.
    if lost := [correction for correction, _ in quoting - _quoting(store, topics)]:
        report.notices.append(f"corrections that quote the removed text went with it: {len(set(lost))}")
        replace_corrections(store, lost, [])
    store.purge()
    return len(gone)


def remove_missing(store: Store, sources: Iterable[Source], report: Report) -> None:
    """A folder stands for the files that it has now: remove each topic that was just one of its former files."""
    if not (folders := [Path(source).resolve() for source in sources if Path(source).is_dir()]):
        return
    stored = _articles(store)
    missing = [a for a in stored if a.location and a.file and is_within(a.file, folders) and is_missing(a.file)]
    gone = [a for a in missing if a.topic == a.title or a.topic.startswith(f"{a.title} (")]
    books = {a.topic for a in set(stored).difference(gone)}
    gone = [article for article in gone if article.topic not in books]
    report.notices += [f"removed the topic {article.topic!r}, since {article.file} is gone" for article in gone]
    _remove(store, set(gone), stored)


def rename_topics(store: Store, renamed: Mapping[str, str]) -> None:
    """Remove topics whose text is now in others. Their corrections follow them, and so does a lone one's ranker."""
    heirs = list(renamed.values())
    lone = [old for old, heir in renamed.items() if heirs.count(heir) == 1 and not reach(store, _RANKERS, [heir])]
    given = seek(store, f"UNWIND $ids AS id MATCH {_RANKERS} RETURN t.id AS topic, found.id AS ranker", lone)
    store.link("Topic-RANKED_BY-Ranker", [{"src": renamed[row["topic"]], "dst": row["ranker"]} for row in given])
    move_corrections(store, renamed)
    remove_topics(store, list(renamed))


def remove_topics(store: Store, names: Sequence[str]) -> None:
    """Remove topics with their articles and all that was derived from them."""
    mark_stale(store, names)
    rankers = reach(store, _RANKERS, names)
    name_sets.erase(store, names)
    delete_articles(store, reach(store, "(:Topic {id: id})<-[:COVERS]-(found:Article)", names))
    store.delete("Timeline", names)
    store.delete("Topic", names)
    store.prune("Ranker", rankers)


def _articles(store: Store) -> list[_Stored]:
    rows = store.read(
        "MATCH (a:Article)-[:COVERS]->(t:Topic) OPTIONAL MATCH (a)-[:READ_FROM]->(l:Location)"
        " RETURN a.id AS id, a.title AS title, a.source AS source, t.id AS topic, l.id AS location"
    )
    return sorted((_Stored(**row) for row in rows), key=lambda article: (article.topic, article.source, article.id))


def _remove(store: Store, gone: Collection[_Stored], stored: Sequence[_Stored]) -> None:
    left = {article.topic for article in stored if article not in gone}
    shortened = sorted({article.topic for article in gone} & left)
    mark_stale(store, shortened)
    name_sets.erase(store, shortened)
    delete_articles(store, sorted(article.id for article in gone if article.topic in left))
    remove_topics(store, sorted({article.topic for article in gone} - left))


def _quoting(store: Store, topics: Collection[str]) -> set[tuple[Correction, str]]:
    """The corrections that quote the text of these topics, each with its quotation."""
    quoted = {
        (correction, place)
        for correction in read_corrections(store).all
        for place in (correction.at, *(name_and_place(name)[1] for name in (*correction.names, correction.value)))
        if place and place not in topics and correction.topic in ("", *topics)
    }
    texts = [Quotations(work.topic()) for work in read_works(store, topics if quoted else ())]
    return {(correction, place) for correction, place in quoted if any(text.find(place) for text in texts)}
