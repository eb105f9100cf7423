"""From a ranking to its timeline."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

import numpy as np

from notables.dates import WorkDates, dates_of
from notables.dates.events import headline_of
from notables.errors import NotablesError
from notables.pages.places import Place, places_of
from notables.people.correction_kinds import Correction, name_key
from notables.records import Person, Ranking
from notables.timeline.candidates import Candidate, find_candidates
from notables.timeline.editing import Edits, EventFinder, typed_date
from notables.timeline.events import Event, Timeline, in_time
from notables.timeline.evidence import gather_evidence, stress
from notables.timeline.formats import DEFAULT_LENGTH
from notables.timeline.rows import event_of
from notables.timeline.scorer import EventScorer, shipped_scorer
from notables.timeline.selection import choose

CLARITY = 0.6
"""An event's worth is its score, times how well its sentence stands alone raised to this power."""
TITLED = 0.7
"""A sentence stands alone at least so well under the subject of its story, such as "Naseby"."""
UNTITLED = 0.8
"""What is left of an event's worth if its clause gives no headline, which shows that the sentence is hard to follow."""


class _Offer(NamedTuple):
    """An event with the telling to show, its score, its worth to a timeline, and the subject of its story."""

    shown: Candidate
    score: float = 1.0
    worth: float = 1.0
    subject: str = ""

    @property
    def id(self) -> str:
        return self.shown.event.id


def timeline_of(
    ranking: Ranking,
    length: int = DEFAULT_LENGTH,
    scorer: EventScorer | None = None,
    *,
    first_year: int | str | None = None,
    last_year: int | str | None = None,
    person: str | None = None,
    era: str | None = None,
    corrections: Iterable[Correction] = (),
) -> Timeline:
    """The ``length`` events that matter most in a work that is already ranked, and as many runners-up.

    ``first_year`` and ``last_year``, as in -44 or "44 BC", keep to a span of years, and ``person`` to the events of
    one person, by any of their names. ``era`` is that of years written without one: "AD", "BC", "AH", "AUC" or "SH".
    Of the ``corrections``, those about this work's events are applied; a pinned or added event is never left out for
    want of room. Raises `NotablesError` for an unknown person or era, or an impossible length or span.
    """
    if length < 1:
        raise NotablesError(f"the length of a timeline must be at least 1, not {length}")
    topic, years = ranking.topic, _span(first_year, last_year)
    who = _person(ranking, person) if person else None
    own = tuple(c for c in corrections if c.kind.is_about_an_event and c.topic in ("", topic.id, topic.name))
    finder, scored, dates, places = _weigh(_Work(ranking, scorer or shipped_scorer(), era))
    edits = Edits.of(own, finder)
    offers = scored | {id: _Offer(candidate) for id, candidate in edits.quoted.items()}

    def is_wanted(candidate: Candidate) -> bool:
        return edits.dates.get(candidate.event.id, candidate.date).first in years and (
            not who or who.id in candidate.event.people or who.name == candidate.refers_to
        )

    def row(offer: _Offer) -> Event:
        return edits.applied(event_of(offer.shown, offer.score, offer.subject, topic, dates, places))

    written = [
        event
        for event in map(edits.applied, edits.written.values())
        if event.year in years and (not who or any(name in event.text for name in who.variants))
    ]
    wanted = [offer for offer in offers.values() if is_wanted(offer.shown)]
    dropped = [row(offer) for offer in wanted if offer.id in edits.dropped]
    dropped += [event for event in written if event.id in edits.dropped]
    events = [event for event in written if event.id not in edits.dropped]
    left = [offer for offer in wanted if offer.id not in edits.dropped]
    pinned = [at for at, offer in enumerate(left) if offer.id in edits.pinned or offer.id in edits.quoted]
    order = choose(topic, [offer.shown for offer in left], np.array([offer.worth for offer in left]), length, pinned)
    events += [row(left[at]) for at in islice(order, max(length - len(events), len(pinned)))]
    return Timeline(
        ranking,
        tuple(sorted(events, key=in_time)),
        runners_up=tuple(row(left[at]) for at in islice(order, length)),
        dropped=tuple(sorted(dropped, key=in_time)),
        corrections=own,
        unapplied=tuple(edits.unapplied),
        why_empty=None if events else _why_empty(bool(offers), bool(dropped)),
    )


