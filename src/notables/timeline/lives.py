"""The birth and death of the person whose life a work tells."""

import re
from collections.abc import Sequence
from heapq import nlargest

from notables.dates.events import CUES, stems_of
from notables.dates.lives import LONGEST_LIFE
from notables.names.sex import FEMALE, MALE, sex_of
from notables.pipeline.chronicle import Chronicle
from notables.records import Person, Ranking
from notables.text import fold
from notables.timeline.candidates import Candidate

HEROS_SHARE, FEWEST_MENTIONS = 0.2, 50
"""A work is a life if its title names one of its leading people, or if so many of its mentions are of one person."""
OUTSIDE = 0.25
"""At most this share of the dated sentences that name the hero lie before the birth, and as many after the death."""
CHILDHOOD = 25
"""The most years between a birth and the first dated sentence that names the hero."""

_WORD = re.compile(r"[\w’']+")
_PRONOUNS = {MALE: {"He", "His"}, FEMALE: {"She", "Her"}, "": {"He", "His", "She", "Her"}}
_KIN = re.compile(r"(?i)\b(?:\w*son|\w*daughter|\w*father|\w*mother|brother|sister|wife|husband|child|uncle|aunt)s?\b")


def hero_of(ranking: Ranking) -> Person | None:
    """The person whose life the work tells, if it is a life."""
    leading, title = (
        nlargest(3, ranking.people, key=lambda person: person.mentions),
        stems_of(fold(ranking.topic.concept)),
    )
    in_title = [len(title & stems_of(fold(person.name.split(" of ")[0]))) for person in leading]
    if any(in_title):
        return leading[in_title.index(max(in_title))]
    mentions = sum(person.mentions for person in ranking.people)
    return next((person for person in leading if person.mentions >= max(HEROS_SHARE * mentions, FEWEST_MENTIONS)), None)


def birth_and_death(ranking: Ranking, chronicle: Chronicle, shown: Sequence[Candidate]) -> list[Candidate]:
    """Those of the ``shown`` events that are the hero's birth and death, if the work is a life and tells them."""
    if opening := [candidate for candidate in shown if any(each.date.life for each in candidate.event.tellings)]:
        return opening
    hero = hero_of(ranking)
    years = sorted(c.date.first for c in shown if hero and (hero.id in c.telling.people or c.refers_to == hero.name))
    if not hero or not years:
        return []
    early, late = years[int(OUTSIDE * len(years))], years[-1 - int(OUTSIDE * len(years))]
    spans = {"birth": range(early - LONGEST_LIFE, early + 1), "death": range(late, late + LONGEST_LIFE)}
    stems = {kind: stems_of(" ".join(CUES[kind])) for kind in spans}
    possible = [
        (kind, candidate)
        for kind, span in spans.items()
        for candidate in shown
        if candidate.date.exact
        and candidate.date.first in span
        and stems[kind] & (candidate.telling.stems | stems_of(chronicle.subject(candidate.telling)))
    ]
    titles = chronicle.titles([candidate.telling for _, candidate in possible])
    best: dict[str, tuple[float, Candidate]] = {}
    for (kind, candidate), title in zip(possible, titles, strict=True):
        date, is_first = candidate.date, kind == "birth" and 0 <= years[0] - candidate.date.first <= CHILDHOOD
        sureness = _is_of_the_hero(candidate, _who(title.text, CUES[kind]), hero, is_first)
        fit = sureness + 1.5 * bool(date.day) + 0.5 * bool(date.month) - 2 * title.head.startswith("bapti")
        if sureness and fit > best.get(kind, (0,))[0]:
            best[kind] = fit, candidate
    return [candidate for _, candidate in best.values()]


def _who(title: str, cues: frozenset[str]) -> list[str] | None:
    """The words of a title that say who was born or died. None if it says neither."""
    words = _WORD.findall(title)
    at = next((at for at, word in enumerate(words) if word.lower() in cues), None)
    if at is None:
        return None
    word, after = words[at].lower(), words[at + 1 : at + 5]
    if word in ("birth", "death") and after[:1] == ["of"]:
        return after[1:]
    has_a_victim = word.endswith("ed") and bool(after) and after[0].istitle()
    return after if has_a_victim else [word for word in words[:at] if word != "was"]


def _is_of_the_hero(candidate: Candidate, who: Sequence[str] | None, hero: Person, is_first: bool) -> float:
    """2 if the title names the hero, 1 if it is likely enough, and else 0.

    ``is_first`` says that it is a birth shortly before all that is told of the hero.
    """
    if who is None or candidate.refers_to not in (None, hero.name):
        return 0
    is_in_clause, is_of_a_day = hero.id in candidate.telling.people, bool(candidate.date.day)
    if is_first and (is_in_clause or (is_of_a_day and not candidate.named)):
        return not any(word.endswith(("'s", "’s")) for word in who)  # It is not that of "Oda's brother".
    names = {word for name in hero.variants for word in _WORD.findall(name.lower())}
    others = {item.person.id for item in candidate.named if item.mention.name in " ".join(who)} - {hero.id}
    if others or _KIN.search(" ".join(who)):
        return 0
    if any(re.sub("['’]s$", "", word.lower()) in names for word in who):
        return 2 * (is_in_clause or is_of_a_day)
    return is_of_a_day and set(who) <= _PRONOUNS[sex_of(hero.name)] and not candidate.telling.people
