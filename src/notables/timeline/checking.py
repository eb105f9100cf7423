"""Checking corrections to events before a graph keeps them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from notables.dates import ERAS
from notables.dates.events import gather_events
from notables.errors import NotablesError
from notables.people.correction_kinds import Correction, Kind, one_by_one
from notables.pipeline.corrections import read_corrections
from notables.ranking.stored import read_ranking, stored_topic_name
from notables.records import Ranking
from notables.store import Store
from notables.timeline.candidates import Candidate, find_candidates
from notables.timeline.editing import Edits, EventFinder, quotation_of, typed_date


def checked(corrections: Iterable[Correction], store: Store, *, undo: bool = False) -> list[Correction]:
    """The corrections, with those about events made ready to keep or to undo. The others are left as they are.

    Each gets its topic, and a quotation by which its event is found after the text is edited. Raises `NotablesError`
    for an id that no event has, and for a date that cannot be read.
    """
    given = list(corrections)
    about_events = [
        single._replace(topic=_topic_of(single, store))
        for correction in given
        if correction.kind.is_about_an_event
        for single in one_by_one(correction)
    ]
    ready = [correction for correction in given if not correction.kind.is_about_an_event]
    for topic, own in groupby(sorted(about_events, key=lambda c: c.topic), key=lambda c: c.topic):
        ready += _checked_in(store, topic, list(own), undo)
    return ready


def _under_another_era(ranking: Ranking, id: str) -> Candidate | None:
    """Some numbers are years only where the user gives their era, so only then do their events exist."""
    found = (EventFinder(ranking, find_candidates(ranking, gather_events(ranking.topic, era))).find(id) for era in ERAS)
    return next(filter(None, found), None)


def _topic_of(correction: Correction, store: Store) -> str:
    """The topic that it names, or else the only one that has its event."""
    if not correction.topic:
        having = {c.topic for c in read_corrections(store).all if c.names == correction.names and c.topic}
        rows = store.read(
            "MATCH (t:Topic)-[:HAS_EVENT]->(e:Event) WHERE e.key = $key RETURN t.id AS id", key=correction.names[0]
        )
        if len(having := having | {row["id"] for row in rows}) == 1:
            return having.pop()
    return stored_topic_name(store, correction.topic)


def _checked_in(store: Store, topic: str, given: Sequence[Correction], undo: bool) -> list[Correction]:
    ranking = read_ranking(store, topic)
    finder = EventFinder(ranking, find_candidates(ranking, gather_events(ranking.topic)))
    kept = [c for c in read_corrections(store).all if c.topic == topic and c.kind.is_about_an_event]
    edits = Edits.of([*kept, *(c for c in given if c.kind == Kind.ADD_EVENT)], finder)
    # An event whose id has changed goes on under its old one, so that a new correction replaces an earlier one.
    kept_as = {edits.id_of(c.names[0], c.at, finder): c.names for c in kept if c.kind != Kind.ADD_EVENT}
    ready = []
    for correction in given:
        name = correction.names[0]
        if correction.kind in (Kind.ADD_EVENT, Kind.REDATE_EVENT):
            correction = correction._replace(value=typed_date(correction.value).label)
        if correction.kind == Kind.ADD_EVENT:
            if correction.at and not undo and not finder.quoted(correction):
                raise NotablesError(f"{topic!r} does not have the words {correction.at!r}")
        elif id := edits.id_of(name, correction.at, finder):
            found = finder.find(id)
            correction = correction._replace(names=kept_as.get(id, (id,)), at=quotation_of(found) if found else "")
        elif found := _under_another_era(ranking, name):
            correction = correction._replace(names=(found.event.id,), at=quotation_of(found))
        elif not undo:
            raise NotablesError(f"{topic!r} has no event with the id {name!r}; `notables timeline` shows the ids")
        ready.append(correction)
    return ready
