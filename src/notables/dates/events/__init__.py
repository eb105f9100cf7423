"""The events of a work: which sentences tell each one, when it happened, and what to call it."""

from notables.dates.events.alone import stands_alone
from notables.dates.events.gathering import GatheredEvent, gather_events
from notables.dates.events.tellings import Telling
from notables.dates.events.titles import Referent, title_of

__all__ = ["GatheredEvent", "Referent", "Telling", "gather_events", "stands_alone", "title_of"]
