"""Wikipedia's pages on historical subjects, with their links hidden, as examples of whom a name set refers to."""

import re
import tempfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from html import escape
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import DATA
from notables.knowledge import meanings, resolve
from notables.pages import read_pages, read_raw, sentences
from notables.pipeline import load_topics
from notables.records import Link, NameSet, Topic
from notables.store import Store
from notables.text import fold, title_key

LINKED = DATA / "wikipedia" / "linked-articles.txt.gz"
PEOPLE = DATA / "people" / "people-250k.csv.xz"
TEST, DEVELOPMENT, TRAINING = (0, 9), (1, 2), (3, 4, 5, 6, 7)
"""The tenths of the pages that serve each purpose."""

_YEAR = re.compile(r"\b(?:1[0-9]|20|[1-9])[0-9]{2}\b")
_LINK_TAG = re.compile(r"</?a\b[^>]*>")


class Example(NamedTuple):
    """A topic without links, and the targets of the links that were on each name set's mentions.

    ``linked_words`` are the folded words of all the titles that the page linked to.
    """

    topic: Topic
    targets: dict[str, set[str]]
    linked_words: set[str]


def tenth(title: str) -> int:
    return zlib.crc32(title.encode()) % 10


def is_history(text: str) -> bool:
    """Whether a page has many years, most of them before 1960."""
    years = [int(year) for year in _YEAR.findall(text)]
    return len(years) >= 40 and sum(year < 1960 for year in years) > 0.7 * len(years)


def examples(store: Store, tenths: Collection[int]) -> Iterator[Example]:
    """Load the history pages of these tenths into the graph, without their links."""
    chosen = (raw for raw in read_raw(LINKED) if tenth(raw.title) in tenths and is_history(raw.text))
    text = "".join(f'<doc id="1" title="{escape(raw.title)}">\n{raw.text}\n</doc>\n' for raw in chosen)
    with tempfile.TemporaryDirectory() as folder:
        linked, bare = Path(folder) / "linked.txt", Path(folder) / "bare.txt"
        linked.write_text(text, "utf-8")
        bare.write_text(_LINK_TAG.sub("", text), "utf-8")
        links = {sentence.text: sentence.links for page in read_pages(linked) for sentence in sentences(page)}
        for topic in chain.from_iterable(load_topics(store, [bare], workers=1)):
            targets = {name_set.id: _targets(topic, name_set, links) for name_set in topic.name_sets}
            titles = (link.target for sentence in topic.sentences for link in links.get(sentence.text, ()))
            yield Example(topic, targets, set(fold(" ".join([topic.name, *titles])).split()))


def _targets(topic: Topic, name_set: NameSet, links: dict[str, tuple[Link, ...]]) -> set[str]:
    """A link counts if it is on the name, and not on a longer phrase such as "Richard II's coronation"."""
    found = {title_key(topic.name)} if topic.name in name_set.variants else set()  # No page links to itself.
    for mention in name_set.mentions:
        sentence = topic.sentences[mention.sentence].text
        for link in links.get(sentence, ()):
            around = (
                sentence[link.start : mention.start].removesuffix(mention.title + " "),
                sentence[mention.end : link.end],
            )
            if link.start < mention.end and mention.start < link.end and len("".join(around)) <= 2:
                found.add(link.target)
    return found


def right_entities(store: Store, found: Sequence[Example], *, strict: bool = False) -> dict[str, set[str]]:
    """For each name set that had a link, the known entities that it leads to, which may be none.

    The data has no redirects. So unless ``strict``, a title that is no entity's id leads to the one entity that has
    all of it as a name, as "Harry_Truman" does to "Harry_S._Truman".
    """
    titles = {title for example in found for own in example.targets.values() for title in own}
    leads_to = {title: meaning.entity for title, meaning in resolve(store, titles).items()}
    if not strict:
        spelt = meanings(store, titles - leads_to.keys())
        leads_to |= {title: own[0].entity for title, own in spelt.items() if len(own) == 1}
    return {
        id: {leads_to[title] for title in own if title in leads_to}
        for example in found
        for id, own in example.targets.items()
        if own
    }
