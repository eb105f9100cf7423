"""The texts that the choice learns from and is scored on, and their people under any chooser."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import score_index
from benchmarks.common import DATA
from notables.names.rules import GIVEN_NAMES
from notables.pages import read_pages
from notables.pages.stored import Text
from notables.people.choosing.model import softmax
from notables.people.finding import decide, load_finder
from notables.people.names_used import forms_in_topic, gather_names, proposed_edges
from notables.people.sets import Grouper, group_names
from notables.records import Article, Heading, Mention, NameSet, Topic

SOURCES = {
    "indexed books": sorted((DATA / "books").glob("*.htm")),
    "other books": sorted((DATA / "books/training").glob("*.gz")),
    "biographies": [DATA / "wikipedia/biographies.txt.gz"],
    "linked articles": [DATA / "wikipedia/linked-articles.txt.gz"],
    "histories": [DATA / "wikipedia/history-articles.txt.gz"],
}


class Found(NamedTuple):
    """A text with the mentions that the shipped finder gives."""

    topic: Topic
    mentions: list[Mention]

    @property
    def stem(self) -> str:
        return Path(self.topic.articles[0].source).stem

    def _names_and_edges(self):
        links = {mention.link: mention.link for mention in self.mentions if mention.link}
        names = gather_names(self.topic, self.mentions, links, {}, {}, paper=False)
        return names, list(proposed_edges(names, forms_in_topic(names, self.topic, paper=False)))

    def grouper(self) -> Grouper:
        return Grouper(*self._names_and_edges(), self.topic, chooser=Commonest())

    def people(self, chooser) -> list[NameSet]:
        grouping = group_names(*self._names_and_edges(), self.topic, chooser=chooser)
        return [group.name_set() for group in grouping.groups]


def find(sources, every: int = 1) -> list[Found]:
    found = []
    for page in islice(read_pages(sources), 0, None, every):
        if not page.redirect:
            text = Text.of(page)
            article = Article(page.title, page.title, page.source)
            headings = tuple(Heading(0, *section) for section in text.sections)
            topic = Topic(page.title, page.title, page.title, (article,), headings, text.sentences)
            found.append(Found(topic, decide(load_finder().propose(text.sentences), {}, {})))
    return found


class Commonest:
    """The baseline: every mention in doubt goes to the most named of those whom it fits, by surname if any."""

    def chances(self, options):
        named = np.array([len(person.mentions) for person in options.people])[options.person]
        given = options.are(*GIVEN_NAMES)
        return softmax(np.where(options.unnamed, -20, np.log1p(named) - 10 * given), options.starts, options.question)


def index_labels(book: Found) -> list[score_index.Person]:
    return score_index.read_labels(DATA / "books" / f"{book.stem}.index.tsv")


def page_of(topic: Topic, mention: Mention) -> str:
    return (topic.sentences[mention.sentence].page(mention.start) or "").lstrip("0")


def as_indexed(topic: Topic, name: str, mentions) -> score_index.Person:
    """A person as `score_index` reads one from the rows of `notables index`."""
    names = [score_index.parse(text) for text in (name, *sorted({mention.name for mention in mentions}))]
    return score_index.Person(names, {page_of(topic, mention) for mention in mentions} - {""}, len(mentions))
