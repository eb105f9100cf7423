"""What a timeline chooses from: each dated clause of each event, with the people of its sentence."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from notables.dates import Date
from notables.dates.events import GatheredEvent, Referent, Telling
from notables.records import Mention, Person, Ranking

Referents = Mapping[int, Sequence[Referent]]
_HE_OR_SHE = re.compile(r"\b[Ss]?[Hh]e\b")


class Named(NamedTuple):
    person: Person
    mention: Mention


class Candidate(NamedTuple):
    """One telling of an event. ``text`` is its whole sentence, and ``named`` is who stands there, in order."""

    event: GatheredEvent
    telling: Telling
    text: str
    named: list[Named]
    referents: Sequence[Referent] = ()

    @property
    def date(self) -> Date:
        return self.telling.date

    @property
    def sentence(self) -> int:
        return self.telling.sentence

    @property
    def refers_to(self) -> str | None:
        """Whom the first "he" or "she", or else the first "his" or "her", means, where it stands before any name."""
        named = {item.person.name for item in self.named}
        first_name = self.named[0].mention.start if self.named else len(self.text)
        unnamed = [r for r in self.referents if r.start < first_name and r.name not in named]
        if subject := _HE_OR_SHE.search(self.text):
            unnamed = [referent for referent in unnamed if referent.start == subject.start()]
        return unnamed[0].name if unnamed else None


def named_by_sentence(ranking: Ranking) -> dict[int, list[Named]]:
    """Who is named in each sentence that names anyone, in order of the text."""
    people = {person.id: person for person in ranking.people}
    named = defaultdict(list)
    for name_set in ranking.topic.name_sets:
        for mention in name_set.mentions if name_set.id in people else ():
            named[mention.sentence].append(Named(people[name_set.id], mention))
    return {number: sorted(named[number], key=lambda item: item.mention.start) for number in sorted(named)}


def find_candidates(
    ranking: Ranking, events: Sequence[GatheredEvent], referents: Referents | None = None
) -> list[Candidate]:
    """The tellings of the ``events``, in order of the text. ``referents`` are the known pronouns of each sentence."""
    named, sentences, referents = named_by_sentence(ranking), ranking.topic.sentences, referents or {}
    found = [
        Candidate(event, telling, sentences[at := telling.sentence].text, named.get(at, []), referents.get(at, ()))
        for event in events
        for telling in event.tellings
    ]
    return sorted(found, key=lambda candidate: (candidate.sentence, candidate.telling.start))
