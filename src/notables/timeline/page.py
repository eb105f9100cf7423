"""A timeline as one HTML file that needs nothing else. The workbench shows the same view, with tools added."""

import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from notables.names.searching import search_forms
from notables.people.marked_text import MarkedText
from notables.text import fold
from notables.timeline.events import Event, Timeline

COLOURS = 7
"""How many people get a colour of their own; base.css has as many."""
TEMPLATES = Path(__file__).with_name("templates")
STYLES = ("page.css", "axis.css", "small-and-print.css")
"""What view.html needs beside base.css."""
SCRIPTS = ("dom.js", "scale.js", "axis.js", "search.js", "page.js")
"""The parts of one module, in order."""


class _Piece(NamedTuple):
    """A stretch of a sentence, with the number of the person whom it names, if any."""

    text: str
    person: int | None


def render_page(timeline: Timeline) -> str:
    """The whole page, with its styles and scripts inside it."""
    return _template().render(view_of(timeline), styles=joined("base.css", *STYLES), scripts=joined(*SCRIPTS))


def joined(*names: str) -> str:
    """Files of the templates' folder, one after the other."""
    return "\n".join((TEMPLATES / name).read_text("utf-8") for name in names)


def view_of(timeline: Timeline) -> dict[str, Any]:
    """The variables of view.html. Its ``data`` is for the scripts."""
    topic, people, text = timeline.ranking.topic, timeline.ranking.people, MarkedText(timeline.ranking.topic)
    numbers = {person.id: number for number, person in enumerate(people)}
    pieces = {
        at: [_Piece(each.text, each.marked and numbers.get(each.marked.person.id)) for each in text.stretches(at)]
        for at in text.naming
    }
    told = [pieces.get(-1 if e.sentence is None else e.sentence, [_Piece(e.text, None)]) for e in timeline.events]
    by_name = {person.name: number for number, person in reversed(list(enumerate(people)))}
    events = [_event_data(event, own, by_name) for event, own in zip(timeline.events, told, strict=True)]
    in_events = Counter(person for event in events for person in event["people"])
    coloured = [number for number in range(len(people)) if in_events[number]][:COLOURS]
    colours = {number: colour for colour, number in enumerate(coloured)}
    names = [(person.name, *person.variants) for person in people]
    data = {
        "events": events,
        "people": [
            {
                "name": person.name,
                "forms": search_forms(own),
                "mentions": person.mentions,
                "colour": colours.get(number),
            }
            for number, (person, own) in enumerate(zip(people, names, strict=True))
        ],
        "places": [text.place_name(section) for section in range(len(topic.sections))],
        "sentences": [[topic.sentences[at].section, own, topic.sentences[at].page()] for at, own in pieces.items()],
        "letters": _plain_letters(*(e.title + e.text for e in timeline.events), *map("".join, names)),
    }
    return {
        "timeline": timeline,
        "topic": topic,
        "people": people,
        "told": told,
        "in_events": in_events,
        "colours": colours,
        "data": data,
    }


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(TEMPLATES)
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.get_template("page.html")


def _plain_letters(*texts: str) -> dict[str, str]:
    """How `fold` writes each letter that is more than a plain one with an accent, so that a search can do the same."""
    letters = sorted({*unicodedata.normalize("NFD", "".join(("æðøþłßđœı", *texts)).lower())})
    return {letter: fold(letter) for letter in letters if letter.isalpha() and not letter.isascii()}


def _event_data(event: Event, pieces: list[_Piece], by_name: dict[str, int]) -> dict[str, Any]:
    unnamed = [by_name[event.refers_to]] if event.refers_to in by_name else []
    return {
        "id": event.id,
        "from": [event.year, event.month, event.day],
        "to": [event.end_year, event.end_month, event.end_day],
        "date": event.date,
        "score": event.score,
        "title": event.title,
        "people": list(dict.fromkeys([*unnamed, *_people_of(pieces)])),
    }


def _people_of(pieces: list[_Piece]) -> list[int]:
    """The first gives the event its colour, so one who only owns something ("Oda's heirs") comes last."""
    owns = (after.text.startswith(("'", "’")) for after in [*pieces[1:], _Piece("", None)])
    in_turn = sorted(zip(owns, pieces, strict=True), key=lambda pair: pair[0])
    return [piece.person for _, piece in in_turn if piece.person is not None]
