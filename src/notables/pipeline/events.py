"""Writing events to the graph."""

from collections.abc import Iterator, Sequence
from typing import Any

from notables.dates import Date
from notables.dates.events import GatheredEvent, Telling, gather_events
from notables.dates.events.headlines import QUOTED_WORDS
from notables.ids import short_hash
from notables.pages.stored import sentence_id
from notables.pipeline.chronicle import Chronicle
from notables.pipeline.rewriting import Rewrite
from notables.records import Topic


def write(store: Rewrite, topics: Sequence[Topic], *, titled: bool = True) -> None:
    """Gather and store the events of topics that have their name sets.

    Titles cost more than all the rest, so a throwaway graph goes without: ``titled`` is then false.
    """
    nodes: list[dict[str, Any]] = []
    owned, told, involved = [], [], []
    for topic in topics:
        prefix, sentences = short_hash(topic.id), _sentence_ids(topic)
        for event, date, title in _titled(topic) if titled else _untitled(topic):
            id = f"{prefix}:{event.id}"
            dated = dict.fromkeys(event.recalled_in, False) | {each.sentence: True for each in event.tellings}
            nodes.append(
                {
                    "id": id,
                    "key": event.id,
                    "title": title,
                    "name": event.name or None,
                    "date": date.label,
                    "year": date.first,
                    "end_year": date.last,
                    "month": date.month or 0,
                    "day": date.day or 0,
                    "sentences": len(dated),
                }
            )
            owned.append({"src": topic.id, "dst": id})
            told += [{"src": id, "dst": sentences[number], "dated": has} for number, has in dated.items()]
            involved += [{"src": id, "dst": person} for person in event.people]
    store.create("Event", nodes)
    store.link("Topic-HAS_EVENT-Event", owned)
    store.link("Event-TOLD_IN-Sentence", told)
    store.link("Event-INVOLVES-NameSet", involved)


def standing_out(chronicle: Chronicle) -> dict[str, Telling]:
    """The telling to show of each event that is worth a parsed title, by the event's id.

    Parsing every event would be two fifths of a load, so a passing one has its first words for a title.
    """
    return {event.id: chronicle.shown(event) for event in chronicle.events if not _is_passing(event, chronicle)}


def _titled(topic: Topic) -> Iterator[tuple[GatheredEvent, Date, str]]:
    chronicle = Chronicle(topic)
    parsed = standing_out(chronicle)
    titles = dict(zip(parsed, chronicle.titles(list(parsed.values())), strict=True))
    for event in chronicle.events:
        telling = parsed.get(event.id, event.tellings[0])
        title = titles[event.id].text if event.id in titles else _first_words(topic, telling)
        yield event, telling.date, title


def _is_passing(event: GatheredEvent, chronicle: Chronicle) -> bool:
    """Whether the event has no name and no person, and is told just once."""
    has_person = event.people or chronicle.referents.get(event.tellings[0].sentence)
    return not (event.name or has_person or event.tellings[1:] or event.recalled_in)


def _first_words(topic: Topic, telling: Telling) -> str:
    words = topic.sentences[telling.sentence].text[telling.start : telling.end].split()
    return " ".join(words[:QUOTED_WORDS]) + "…" * (len(words) > QUOTED_WORDS) or telling.date.label


def _untitled(topic: Topic) -> Iterator[tuple[GatheredEvent, Date, str]]:
    return ((event, event.tellings[0].date, "") for event in gather_events(topic))


def _sentence_ids(topic: Topic) -> list[str]:
    """A topic numbers its sentences through all its articles, and the graph within each."""
    ids, counted = [], [0] * len(topic.articles)
    for sentence in topic.sentences:
        article = topic.sections[sentence.section].article
        ids.append(sentence_id(topic.articles[article].id, counted[article]))
        counted[article] += 1
    return ids
