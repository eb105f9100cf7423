"""From a telling to the row that a reader sees: its title, its place and its people."""

import re
from collections.abc import Sequence

from notables.dates import Date, WorkDates
from notables.dates.events import as_headline, headline_of, title_of
from notables.dates.events.headlines import MOST_CHARACTERS
from notables.pages.places import Place
from notables.records import Topic
from notables.timeline.candidates import Candidate
from notables.timeline.events import Event, date_fields

_NUMBERS = re.compile(r"(?i)^(?:chapter|book|part|section) \w+|\(?(?:B\.C\. |A\.D\. )?\d[\d –-]*\)?\.?$")


def event_of(
    candidate: Candidate, score: float, subject: str, topic: Topic, dates: WorkDates, places: Sequence[Place]
) -> Event:
    """``subject`` is what the story around the sentence is about, and may be the title."""
    number, event = candidate.sentence, candidate.event
    sentence = topic.sentences[number]
    named = sorted(candidate.named, key=lambda item: item.person.id not in candidate.telling.people)
    return Event(
        **date_fields(candidate.date),
        id=event.id,
        title=_title(candidate, subject, dates.dates[number]) or _heading(topic, number) or candidate.date.label,
        text=candidate.text,
        people=tuple(dict.fromkeys(filter(None, (candidate.refers_to, *(item.person.name for item in named))))),
        refers_to=candidate.refers_to,
        score=round(score, 4),
        section=places[sentence.section].section,
        chapter=places[sentence.section].chapter,
        source=topic.articles[topic.sections[sentence.section].article].source,
        sentence=number,
        page=sentence.page(candidate.date.start),
        also_in=tuple(sorted({*(telling.sentence for telling in event.tellings), *event.recalled_in} - {number})),
    )


def _heading(topic: Topic, sentence: int) -> str:
    """The title of last resort is the heading over the sentence, without its number and years."""
    heading = topic.sections[topic.sentences[sentence].section].title
    heading = _NUMBERS.sub("", heading).strip(" .,:")
    return as_headline(heading)[:MOST_CHARACTERS] if heading.strip("IVXL") else ""


def _title(candidate: Candidate, subject: str, dates: Sequence[Date]) -> str:
    """A battle's place, such as "Naseby", is title enough. Another subject stands in for a headline without names."""
    told = candidate.text, candidate.telling, dates, candidate.referents
    if not subject:
        return title_of(*told)
    if len(subject.split()) <= 2 and subject.istitle():
        return subject
    headline = headline_of(*told)
    return headline if any(map(str.istitle, headline.split()[1:])) else subject
