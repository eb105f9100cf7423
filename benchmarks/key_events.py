"""Texts with the model-labelled events that any timeline of them must have."""

import csv
import gzip
import re
import tempfile
from functools import cache
from html import unescape
from pathlib import Path
from typing import NamedTuple

import notables
from benchmarks.common import DATA

LABELS = Path(__file__).with_name("labels")
CHARACTERS = 400
"""Only so much of an event's title and text is searched, so that a very long sentence gains nothing."""


class KeyEvent(NamedTuple):
    first: int
    last: int
    name: str
    words: re.Pattern

    def is_told(self, year, text):
        return self.first <= year <= self.last and bool(self.words.search(text[:CHARACTERS]))


class LabelledText(NamedTuple):
    """``title`` picks a document of a ``file`` that has many."""

    name: str
    file: Path
    title: str
    key_events: list[KeyEvent]

    @property
    def is_book(self):
        return self.name.startswith("book-")

    def ranking(self):
        if not self.title:
            return next(notables.rank_sources(self.file, workers=1))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, self.name).write_text(documents(self.file)[self.title], "utf-8")
            return next(notables.rank_sources(Path(folder, self.name), workers=1))

    def missed(self, events):
        told = [(event.year, f"{event.title} {event.text}") for event in events]
        return [key for key in self.key_events if not any(key.is_told(*event) for event in told)]


def training_texts():
    with (LABELS / "key-events.csv").open(encoding="utf-8") as index:
        return [
            LabelledText(row["name"], DATA / row["file"], row["title"], _read(LABELS / "key-events", row["name"]))
            for row in csv.DictReader(index)
        ]


def held_out_texts():
    """The articles on which nothing is trained or tuned."""
    folder, articles = DATA / "history" / "key-events", {p.stem: p for p in (DATA / "history" / "articles").iterdir()}
    return [LabelledText(p.stem, articles[p.stem], "", _read(folder, p.stem)) for p in sorted(folder.glob("*.tsv"))]


@cache
def key_clauses():
    """For each book whose dated clauses were read one by one: its file, and the ids of those that tell key events."""
    with (LABELS / "key-clauses.csv").open(encoding="utf-8") as table:
        return {
            row["text"]: (DATA / "books" / row["file"], set(row["events"].split())) for row in csv.DictReader(table)
        }


def books_with_only_key_clauses():
    named = {text.name for text in training_texts()}
    return [LabelledText(name, file, "", []) for name, (file, _) in key_clauses().items() if name not in named]


@cache
def documents(file):
    """The documents of a WikiExtractor file, by title."""
    found = re.finditer(
        r'<doc [^\n]*?title="([^\n]*?)">.*?</doc>\n?', gzip.decompress(file.read_bytes()).decode(), re.S
    )
    return {unescape(match[1]): match[0] for match in found}


def _read(folder, name):
    rows = [line.split("\t") for line in (folder / f"{name}.tsv").read_text("utf-8").splitlines()]
    return [KeyEvent(int(first), int(last), title, re.compile(words, re.I)) for first, last, title, words in rows]


class GradedEvent(NamedTuple):
    """``grade`` is 2 for a key event, 1 for a lesser one and 0 for none. ``stands_alone`` is None if it was not judged.

    ``titles`` are the right ones, each as the offsets of the words that it must have and of those that it may have.
    """

    grade: int
    stands_alone: bool | None
    titles: list[tuple[list[int], list[int]]]


@cache
def graded_events():
    """For each text, its model-labelled tellings by their ids."""
    found = {}
    with (LABELS / "key-events-graded.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            titles = [title.partition("+")[::2] for title in row["title"].split("|") if title]
            found.setdefault(row["text"], {})[row["event"]] = GradedEvent(
                int(row["grade"]),
                {"yes": True, "no": False}.get(row["stands_alone"]),
                [tuple(list(map(int, offsets.split())) for offsets in title) for title in titles],
            )
    return found