@dataclass(frozen=True, eq=False)
class _Work:
    """What `_weigh` remembers its result by. A ranking is compared by identity, since hashing a book is slow."""

    ranking: Ranking
    scorer: EventScorer
    era: str | None

    def __hash__(self) -> int:
        return hash((id(self.ranking), id(self.scorer), self.era))

    def __eq__(self, other: object) -> bool:
        is_same = isinstance(other, _Work) and other.ranking is self.ranking and other.scorer is self.scorer
        return is_same and hash(other) == hash(self)


@lru_cache(maxsize=2)
def _weigh(work: _Work) -> tuple[EventFinder, dict[str, _Offer], WorkDates, list[Place]]:
    """All that depends on no correction, span or person. It is kept, so that each further edit is quick."""
    ranking = work.ranking
    candidates, dates = find_candidates(ranking, work.era), dates_of(ranking.topic, work.era)
    evidence, subjects = gather_evidence(ranking, candidates, dates)
    scores = 1 - (1 - work.scorer.score(evidence)) ** np.array(list(map(stress, evidence)))
    clarity = [max(row["stands_alone"], TITLED * bool(own)) for row, own in zip(evidence, subjects, strict=True)]
    offers = _offers(candidates, scores.tolist(), clarity, subjects)
    for offer in nlargest(3 * DEFAULT_LENGTH, offers.values(), key=lambda offer: offer.worth):  # Headlines are slow.
        shown = offer.shown
        if not (offer.subject or headline_of(shown.text, shown.telling, dates.dates[shown.sentence], shown.referents)):
            offers[offer.id] = offer._replace(worth=offer.worth * UNTITLED)
    return EventFinder(ranking, candidates), offers, dates, places_of(ranking.topic)


def _offers(
    candidates: Sequence[Candidate], scores: Sequence[float], clarity: Sequence[float], subjects: Sequence[str]
) -> dict[str, _Offer]:
    tellings: dict[str, list[int]] = {}
    for at, candidate in enumerate(candidates):
        tellings.setdefault(candidate.event.id, []).append(at)
    offers = {}
    for id, own in tellings.items():
        shown = max(own, key=lambda at: scores[at] * clarity[at])
        score = max(scores[at] for at in own)
        offers[id] = _Offer(candidates[shown], score, score * clarity[shown] ** CLARITY, subjects[shown])
    return offers


def _span(first_year: int | str | None, last_year: int | str | None) -> range:
    """The years in which an event may start."""
    first = -sys.maxsize if first_year is None else typed_date(str(first_year)).first
    last = sys.maxsize if last_year is None else typed_date(str(last_year)).last
    if first > last:
        raise NotablesError(f"the span of years ends ({last_year}) before it starts ({first_year})")
    return range(first, last + 1)


def _person(ranking: Ranking, name: str) -> Person:
    """Of several who go by a name, it is the one who is shown under it, or else the best ranked."""
    key = name_key(name)
    bearers = [person for person in ranking.people if key in map(name_key, (person.name, *person.variants))]
    if bearers:
        return min(bearers, key=lambda person: name_key(person.name) != key)
    near = get_close_matches(name, [person.name for person in ranking.people], 1)
    hint = "".join(f"; did you mean {other!r}?" for other in near)
    raise NotablesError(f"nobody in {ranking.topic.name!r} has the name {name!r}{hint}")


def _why_empty(has_events: bool, has_dropped: bool) -> str:
    if has_dropped:
        return "Every event was dropped, so the timeline is empty."
    if has_events:
        return "No event is of those years or that person, so the timeline is empty."
    return "No dates were found, so the timeline is empty."
