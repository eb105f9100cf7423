"""What a timeline chooses from: each dated clause of each event, with the people of its sentence."""

from collections import defaultdict
from typing import NamedTuple

from notables.dates import Date
from notables.dates.events import GatheredEvent, Telling, gather_events
from notables.records import Mention, Person, Ranking


class Named(NamedTuple):
    person: Person
    mention: Mention


class Candidate(NamedTuple):
    """One telling of an event. ``text`` is its whole sentence, and ``named`` is who stands there, in order."""

    event: GatheredEvent
    telling: Telling
    text: str
    named: list[Named]

    @property
    def date(self) -> Date:
        return self.telling.date

    @property
    def sentence(self) -> int:
        return self.telling.sentence


def named_by_sentence(ranking: Ranking) -> dict[int, list[Named]]:
    """Who is named in each sentence that names anyone, in order of the text."""
    people = {person.id: person for person in ranking.people}
    named = defaultdict(list)
    for name_set in ranking.topic.name_sets:
        for mention in name_set.mentions if name_set.id in people else ():
            named[mention.sentence].append(Named(people[name_set.id], mention))
    return {number: sorted(named[number], key=lambda item: item.mention.start) for number in sorted(named)}


def find_candidates(ranking: Ranking, era: str | None = None) -> list[Candidate]:
    """In order of the text."""
    named, sentences = named_by_sentence(ranking), ranking.topic.sentences
    found = [
        Candidate(event, telling, sentences[telling.sentence].text, named.get(telling.sentence, []))
        for event in gather_events(ranking.topic, era)
        for telling in event.tellings
    ]
    return sorted(found, key=lambda candidate: (candidate.sentence, candidate.telling.start))
