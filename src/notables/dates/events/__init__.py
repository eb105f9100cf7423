"""The events of a work: which sentences tell each one, when it happened, and what to call it."""

from notables.dates.events.alone import stands_alone
from notables.dates.events.episodes import Episodes
from notables.dates.events.gathering import GatheredEvent, gather_events
from notables.dates.events.headlines import Referent, as_headline
from notables.dates.events.tellings import Telling, event_id
from notables.dates.events.titles import DatedClause, Parsed, Title, parse_for_later, remember_parsed, titles_of
from notables.dates.events.vocabulary import CUES, stems_of

__all__ = [
    "CUES",
    "DatedClause",
    "Episodes",
    "GatheredEvent",
    "Parsed",
    "Referent",
    "Telling",
    "Title",
    "as_headline",
    "event_id",
    "gather_events",
    "parse_for_later",
    "remember_parsed",
    "stands_alone",
    "stems_of",
    "titles_of",
]
