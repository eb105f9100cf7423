"""How often an inferred entity is the one that Wikipedia links to.

A tenth of the linked pages are kept out of the knowledge, and loaded as articles with their links taken off. The
rules were worked out on another tenth (``--development``). Give a folder to keep the graph in, to run again quickly.
"""

import argparse
import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import chain
from pathlib import Path

from benchmarks.common import DATA
from notables import open_store
from notables.knowledge import Records, has_knowledge, link_sets, load_knowledge, meanings, resolve
from notables.output import write_rows
from notables.pages import read_pages, read_raw, sentences
from notables.pipeline import load_topics
from notables.records import Link, NameSet, Topic
from notables.store import Store

LINKED = DATA / "wikipedia" / "linked-articles.txt.gz"
BIOGRAPHIES = DATA / "wikipedia" / "biographies.txt.gz"
TEST, DEVELOPMENT = 0, 1


def tenth(title: str) -> int:
    return zlib.crc32(title.encode()) % 10


def load_background(store: Store, anchors: bool) -> None:
    held_out = {raw.title for raw in read_raw(LINKED) if tenth(raw.title) in (TEST, DEVELOPMENT)}
    pages = (page for page in read_pages([BIOGRAPHIES, *[LINKED] * anchors]) if page.title not in held_out)
    load_knowledge(store, [DATA / "knowledge" / "people.csv", Records("pages", pages)])


def hidden_links(part: int, folder: Path) -> Iterator[tuple[Topic, dict[str, set[str]]]]:
    """Each page as a topic without links, and the targets of the links that were on each name set's mentions."""
    linked, bare = folder / "linked.txt", folder / "bare.txt"
    chosen = (raw for raw in read_raw(LINKED) if tenth(raw.title) == part)
    text = "".join(f'<doc id="1" title="{escape(raw.title)}">\n{raw.text}\n</doc>\n' for raw in chosen)
    linked.write_text(text, "utf-8")
    bare.write_text(re.sub(r"</?a\b[^>]*>", "", text), "utf-8")
    links = {sentence.text: sentence.links for page in read_pages(linked) for sentence in sentences(page)}
    with open_store(None) as store:
        for topic in chain.from_iterable(load_topics(store, [bare], workers=1)):
            yield topic, {name_set.id: _targets(topic, name_set, links) for name_set in topic.name_sets}


def _targets(topic: Topic, name_set: NameSet, links: dict[str, tuple[Link, ...]]) -> set[str]:
    return {
        link.target
        for mention in name_set.mentions
        for link in links.get(topic.sentences[mention.sentence].text, ())
        if link.start < mention.end and mention.start < link.end
    }


def judged(store: Store, topic: Topic, targets: dict[str, set[str]]) -> Iterator[tuple[str, bool, bool]]:
    """For each name set that had a link: the rule that linked it or "", whether rightly, and whether it could have."""
    known = resolve(store, set().union(*targets.values()))
    inferred = link_sets(store, topic, meanings(store, (name for s in topic.name_sets for name in s.variants)))
    for id, titles in targets.items():
        if titles:
            right = {known[title].entity for title in titles if title in known}
            entity, rule = inferred.get(id, (None, ""))
            yield rule, entity in right, any(known[title].person for title in titles if title in known)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cases = list(hidden_links(DEVELOPMENT if options.development else TEST, Path(scratch)))
        rows = []
        for name, anchors in (("table and biographies", False), ("with anchors", True)):
            with open_store((options.folder or Path(scratch)) / name, write=True) as store:
                if not has_knowledge(store):
                    load_background(store, anchors)
                rows += _scores(name, Counter(case for pair in cases for case in judged(store, *pair)))
    write_rows(rows)


def _scores(knowledge: str, cases: Counter[tuple[str, bool, bool]]) -> Iterator[dict[str, object]]:
    known_persons = sum(count for (_, _, known), count in cases.items() if known)
    for wanted in ["all", *sorted({rule for rule, _, _ in cases if rule})]:
        chosen = {case: count for case, count in cases.items() if case[0] and wanted in ("all", case[0])}
        yield {
            "knowledge": knowledge,
            "rule": wanted,
            "links": sum(chosen.values()),
            "precision": sum(count for (_, right, _), count in chosen.items() if right) / sum(chosen.values()),
            "recall of known persons": sum(n for (_, right, known), n in chosen.items() if right and known)
            / known_persons,
        }


if __name__ == "__main__":
    main()
