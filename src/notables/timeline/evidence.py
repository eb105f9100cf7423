"""What speaks for a dated sentence as an event: its date, its people, its words and its place."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log, log1p
from pathlib import Path

from notables.dates import Date
from notables.dates.context import in_brackets
from notables.dates.passage import OPENING
from notables.records import Ranking
from notables.timeline.candidates import Candidate, dates_something_else, dates_the_clause
from notables.timeline.landmarks import years_in_headings, years_of
from notables.words import word_lists

_CUES = word_lists(Path(__file__).with_name("cues.toml"))
_WORD = re.compile(r"[\w-]+")

Evidence = dict[str, float]


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def gather_evidence(ranking: Ranking, candidates: Sequence[Candidate], lives: Sequence[Date]) -> list[Evidence]:
    """The same features for each candidate, by name."""
    topic = ranking.topic
    told = Counter(year for c in candidates for year in years_of(date for date in c.dates if not date.life))
    most_told = max(told.values(), default=1)
    in_lives = years_of(lives)
    in_headings = years_in_headings(topic)
    in_lead = years_of(d for c in candidates if topic.sentences[c.sentence].section == 0 for d in c.dates)
    together = Counter((person.id, c.date.first) for c in candidates for person in c.people)
    seen: set[str] = set()
    rows = []
    for candidate in candidates:
        year, sentence = candidate.date.first, topic.sentences[candidate.sentence]
        words, people = words_of(candidate.text), [person.id for person in candidate.people]
        rows.append(
            {
                **_of_date(candidate),
                **_of_people(candidate),
                **{kind: not words.isdisjoint(cues) for kind, cues in _CUES.items()},
                "year_told": log1p(told[year]),
                "year_told_share": told[year] / most_told,
                "year_in_lives": year in in_lives,
                "year_in_headings": year in in_headings,
                "year_in_lead": year in in_lead,
                "person_and_year_told": log(max((together[person, year] for person in people), default=1)),
                "brings_someone_in": not seen.issuperset(people),
                "opens_paragraph": sentence.offset == 0,
                "words": log1p(len(words)),
            }
        )
        seen.update(people)
    return rows


def _of_date(candidate: Candidate) -> Evidence:
    date, text = candidate.date, candidate.text
    return {
        "exact": date.exact,
        "to_the_month": date.month is not None,
        "to_the_day": date.day is not None,
        "range": date.exact and date.first != date.last,
        "circa": date.circa,
        "carried": date.carried,
        "in_brackets": in_brackets(text, date),
        "opens_sentence": date.start <= OPENING,
        "dates_the_clause": dates_the_clause(text, date),
        "dates_something_else": dates_something_else(text, date),
        "dates": log(len(candidate.dates)),
    }


def _of_people(candidate: Candidate) -> Evidence:
    people, date = candidate.people, candidate.date
    gaps = (max(date.start - item.mention.end, item.mention.start - date.end, 0) for item in candidate.named)
    return {
        "names_someone": bool(people),
        "people": log1p(len(people)),
        "best_score": max((person.score for person in people), default=0),
        "best_rank": max((person.rank**-0.5 for person in people), default=0),
        "someone_selected": any(person.selected for person in people),
        "name_near_date": max((1 / (1 + gap / 30) for gap in gaps), default=0),
        "titled": any(item.mention.title for item in candidate.named),
        "full_name": any(" " in item.mention.name for item in candidate.named),
    }
