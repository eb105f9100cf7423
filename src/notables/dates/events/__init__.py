"""The events of a work: which sentences tell each one, when it happened, and what to call it."""

from notables.dates.events.alone import stands_alone
from notables.dates.events.gathering import GatheredEvent, gather_events
from notables.dates.events.headlines import Referent, as_headline
from notables.dates.events.tellings import Telling, event_id
from notables.dates.events.titles import headline_of, title_of
from notables.dates.events.vocabulary import stems_of

__all__ = [
    "GatheredEvent",
    "Referent",
    "Telling",
    "as_headline",
    "event_id",
    "gather_events",
    "headline_of",
    "stands_alone",
    "stems_of",
    "title_of",
]
