"""Places in a work, named by its own words, so that they are found again after the text is edited elsewhere."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from notables import pages
from notables.records import Mention, Topic
from notables.text import fold

MAX_QUOTED = 1024
"""The most characters on each side of a mention that are quoted to tell it from a repeat of the same words."""

_MARKED = re.compile(r"(.*?)\[\[(.+)\]\](.*)", re.DOTALL)
_GAP = re.compile(r" (?:\.\.\.|…) ")
# One character for one, so that offsets hold: "İ".lower() would be two. We quote "|" as "¦", since it separates the
# names in a file of corrections.
_AS_TYPED = dict(zip("‘’“”–—\u00a0\n\t¦İ", "''\"\"--   |i", strict=True))


class Span(NamedTuple):
    """Characters of the whole work, whose sentences are joined by spaces."""

    start: int
    end: int


class Quotations:
    """Finds and makes places in one topic.

    A place is the topic's name, an article's title or a heading; or a quotation; or a passage, written
    "first words ... last words". In a quotation, double brackets single out a name: "and so [[Cromwell]] marched".
    """

    def __init__(self, topic: Topic) -> None:
        self._topic = topic

    def find(self, place: str) -> list[Span]:
        """Every part of the work that ``place`` can mean, whatever its letter case and its kind of quotation marks."""
        wanted = _typed(" ".join(place.split()))
        if marked := _MARKED.fullmatch(wanted):
            before, _, after = marked.groups()
            return [Span(s.start + len(before), s.end - len(after)) for s in self._quoted("".join(marked.groups()))]
        return self._headed(place) or list(self._quoted(wanted)) or self._passages(wanted)

    def select(self, place: str, mentions: Iterable[Mention]) -> list[Mention]:
        """Those of the mentions that stand in the place or, if none does, elsewhere in the sentences that it quotes."""
        spans = self.find(place)
        quoted = {at for start, end in spans for at in range(self._sentence(start), self._sentence(end - 1) + 1)}
        near = [mention for mention in mentions if mention.sentence in quoted]
        inside = [mention for mention in near if any(_overlap(self._span(mention), span) for span in spans)]
        return inside if inside or _MARKED.fullmatch(place) else near

    def quote(self, mention: Mention) -> str:
        """The shortest place that means this mention alone. It stays within the sentence if it can."""
        start, end = self._span(mention)
        first, last = self._starts[mention.sentence], self._starts[mention.sentence + 1] - 1
        reach = 16
        while True:
            if reach > 2 * (last - first):
                first, last = 0, len(self._text)
            left = max(first, self._text.rfind(" ", 0, max(0, start - reach)) + 1)
            right = min(last, found if (found := self._text.find(" ", end + reach)) > 0 else last)
            if reach >= MAX_QUOTED or len(list(islice(self._quoted(self._typed[left:right]), 2))) == 1:
                text = self._text
                return f"{text[left:start]}[[{text[start:end]}]]{text[end:right]}".replace("|", "¦")
            reach *= 2

    @cached_property
    def _text(self) -> str:
        return " ".join(sentence.text for sentence in self._topic.sentences)

    @cached_property
    def _typed(self) -> str:
        return _typed(self._text)

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(sentence.text) + 1 for sentence in self._topic.sentences), initial=0))

    def _span(self, mention: Mention) -> Span:
        return Span(self._starts[mention.sentence] + mention.start, self._starts[mention.sentence] + mention.end)

    def _sentence(self, character: int) -> int:
        return bisect_right(self._starts, character) - 1

    def _quoted(self, words: str) -> Iterator[Span]:
        at = self._typed.find(words) if words else -1
        while at >= 0:
            yield Span(at, at + len(words))
            at = self._typed.find(words, at + 1)

    def _passages(self, wanted: str) -> list[Span]:
        first, *rest = _GAP.split(wanted)
        openings = self._quoted(first) if rest else ()
        ends = ((opening.start, self._typed.find(rest[-1], opening.end)) for opening in openings)
        return [Span(start, end + len(rest[-1])) for start, end in ends if end >= 0]

    def _headed(self, place: str) -> list[Span]:
        """What stands under a title or a heading, with its subsections. "Chapter IV" finds "CHAPTER IV. The War"."""
        topic, wanted = self._topic, fold(place)
        if wanted == fold(topic.name):
            return [Span(0, len(self._text))]
        spans = []
        for first, (article, title, level) in enumerate(topic.sections):
            heading = fold(topic.articles[article].title if level == 1 and not title else title)
            if heading and (heading == wanted or (heading.startswith(f"{wanted} ") and pages.is_chapter(place))):
                later = range(first + 1, len(topic.sections))
                end = next((at for at in later if topic.sections[at].level <= level), len(topic.sections))
                spans.append(Span(self._section_start(first), self._section_start(end)))
        return spans

    def _section_start(self, section: int) -> int:
        return self._starts[bisect_right(self._topic.sentences, section - 1, key=lambda sentence: sentence.section)]


def _typed(text: str) -> str:
    for printed, typed in _AS_TYPED.items():  # On a whole book this is ten times as quick as `str.translate`.
        text = text.replace(printed, typed)
    return text.lower()


def _overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end
