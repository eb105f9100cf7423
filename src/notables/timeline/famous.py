"""How closely a dated clause tells one of the famous events of its year.

A book may tell Poltava in one plain sentence and a minister's illness to the day. Only a reader who knows history can
say which matters, and `famous.tsv` stands in for that reader.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum, log, log1p
from pathlib import Path
from typing import NamedTuple

from notables.dates.events import CUES, stems_of
from notables.pipeline.chronicle import Chronicle
from notables.timeline.candidates import Candidate

BEFORE, AFTER = 5, 8
"""So many sentences around a clause may name what it tells."""
NEARBY, SAME_KIND = 0.4, 0.3
"""What a word counts for there, and what it adds that both are deaths, say, though in other words."""
OTHER_YEAR = 0.5
"""What is left of the likeness to an event of the next or the last year, since writers and calendars differ."""

_KINDS = {
    stem: kind for kind in ("death", "accession", "war", "founding", "birth") for stem in stems_of(" ".join(CUES[kind]))
}


class _Famous(NamedTuple):
    year: int
    is_best_known: bool
    stems: frozenset[str]


class _Match(NamedTuple):
    """``told`` and ``nearby`` are the shares of the event's words that are in the clause, and around it."""

    likeness: float = 0
    told: float = 0
    nearby: float = 0
    event: _Famous = _Famous(0, False, frozenset())


def evidence_of_fame(chronicle: Chronicle, candidates: Sequence[Candidate]) -> Iterator[dict[str, float]]:
    """For each candidate, how like it is to the likest famous event, and whether no other tells that better."""
    matches = [
        max(_matches(chronicle, candidate), default=_Match(), key=lambda m: m.likeness) for candidate in candidates
    ]
    fits = [m.likeness * chronicle.stands_alone(c.telling) ** 0.5 for m, c in zip(matches, candidates, strict=True)]
    best: dict[_Famous, float] = defaultdict(float)
    for match, fit in zip(matches, fits, strict=True):
        best[match.event] = max(best[match.event], fit)
    for (likeness, told, nearby, event), fit in zip(matches, fits, strict=True):
        tells_it_best = likeness * (fit == best[event])
        yield {
            "famous": likeness,
            "famous_words": told,
            "famous_in_the_work": likeness * _currency(chronicle, event),
            "famous_words_nearby": nearby,
            "tells_a_famous_one_best": tells_it_best,
            "tells_a_best_known_one_best": tells_it_best * event.is_best_known,
        }


def _currency(chronicle: Chronicle, event: _Famous) -> float:
    """How much the work uses the event's words. A life of a poet may name Trafalgar, but seldom."""
    per_thousand = (1000 * chronicle.episodes.uses[stem] / len(chronicle.stems) for stem in event.stems)
    return fsum(map(log1p, per_thousand)) / (len(event.stems) or 1)


def _matches(chronicle: Chronicle, candidate: Candidate) -> Iterator[_Match]:
    """A word counts for more, the rarer it is in the work and in the list."""
    (of_year, listed), year, own = _table(), candidate.date.first, candidate.telling.stems
    events = [event for near in (year, year - 1, year + 1) for event in of_year.get(near, ())]
    if not events or not candidate.date.exact:
        return
    topic, at, total = chronicle.topic, candidate.sentence, len(chronicle.stems) + 1
    heading = stems_of(topic.sections[topic.sentences[at].section].title)
    around = heading.union(*chronicle.stems[max(0, at - BEFORE) : at + AFTER + 1])
    for event in events:
        if not event.stems.isdisjoint(around):
            uses = {stem: chronicle.episodes.uses[stem] or total**0.6 for stem in sorted(event.stems)}
            worth = {stem: log(total / times) / log(total) + 0.3 / listed[stem] for stem, times in uses.items()}
            whole = sum(worth.values())
            told, nearby = (sum(value for stem, value in worth.items() if stem in words) for words in (own, around))
            is_of_its_kind = any(_KINDS[stem] in map(_KINDS.get, own) for stem in event.stems & _KINDS.keys())
            likeness = (told + NEARBY * nearby + SAME_KIND * is_of_its_kind) / whole**0.5
            if event.year == year:
                yield _Match(likeness, told / whole, nearby / whole, event)
            else:
                yield _Match(OTHER_YEAR * likeness, event=event)


@cache
def _table() -> tuple[dict[int, list[_Famous]], Counter[str]]:
    """The events of each year, and how many of all have each stem."""
    of_year = defaultdict(list)
    for line in Path(__file__).with_name("famous.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            year, rank, words = line.split("\t")
            of_year[int(year)].append(_Famous(int(year), rank == "2", stems_of(words)))
    return of_year, Counter(stem for events in of_year.values() for event in events for stem in event.stems)
