"""A work's events as a reader sees them: the sentence that is shown for each, and its title.

A graph and a timeline both take them from here.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from notables.dates import dates_of
from notables.dates.events import (
    DatedClause,
    Episodes,
    GatheredEvent,
    Telling,
    Title,
    as_headline,
    gather_events,
    stands_alone,
    stems_of,
    titles_of,
)
from notables.dates.events.headlines import MOST_CHARACTERS
from notables.people.referents import find_referents
from notables.records import Sentence, Topic

UNDER_A_SUBJECT = 0.7
"""A sentence stands alone at least so well under the subject of its story, such as "Naseby"."""

_NUMBERS = re.compile(r"(?i)^(?:chapter|book|part|section) \w+|\(?(?:B\.C\. |A\.D\. )?\d[\d –-]*\)?\.?$")


class Chronicle:
    """``tellings`` are those of all the ``events``, in order of the text, and ``stems`` those of each sentence.

    ``era`` is as for `dates_of`.
    """

    def __init__(self, topic: Topic, era: str | None = None) -> None:
        self.topic, self.dates, self.events = topic, dates_of(topic, era), gather_events(topic, era)
        self.tellings = sorted((each for event in self.events for each in event.tellings), key=_place)
        self.referents = find_referents(topic, {telling.sentence for telling in self.tellings})
        self.stems = _stems_of_each(tuple(topic.sentences))
        self.episodes = Episodes(topic, self.tellings, self.stems)
        self._subjects = {_place(telling): self.episodes.subject(at) for at, telling in enumerate(self.tellings)}
        self._alone: dict[tuple[int, int], float] = {}

    def subject(self, telling: Telling) -> str:
        """What the story after the date is about, if its own clause does not say; otherwise ""."""
        return self._subjects.get(_place(telling), "")

    def stands_alone(self, telling: Telling) -> float:
        """From 0 to 1: how well its sentence can be read without those around it."""
        if (place := _place(telling)) not in self._alone:
            self._alone[place] = stands_alone(self.topic, telling, self.referents.get(telling.sentence, ()))
        return max(self._alone[place], UNDER_A_SUBJECT * bool(self.subject(telling)))

    def shown(self, event: GatheredEvent) -> Telling:
        """The telling that best stands alone, with some favour for an exact date, a name or a subject, and brevity."""

        def fit(telling: Telling) -> float:
            date, is_named = telling.date, bool(telling.name or self.subject(telling))
            length = min(len(self.topic.sentences[telling.sentence].text), 400)
            favour = (
                0.25 * bool(date.day) + 0.1 * bool(date.month) + 0.1 * is_named - 0.1 * date.carried - length / 3000
            )
            return self.stands_alone(telling) * (1 + favour)

        return max(event.tellings, key=fit) if event.tellings[1:] else event.tellings[0]

    def titles(self, tellings: Sequence[Telling]) -> list[Title]:
        """None is empty. Many at once take far less time."""
        return list(map(self._or_subject, tellings, titles_of(list(map(self.clause, tellings)))))

    def clause(self, telling: Telling) -> DatedClause:
        at = telling.sentence
        return DatedClause(self.topic.sentences[at].text, telling, self.dates.dates[at], self.referents.get(at, ()))

    def _or_subject(self, telling: Telling, title: Title) -> Title:
        """A battle's place, such as "Naseby", is title enough. Another subject stands in for a title without names."""
        subject = self.subject(telling)
        is_a_place = len(subject.split()) <= 2 and subject.istitle()
        is_telling = title.sureness and not title.leans and any(map(str.istitle, title.text.split()[1:]))
        if subject and (is_a_place or not is_telling):
            return Title(subject, sureness=0.8, leans=False)
        return title if title.text else Title(self._heading(telling.sentence) or telling.date.label)

    def _heading(self, sentence: int) -> str:
        """The heading over the sentence, without its number and years."""
        heading = self.topic.sections[self.topic.sentences[sentence].section].title
        heading = _NUMBERS.sub("", heading).strip(" .,:")
        return as_headline(heading)[:MOST_CHARACTERS] if heading.strip("IVXL") else ""


@lru_cache(maxsize=1)  # Each correction makes the chronicle of the same text again.
def _stems_of_each(sentences: tuple[Sentence, ...]) -> list[frozenset[str]]:
    return [stems_of(sentence.text) for sentence in sentences]


def _place(telling: Telling) -> tuple[int, int]:
    return telling.sentence, telling.start
