"""From a telling to the row that a reader sees: its title, its place, and who "he" is."""

import re

from notables.dates import WorkDates
from notables.dates.events import title_of
from notables.pages.places import places_of
from notables.pipeline.events import referents_of
from notables.records import Topic
from notables.timeline.candidates import Candidate
from notables.timeline.events import Event, date_fields

_HE_OR_SHE = re.compile(r"[Ss]?[Hh]e\b")


class Rows:
    """Makes the rows of one work."""

    def __init__(self, topic: Topic, dates: WorkDates) -> None:
        self._topic, self._dates = topic, dates
        self._places, self._referents = places_of(topic), referents_of(topic)

    def event(self, candidate: Candidate, score: float) -> Event:
        topic, number, event = self._topic, candidate.sentence, candidate.event
        sentence, referents = topic.sentences[number], self._referents.get(number, ())
        return Event(
            **date_fields(candidate.date),
            id=event.id,
            title=title_of(candidate.text, candidate.telling, self._dates.dates[number], referents),
            text=candidate.text,
            people=self.people(candidate),
            refers_to=self.refers_to(candidate),
            score=round(score, 4),
            section=self._places[sentence.section].section,
            chapter=self._places[sentence.section].chapter,
            source=topic.articles[topic.sections[sentence.section].article].source,
            sentence=number,
            page=sentence.page(candidate.date.start),
            also_in=tuple(sorted({*(telling.sentence for telling in event.tellings), *event.recalled_in} - {number})),
        )

    def people(self, candidate: Candidate) -> tuple[str, ...]:
        """Its "he" or "she", then those whom the event's own clause names, then the sentence's others."""
        unnamed = self.refers_to(candidate)
        named = sorted(candidate.named, key=lambda item: item.person.id not in candidate.telling.people)
        return tuple(dict.fromkeys(filter(None, (unnamed, *(item.person.name for item in named)))))

    def refers_to(self, candidate: Candidate) -> str | None:
        """Whom the first "he" or "she", or else the first "his" or "her", means, if the sentence does not name them."""
        named = {item.person.name for item in candidate.named}
        unnamed = [referent for referent in self._referents.get(candidate.sentence, ()) if referent.name not in named]
        subjects = (referent for referent in unnamed if _HE_OR_SHE.match(candidate.text, referent.start))
        return next(subjects, unnamed[0]).name if unnamed else None
