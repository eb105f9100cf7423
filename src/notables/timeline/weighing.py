"""What each event of a work is worth to a timeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.pages.places import places_of
from notables.pipeline.chronicle import Chronicle
from notables.records import Ranking
from notables.timeline.candidates import Candidate, find_candidates
from notables.timeline.editing import EventFinder
from notables.timeline.events import Event
from notables.timeline.evidence import Evidence, gather_evidence, stress, with_title
from notables.timeline.formats import DEFAULT_LENGTH
from notables.timeline.lives import birth_and_death
from notables.timeline.rows import event_of
from notables.timeline.scorer import EventScorer, shipped_judge

JUDGED = 2
"""Titles are slow, so only so many events are judged by their titles for each place on the timeline."""
UNJUDGED = 0.3
"""What is taken to be left of the others' worth, besides how well their sentences stand alone."""
JUDGES_SAY = 0.75
"""The power to which that share is raised, since a great event that is told badly still belongs on a timeline."""
STRESSED, FAMOUS, OBLIQUE = 2.5, 0.8, 0.7
"""A day on which the work lays so much stress, or a clause so like a famous event, keeps so much of its worth, however
obliquely it is told."""
UNCLEAR_TITLE = 0.7
"""What is left if the title lacks its subject, has an unexplained pronoun, or is only a quotation."""
SAME_TITLE = 0.2
"""What is left for an event that has the title of a better one, and its year or its sentence."""
OF_A_LIFE = 4.0
"""The worth of the hero's birth and death, which is more than any other event can have."""


class Offer(NamedTuple):
    """An event with the telling to show, and its score. One that a user added has no ``evidence``."""

    shown: Candidate
    score: float = 1.0
    evidence: Evidence | None = None

    @property
    def id(self) -> str:
        return self.shown.event.id


class WeighedWork:
    """All that depends on no correction, span or person. ``offers`` go by the ids of their events."""

    def __init__(self, ranking: Ranking, scorer: EventScorer, era: str | None) -> None:
        self._chronicle = chronicle = Chronicle(ranking.topic, era)
        self._places, self._judge = places_of(ranking.topic), shipped_judge()
        candidates = find_candidates(ranking, chronicle.events, chronicle.referents)
        evidence = gather_evidence(ranking, chronicle, candidates)
        scores = 1 - (1 - scorer.score(evidence)) ** np.array(list(map(stress, evidence)))
        best: dict[str, float] = {}
        for candidate, score in zip(candidates, scores.tolist(), strict=True):
            best[candidate.event.id] = max(score, best.get(candidate.event.id, 0))
        shown = {event.id: chronicle.shown(event) for event in chronicle.events}
        self.offers = {
            candidate.event.id: Offer(candidate, best[candidate.event.id], row)
            for candidate, row in zip(candidates, evidence, strict=True)
            if candidate.telling is shown[candidate.event.id]
        }
        self.finder = EventFinder(ranking, candidates)
        of_a_life = birth_and_death(ranking, chronicle, [offer.shown for offer in self.offers.values()])
        self._of_a_life = {candidate.event.id for candidate in of_a_life}

    def worth(self, offers: Sequence[Offer], length: int) -> NDArray[np.float64]:
        """Each one's score, times how well it is told, for a timeline of ``length`` events."""
        evidence = {at: offer.evidence for at, offer in enumerate(offers) if offer.evidence}
        told = np.ones(len(offers))
        told[list(evidence)] = [row["stands_alone"] ** 0.5 for row in evidence.values()]
        is_of_a_life = [offer.id in self._of_a_life for offer in offers]
        worth = np.where(is_of_a_life, OF_A_LIFE, np.array([offer.score for offer in offers]) * told)
        judged = nlargest(JUDGED * max(length, DEFAULT_LENGTH), evidence, key=worth.__getitem__)
        titles = self._chronicle.titles([offers[at].shown.telling for at in judged])
        factors = UNJUDGED * told
        factors[judged] = self._judge.score(
            [with_title(evidence[at], own) for at, own in zip(judged, titles, strict=True)]
        )
        factors **= JUDGES_SAY
        said: set[tuple[str, str, int]] = set()
        for at, title in zip(judged, titles, strict=True):
            shown = offers[at].shown
            is_stressed = shown.date.day and stress(evidence[at]) >= STRESSED
            if (
                is_stressed
                or self._chronicle.subject(shown.telling)
                or evidence[at]["tells_a_famous_one_best"] > FAMOUS
            ):
                factors[at] = max(factors[at], OBLIQUE / told[at])
            factors[at] *= UNCLEAR_TITLE if title.leans or not title.sureness else 1
            own = {(title.text, "year", shown.date.first), (title.text, "sentence", shown.sentence)}
            factors[at] *= SAME_TITLE if own & said else 1
            said |= own
        return np.where(is_of_a_life, OF_A_LIFE, worth * factors)

    def rows(self, offers: Sequence[Offer]) -> list[Event]:
        topic, titles = self._chronicle.topic, self._chronicle.titles([offer.shown.telling for offer in offers])
        return [
            event_of(offer.shown, offer.score, title.text, topic, self._places)
            for offer, title in zip(offers, titles, strict=True)
        ]


def weighed(ranking: Ranking, scorer: EventScorer, era: str | None) -> WeighedWork:
    """The last two are remembered, so that each further edit is quick."""
    return _weighed(_Work(ranking, scorer, era))


@dataclass(frozen=True, eq=False)
class _Work:
    """A ranking is compared by identity, since hashing a book is slow."""

    ranking: Ranking
    scorer: EventScorer
    era: str | None

    def __hash__(self) -> int:
        return hash((id(self.ranking), id(self.scorer), self.era))

    def __eq__(self, other: object) -> bool:
        is_same = isinstance(other, _Work) and other.ranking is self.ranking and other.scorer is self.scorer
        return is_same and hash(other) == hash(self)


@lru_cache(maxsize=2)
def _weighed(work: _Work) -> WeighedWork:
    return WeighedWork(work.ranking, work.scorer, work.era)
