"""Pairs of a topic's name sets that may be one person, for a user to review."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from notables.dates import dates_of
from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.rules import GIVEN_NAMES, SHORTENINGS
from notables.names.sex import sex_of
from notables.records import NameSet, Topic

MOST_NAMESAKES = 30
"""Only so many bearers of one name are compared, the most mentioned, to keep the time linear."""
_GENERATION = 30
_LEAST_LIKELIHOOD = 0.1


class Duplicate(NamedTuple):
    """Two name sets by id, the more mentioned first. ``likelihood``, from 0 to 1, is a guide to order and no more."""

    first: str
    second: str
    likelihood: float
    reason: str


def likely_duplicates(topic: Topic) -> list[Duplicate]:
    """The pairs of name sets whose names fit each other but were not joined, the likeliest first.

    People with different entities or sexes are never a pair. Being named in one sentence, or in years far apart, makes
    a pair less likely.
    """
    people = sorted(topic.name_sets, key=lambda person: -len(person.mentions))
    bearers: dict[str, list[int]] = defaultdict(list)
    for number, person in enumerate(people):
        for form in {form.id for name in _fullest(person) for form in forms(name)}:
            bearers[form].append(number)
    dates = dates_of(topic)
    sentences = [{mention.sentence for mention in person.mentions} for person in people]
    years = [set(filter(None, map(dates.near, own))) for own in sentences]
    found = []
    for a, b in sorted({pair for own in bearers.values() for pair in combinations(own[:MOST_NAMESAKES], 2)}):
        likelihood, reason = max(_reasons(people[a], people[b]), default=(0, ""))
        if likelihood and not _differ(people[a], people[b]):
            gap = min((abs(ours - theirs) for ours, theirs in product(years[a], years[b])), default=_GENERATION / 2)
            likelihood *= (1 if sentences[a].isdisjoint(sentences[b]) else 0.3) / (1 + (gap / _GENERATION) ** 2)
            if likelihood >= _LEAST_LIKELIHOOD:
                found.append(Duplicate(people[a].id, people[b].id, round(likelihood, 2), reason))
    return sorted(found, key=lambda pair: -pair.likelihood)


def _fullest(person: NameSet) -> list[str]:
    return [name for name in person.variants if parse(name).size > 1] or list(person.variants)


def _reasons(first: NameSet, second: NameSet) -> Iterator[tuple[float, str]]:
    for ours, theirs in product(_fullest(first), _fullest(second)):
        short, long = sorted((ours, theirs), key=lambda name: parse(name).size)
        whole = {form.id for form in forms(short) if form.whole}
        for form in (form for form in forms(long) if form.id in whole):
            if form.whole:
                yield 0.7, f'Both are called "{short}".'
            else:
                given = SHORTENINGS[form.rule].likeness in GIVEN_NAMES
                yield 0.8 if " " in form.id else 0.3 if given else 0.6, f'"{short}" may be short for "{long}".'
        a, b = parse(ours), parse(theirs)
        if a.stems[:1] == b.stems[:1] != () and min(len(a.stems), len(b.stems)) == 1 < min(a.size, b.size):
            surnamed = max(len(a.stems), len(b.stems)) > 1  # Few people with a surname are also a king.
            yield 0.15 if surnamed else 0.4, f'"{ours}" and "{theirs}" may be two styles of one name.'


def _differ(first: NameSet, second: NameSet) -> bool:
    if first.entity and second.entity and first.entity != second.entity:
        return True
    if {_sex(first), _sex(second)} == {"female", "male"}:
        return True
    return any(cannot_be_one(parse(ours), parse(theirs)) for ours, theirs in product(_fullest(first), _fullest(second)))


def _sex(person: NameSet) -> str:
    sexes = Counter(filter(None, (sex_of(mention.name, mention.title) for mention in person.mentions)))
    return max(sexes, key=sexes.__getitem__, default="")
