"""A timeline as one HTML file that needs nothing else."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from notables.pages.places import places_of
from notables.records import Topic
from notables.timeline.candidates import Named, named_by_sentence
from notables.timeline.events import Event, Timeline

COLOURS = 7
"""How many people get a colour of their own; page.css has as many."""

_TEMPLATES = Path(__file__).with_name("templates")


class _Piece(NamedTuple):
    """A stretch of a sentence, with the number of the person whom it names, if any."""

    text: str
    person: int | None


def render_page(timeline: Timeline) -> str:
    topic, people = timeline.ranking.topic, timeline.ranking.people
    numbers = {person.id: number for number, person in enumerate(people)}
    named = named_by_sentence(timeline.ranking)
    pieces = {at: _pieces(topic.sentences[at].text, named[at], numbers) for at in named}
    told = [pieces.get(-1 if e.sentence is None else e.sentence, [_Piece(e.text, None)]) for e in timeline.events]
    by_name = {person.name: number for number, person in reversed(list(enumerate(people)))}
    events = [_event_data(event, own, by_name) for event, own in zip(timeline.events, told, strict=True)]
    in_events = Counter(person for event in events for person in event["people"])
    coloured = [number for number in range(len(people)) if in_events[number]][:COLOURS]
    colours = {number: colour for colour, number in enumerate(coloured)}
    data = {
        "events": events,
        "people": [
            {
                "name": person.name,
                "variants": person.variants,
                "mentions": person.mentions,
                "colour": colours.get(number),
            }
            for number, person in enumerate(people)
        ],
        "places": _place_names(topic),
        "sentences": [[topic.sentences[at].section, pieces[at]] for at in named],
    }
    return _template().render(
        timeline=timeline,
        topic=topic,
        people=people,
        told=told,
        in_events=in_events,
        colours=colours,
        data=data,
        inline=lambda name: (_TEMPLATES / name).read_text("utf-8"),
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string((_TEMPLATES / "page.html").read_text("utf-8"))


def _pieces(text: str, named: list[Named], numbers: dict[str, int]) -> list[_Piece]:
    pieces: list[_Piece] = []
    position = 0
    for person, mention in named:
        if mention.start >= position:
            pieces += (
                _Piece(text[position : mention.start], None),
                _Piece(text[mention.start : mention.end], numbers[person.id]),
            )
            position = mention.end
    return [piece for piece in (*pieces, _Piece(text[position:], None)) if piece.text]


def _event_data(event: Event, pieces: list[_Piece], by_name: dict[str, int]) -> dict[str, Any]:
    unnamed = [by_name[event.refers_to]] if event.refers_to in by_name else []
    return {
        "from": [event.year, event.month, event.day],
        "to": [event.end_year, event.end_month, event.end_day],
        "date": event.date,
        "score": event.score,
        "title": event.title,
        "people": [*unnamed, *_people_of(pieces)],
    }


def _people_of(pieces: list[_Piece]) -> list[int]:
    """The first gives the event its colour, so one who only owns something ("Oda's heirs") comes last."""
    owns = (after.text.startswith(("'", "’")) for after in [*pieces[1:], _Piece("", None)])
    in_turn = sorted(zip(owns, pieces, strict=True), key=lambda pair: pair[0])
    return list(dict.fromkeys(piece.person for _, piece in in_turn if piece.person is not None))


def _place_names(topic: Topic) -> list[str]:
    places = places_of(topic)
    one_chapter = len({place.chapter for place in places}) == 1
    return [place.section or "Introduction" if one_chapter else " › ".join(filter(None, place)) for place in places]
