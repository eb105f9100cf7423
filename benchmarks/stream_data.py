"""The judged sets that the stream filter is trained and measured on.

The linked Wikipedia pages are dealt into three parts by their titles. The first is background: it fills the graph
and the vocabulary. The others, with their links hidden, are documents to train on and to test on.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from pathlib import Path
from zlib import crc32

from benchmarks.common import DATA
from notables.knowledge import Records, load_knowledge
from notables.pages import read_pages
from notables.store import open_store
from notables.stream import Document, Followed, read_documents, read_entities
from notables.stream.entities import split_title
from notables.stream.learned.vocabulary import WordStatistics
from notables.stream.matcher import Matcher, words_of
from notables.stream.methods.base import JudgedDocument
from notables.stream.runs import read_judgments
from notables.text import title_key

NEWS = DATA / "news"
PEOPLE = DATA / "knowledge" / "people.csv"
LINKED = DATA / "wikipedia" / "linked-articles.txt.gz"
PARTS = ("background", "background", "background", "train", "test")
PASSAGE_LENGTH, PASSAGES_A_PAGE = 2000, 2
GARBAGE, NEUTRAL, RELEVANT, CENTRAL = -1, 0, 1, 2


def news():
    ratings = defaultdict(dict)
    for (document, entity), rating in read_judgments(NEWS / "judgments.txt").items():
        ratings[document][entity] = rating
    return [JudgedDocument(document, ratings[document.id]) for document in read_documents(NEWS / "documents.jsonl")]


@cache
def pages():
    parts = defaultdict(list)
    for page in read_pages(LINKED):
        parts[PARTS[crc32(page.title.encode()) % len(PARTS)]].append(page)
    return parts


@cache
def vocabulary():
    return WordStatistics.learn(pages()["background"])


def build_graph(folder: Path):
    """The background pages' anchors and links, and `people.csv`."""
    if not folder.exists():
        with open_store(folder, write=True) as store:
            load_knowledge(store, [Records("wikipedia", pages()["background"]), PEOPLE], workers=1)
    return folder


def paragraphs(page):
    return [paragraph for section in page.sections for paragraph in section.paragraphs]


def _is_common_word(name):
    return " " not in name and vocabulary().of("".join(words_of(name))).lower >= 0.5


@cache
def linked_titles():
    """On how many pages each title is linked with a capital. So "Time (magazine)" counts, and "time" does not."""
    counts = Counter()
    for page in (page for part in pages().values() for page in part):
        own = paragraphs(page)
        counts.update({link.target for text, links, *_ in own for link in links if text[link.start].isupper()})
    return counts


def namesakes():
    """Of the titles that two pages or more link to, those that share a name, or whose name is a common word."""
    titles = sorted(title for title, count in linked_titles().items() if count > 1 and re.fullmatch(r"\S+", title))
    bearers = Counter(split_title(title)[0] for title in titles)
    chosen = [
        title
        for title in titles
        for name, qualifier in [split_title(title)]
        if bearers[name] > 1 or (qualifier and _is_common_word(name))
    ]
    return [Followed.from_title(title) for title in chosen]


def everyday():
    """Entities as users mostly follow them: `people.csv`, and every tenth title that is linked with a capital."""
    titles = sorted(title for title, count in linked_titles().items() if count > 1)
    return read_entities([*read_entities(PEOPLE), *titles[::10]])


def passages(part, entities):
    """The opening passages of a part's pages, judged by the links of the whole page.

    An entity is central on its own page and relevant where the page links to it. Where only its name occurs it is
    garbage, but for a plain name with no linked namesake, which editors often leave unlinked: that is neutral.
    """
    names = Matcher(((entity.names[0], entity) for entity in entities), loose=True)
    ids = {entity.id for entity in entities}
    examples = []
    for page in pages()[part]:
        own = title_key(page.title)
        linked = {link.target for paragraph in paragraphs(page) for link in paragraph.links} | {own}
        linked_names = {split_title(title)[0] for title in linked}
        for number, passage in enumerate(islice(_passages(page), PASSAGES_A_PAGE)):
            text = "\n".join(paragraph.text for paragraph in passage)
            document = Document(f"{own}#{number}", None, split_title(own)[0], text)
            ratings = {link.target: RELEVANT for paragraph in passage for link in paragraph.links if link.target in ids}
            for entity in (entity for _, _, found in names.find(document.content) for entity in found):
                name = entity.names[0]
                doubtful = not (entity.qualifier or name in linked_names or _is_common_word(name))
                unlinked = NEUTRAL if doubtful else GARBAGE
                ratings[entity.id] = CENTRAL if entity.id == own else RELEVANT if entity.id in linked else unlinked
            # A short form may stand for an entity that is linked elsewhere on the page.
            examples.append(JudgedDocument(document, dict.fromkeys(linked & ids, NEUTRAL) | ratings))
    return examples


def _passages(page):
    passage = []
    for paragraph in paragraphs(page):
        passage.append(paragraph)
        if sum(len(paragraph.text) for paragraph in passage) >= PASSAGE_LENGTH:
            yield passage
            passage = []
    if passage:
        yield passage
