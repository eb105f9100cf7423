"""Alerts: a scored pair with its name and a snippet, and whether its story was seen before."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from notables.stream.documents import Document
from notables.stream.matcher import word_bytes

SNIPPET_MARGIN = 100
SHINGLE_WORDS, SKETCH_SIZE = 4, 16
COPY_SHARE = 0.6
"""Two texts are one story when so much of their sketches is equal."""
STORIES_REMEMBERED = 50_000


class Alert(NamedTuple):
    """``copy_of`` is the id of an earlier document that told the same story of the same entity."""

    id: str
    time: str | float | None
    title: str
    entity: str
    score: int
    name: str
    snippet: str
    copy_of: str | None = None
    link: str | None = None


class Story(NamedTuple):
    """The alerts of one document, and when they were ``raised``, in seconds since 1970."""

    raised: float
    alerts: list[Alert]


def make_alert(document: Document, content: str, entity: str, score: int, start: int, end: int) -> Alert:
    low, high = max(start - SNIPPET_MARGIN, 0), end + SNIPPET_MARGIN
    before, after = content[low:start], content[end:high]
    before = f"… {before.partition(' ')[2]}" if low else before
    after = f"{after.rpartition(' ')[0]} …" if high < len(content) else after
    name, snippet = content[start:end], f"{before}{content[start:end]}{after}".strip().replace("\n\n", " | ")
    name, snippet = " ".join(name.split()), " ".join(snippet.split())
    return Alert(document.id, document.time, document.title, entity, score, name, snippet, None, document.link or None)


def sketch(document: Document) -> list[int]:
    """The lowest hashes of the text's runs of words. The title is left out: each site writes its own."""
    words = word_bytes(document.text) or word_bytes(document.title)
    runs = hashes = np.fromiter(map(crc32, words), np.uint32, len(words))
    for skip in range(1, min(SHINGLE_WORDS, len(words))):
        runs = runs[:-1] * np.uint32(0x9E3779B1) + hashes[skip:]
    return list(dict.fromkeys(np.sort(runs).tolist()))[:SKETCH_SIZE]


def one_story(first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether two sketches are of nearly the same text."""
    return len(set(first).intersection(second)) >= COPY_SHARE * max(len(first), len(second))


class _Told(NamedTuple):
    sketch: Sequence[int]
    first_alerts: dict[str, str]
    """The document that each entity was first alerted for."""


class Copies:
    """Remembers the latest stories that raised an alert."""

    def __init__(self) -> None:
        self._stories: dict[int, _Told] = {}
        self._story_of: dict[int, int] = {}
        self._count = 0

    def mark(self, hashes: Sequence[int], alerts: Sequence[Alert]) -> list[Alert]:
        """One document's alerts, with ``copy_of`` filled in."""
        story = self._earlier(hashes) or self._remember(hashes)
        marked = [alert._replace(copy_of=story.first_alerts.get(alert.entity)) for alert in alerts]
        for alert in alerts:
            story.first_alerts.setdefault(alert.entity, alert.id)
        return marked

    def _earlier(self, hashes: Sequence[int]) -> _Told | None:
        for number, _ in Counter(self._story_of[h] for h in hashes if h in self._story_of).most_common():
            story = self._stories[number]
            if one_story(hashes, story.sketch):
                return story
        return None

    def _remember(self, hashes: Sequence[int]) -> _Told:
        self._count += 1
        story = self._stories[self._count] = _Told(hashes, {})
        self._story_of.update(dict.fromkeys(hashes, self._count))
        if oldest := self._stories.pop(gone := self._count - STORIES_REMEMBERED, None):
            for hash in oldest.sketch:
                if self._story_of.get(hash) == gone:
                    del self._story_of[hash]
        return story
