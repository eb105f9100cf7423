"""From a ranking to its timeline."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from notables.errors import NotablesError
from notables.people.correction_kinds import Correction, name_key
from notables.records import Person, Ranking
from notables.timeline.candidates import Candidate
from notables.timeline.editing import Edits, typed_date
from notables.timeline.events import Event, Timeline, in_time
from notables.timeline.formats import DEFAULT_LENGTH
from notables.timeline.scorer import EventScorer, shipped_scorer
from notables.timeline.selection import choose
from notables.timeline.weighing import Offer, weighed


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
    work = weighed(ranking, scorer or shipped_scorer(), era)
    edits = Edits.of(own, work.finder)
    offers = work.offers | {id: Offer(candidate) for id, candidate in edits.quoted.items()}

    def is_wanted(candidate: Candidate) -> bool:
        return edits.dates.get(candidate.event.id, candidate.date).first in years and (
            not who or who.id in candidate.event.people or who.name == candidate.refers_to
        )

    def rows(chosen: Iterable[Offer]) -> list[Event]:
        return list(map(edits.applied, work.rows(list(chosen))))

    written = [
        event
        for event in map(edits.applied, edits.written.values())
        if event.year in years and (not who or any(name in event.text for name in who.variants))
    ]
    wanted = [offer for offer in offers.values() if is_wanted(offer.shown)]
    dropped = rows(offer for offer in wanted if offer.id in edits.dropped)
    dropped += [event for event in written if event.id in edits.dropped]
    events = [event for event in written if event.id not in edits.dropped]
    left = [offer for offer in wanted if offer.id not in edits.dropped]
    pinned = [at for at, offer in enumerate(left) if offer.id in edits.pinned or offer.id in edits.quoted]
    room = max(length - len(events), len(pinned))
    order = choose(topic, [offer.shown for offer in left], work.worth(left, length), length, pinned)
    chosen = rows(left[at] for at in islice(order, room + length))
    events += chosen[:room]
    return Timeline(
        ranking,
        tuple(sorted(events, key=in_time)),
        runners_up=tuple(chosen[room:]),
        dropped=tuple(sorted(dropped, key=in_time)),
        corrections=own,
        unapplied=tuple(edits.unapplied),
        why_empty=None if events else _why_empty(bool(offers), bool(dropped)),
    )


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
