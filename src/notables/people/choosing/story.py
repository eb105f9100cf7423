"""A topic's mentions as arrays: where each stands, the year there, and its cues."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from notables.dates import WorkDates, dates_of
from notables.names.parts import parse
from notables.people.choosing.cues import Cues, cues, pronoun_sex
from notables.records import Mention, Topic

Numbers = NDArray[Any]
"""An array of floats, integers or truth values."""

_OLDEST = 100_000
_DATES_OF_AN_ERA = 7
_LIFE_DATES_WITHIN = 60
"""Characters from a name to the dates in brackets that are its bearer's."""


class Story:
    """The mentions are numbered in order of the text, and each array has an item for each.

    ``title`` is the place of a mention's title in ``titles``, which is 0 for none.
    """

    def __init__(self, topic: Topic, mentions: Iterable[Mention]) -> None:
        self.topic = topic
        self.mentions = sorted(mentions)
        self.number = {mention: number for number, mention in enumerate(self.mentions)}
        sentences = [topic.sentences[mention.sentence] for mention in self.mentions]
        paragraphs: dict[tuple[int, int], int] = {}
        self.sentence = np.array([mention.sentence for mention in self.mentions], dtype=int)
        self.section = np.array([sentence.section for sentence in sentences], dtype=int)
        self.paragraph = np.array([paragraphs.setdefault((s.section, s.paragraph), len(paragraphs)) for s in sentences])
        self.titles = list(dict.fromkeys(["", *(mention.title for mention in self.mentions)]))
        places = {title: place for place, title in enumerate(self.titles)}
        self.title = np.array([places[mention.title] for mention in self.mentions], dtype=int)

    @cached_property
    def dates(self) -> WorkDates:
        return dates_of(self.topic)

    @cached_property
    def surnames(self) -> Counter[str]:
        """How many mentions end in each word."""
        return Counter(word for mention in self.mentions for word in parse(mention.name).stems[-1:])

    @cached_property
    def year(self) -> Numbers:
        """The year that is written nearby, or else the one that the story has reached; NaN if there is none."""
        dates = self.dates
        years = [
            (dates.dates[m.sentence] and dates.beside(m)) or dates.near(m.sentence) or dates.years[m.sentence]
            for m in self.mentions
        ]
        return np.array(years, dtype=float).clip(-_OLDEST, _OLDEST)

    @cached_property
    def era(self) -> Numbers:
        """The middle year of the dated sentences around each mention, which no aside or misread date moves; or NaN."""
        dated = [
            (at, dates[0].first)
            for at, dates in enumerate(self.dates.dates)
            if dates and not self.topic.sentences[at].note
        ]
        if len(dated) < _DATES_OF_AN_ERA:
            return np.full(len(self.mentions), np.nan)
        places, years = np.array(dated).T
        middles = np.sort(sliding_window_view(years.clip(-_OLDEST, _OLDEST), _DATES_OF_AN_ERA))[
            :, _DATES_OF_AN_ERA // 2
        ]
        return np.asarray(middles.take(places.searchsorted(self.sentence) - _DATES_OF_AN_ERA // 2, mode="clip"), float)

    @cached_property
    def dated(self) -> Numbers:
        """1 where the mention's own sentence has a date, 0.5 where one nearby has, and else 0."""
        dates = self.dates
        return np.array([1 if dates.dates[s] else 0.5 if dates.near(s) else 0 for s in self.sentence.tolist()])

    @cached_property
    def life(self) -> Numbers:
        """The first and last year of the dates in brackets behind each name, which are a life's or a reign's."""
        spans = np.full((len(self.mentions), 2), np.nan)
        for number, mention in enumerate(self.mentions):
            if dates := self.dates.dates[mention.sentence]:
                limit = min(self._next_name[number], mention.end + _LIFE_DATES_WITHIN)
                if own := [date for date in dates if date.life and mention.end <= date.start <= limit]:
                    spans[number] = min(date.first for date in own), max(date.last for date in own)
        return spans

    @cached_property
    def cues(self) -> dict[str, Numbers]:
        """An array for each field of `Cues`."""
        sentences = self.topic.sentences
        packed = b"".join([bytes(cues(mention, sentences[mention.sentence].text)) for mention in self.mentions])
        found = np.frombuffer(packed, np.uint8).reshape(-1, len(Cues._fields)).astype(float)
        return dict(zip(Cues._fields, found.T, strict=True))

    @cached_property
    def pronoun(self) -> Numbers:
        """The `pronoun_sex` of the text between each name and the next, and of the next sentence's first word."""
        sentences, found = self.topic.sentences, []
        for number, mention in enumerate(self.mentions):
            text, stop = sentences[mention.sentence].text, self._next_name[number]
            following = text[mention.end : stop]
            if stop == len(text) and mention.sentence + 1 < len(sentences):
                following += " " + sentences[mention.sentence + 1].text.partition(" ")[0]
            found.append(pronoun_sex(following))
        return np.array(found, dtype=float)

    @cached_property
    def _next_name(self) -> list[int]:
        """For each mention, where its sentence's next one starts, or else where the sentence ends."""
        sentences = self.topic.sentences
        return [
            following.start if following and following.sentence == own.sentence else len(sentences[own.sentence].text)
            for own, following in zip_longest(self.mentions, self.mentions[1:])
        ]
