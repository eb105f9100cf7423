"""From a ranking to its timeline."""

from dataclasses import dataclass

from notables.dates import Precision
from notables.errors import NotablesError
from notables.pages.places import Place, places_of
from notables.records import Ranking, Topic
from notables.timeline.candidates import Candidate, find_candidates
from notables.timeline.evidence import gather_evidence
from notables.timeline.formats import DEFAULT_LENGTH
from notables.timeline.landmarks import landmark_years
from notables.timeline.scorer import EventScorer, shipped_scorer
from notables.timeline.selection import select, time_of


@dataclass(frozen=True, slots=True)
class Event:
    """A sentence of the work, unchanged, with the people that it names.

    ``date`` is for reading and keeps the precision: "late 5th century BC". ``year`` and ``end_year`` are the first
    and last year that it covers, negative for BC. ``sentence`` indexes the topic's sentences.
    """

    year: int
    date: str
    text: str
    people: tuple[str, ...]
    score: float
    section: str
    chapter: str
    source: str
    sentence: int
    precision: Precision
    circa: bool
    month: int | None
    day: int | None
    end_year: int
    end_month: int | None
    end_day: int | None


@dataclass(frozen=True, slots=True)
class Timeline:
    """``events`` are in order of time."""

    ranking: Ranking
    events: tuple[Event, ...]

    @property
    def why_empty(self) -> str | None:
        if self.events:
            return None
        return f"No {'dates' if self.ranking.people else 'people'} were found, so the timeline is empty."


def timeline_of(ranking: Ranking, length: int = DEFAULT_LENGTH, scorer: EventScorer | None = None) -> Timeline:
    """Up to ``length`` events of a work that is already ranked."""
    if length < 1:
        raise NotablesError(f"the length of a timeline must be at least 1, not {length}")
    candidates, lives = find_candidates(ranking) if ranking.people else ([], [])
    if not candidates:
        return Timeline(ranking, ())
    scores = (scorer or shipped_scorer()).score(gather_evidence(ranking, candidates, lives))
    chosen = select(candidates, scores, landmark_years(ranking.topic, candidates), length)
    chosen.sort(key=lambda at: (time_of(candidates[at].date), at))
    places = places_of(ranking.topic)
    return Timeline(ranking, tuple(_event(ranking.topic, places, candidates[at], float(scores[at])) for at in chosen))


def _event(topic: Topic, places: list[Place], candidate: Candidate, score: float) -> Event:
    date, section = candidate.date, topic.sentences[candidate.sentence].section
    return Event(
        year=date.first,
        date=date.label,
        text=candidate.text,
        people=tuple(person.name for person in candidate.people),
        score=round(score, 4),
        section=places[section].section,
        chapter=places[section].chapter,
        source=topic.articles[topic.sections[section].article].source,
        sentence=candidate.sentence,
        precision=date.precision,
        circa=date.circa,
        month=date.month,
        day=date.day,
        end_year=date.last,
        end_month=date.last_month,
        end_day=date.last_day,
    )
