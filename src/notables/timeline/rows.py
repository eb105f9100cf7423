"""From a telling to the row that a reader sees: its title, its place and its people."""

from collections.abc import Sequence

from notables.dates import WorkDates
from notables.dates.events import title_of
from notables.pages.places import Place
from notables.records import Topic
from notables.timeline.candidates import Candidate
from notables.timeline.events import Event, date_fields


def event_of(
    candidate: Candidate, score: float, subject: str, topic: Topic, dates: WorkDates, places: Sequence[Place]
) -> Event:
    """``subject`` is what the story around the sentence is about, and leads the title."""
    number, event = candidate.sentence, candidate.event
    sentence = topic.sentences[number]
    title = title_of(candidate.text, candidate.telling, dates.dates[number], candidate.referents)
    named = sorted(candidate.named, key=lambda item: item.person.id not in candidate.telling.people)
    return Event(
        **date_fields(candidate.date),
        id=event.id,
        title=_with_subject(title, subject),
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


def _with_subject(title: str, subject: str) -> str:
    """A place, such as "Naseby", is title enough. So is any subject, beside a title like "He rose up"."""
    if not subject:
        return title
    is_enough = (subject.istitle() and len(subject.split()) <= 2) or title.startswith(("He ", "She ", "It ", "They "))
    is_enough = is_enough or len(title.split()) <= 2
    return subject if is_enough else f"{subject}: {title}"
