"""From a telling to the row that a reader sees, with its place and its people."""

from collections.abc import Sequence

from notables.pages.places import Place
from notables.records import Topic
from notables.timeline.candidates import Candidate
from notables.timeline.events import Event, date_fields


def event_of(candidate: Candidate, score: float, title: str, topic: Topic, places: Sequence[Place]) -> Event:
    number, event = candidate.sentence, candidate.event
    sentence = topic.sentences[number]
    named = sorted(candidate.named, key=lambda item: item.person.id not in candidate.telling.people)
    return Event(
        **date_fields(candidate.date),
        id=event.id,
        title=title,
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
