"""Which of an article's people a timeline names (section 2.1). It gives labels, and changes no name set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process

from notables.people.context import Eras
from notables.people.forms import forms
from notables.people.names import cannot_be_one, parse, sound
from notables.records import NameSet, Topic

_YEARS_APART = 40
"""Two short names are one person's only if the texts put them this close in time."""
_YEARS_APART_FOR_NUMBERED = 120
_LIKENESS = 86
_MIN_LETTERS_FOR_LIKENESS = 7
_RULES = ("link", "same name", "shorter name", "spelling", "single word")
_SINGLE_WORDS = ("surname", "own name", "first name")


class Match(NamedTuple):
    """``name`` is what the timeline calls the person."""

    name: str
    rule: str


class _Person:
    """A name set as it is compared: by its fullest names, since namesakes share the bare ones."""

    def __init__(self, name_set: NameSet, eras: Eras) -> None:
        self.name_set = name_set
        full = [name for name in name_set.variants if parse(name).size > 1]
        self.bare = not full
        self.names = full or list(name_set.variants)
        self.years = {abs(year) for mention in name_set.mentions if (year := eras.at(mention.sentence))}
        self.whole = {form.id for name in self.names for form in forms(name) if form.whole}
        self.short = {form.id: form.rule for name in self.names for form in forms(name) if not form.whole}
        self.spellings = {_spelling(name) for name in self.names}

    def years_from(self, other: "_Person") -> int | None:
        return min((abs(ours - theirs) for ours in self.years for theirs in other.years), default=None)

    def contradicts(self, other: "_Person") -> bool:
        return all(cannot_be_one(parse(ours), parse(theirs)) for ours in self.names for theirs in other.names)


def align(article: Topic, timeline: Topic) -> list[Match | None]:
    """For each name set of the article, its match on the timeline.

    Either side may have the shorter name. A timeline's person who fits several goes to those with the surest rule,
    and among short names to the nearest in time, then the most named.
    """
    ours, theirs = ([_Person(s, eras) for s in t.name_sets] for t in (article, timeline) for eras in [Eras(t.sentences)])
    index: dict[str, list[int]] = defaultdict(list)
    for number, person in enumerate(ours):
        for key in _keys(person):
            index[key].append(number)
    spellings = [(spelling, n) for n, person in enumerate(ours) for spelling in sorted(person.spellings)]
    choices = [spelling for spelling, _ in spellings]
    matches: list[Match | None] = [None] * len(ours)
    for listed in theirs:
        alike = {spellings[place][1] for place in _alike(listed, choices)}
        candidates = sorted(alike.union(*(index.get(key, ()) for key in _keys(listed))))
        rules = {n: rule for n in candidates if (rule := _rule(ours[n], listed, n in alike))}
        for number in _chosen(rules, ours, listed):
            found = Match(listed.name_set.name, rules[number])
            matches[number] = min(matches[number] or found, found, key=lambda match: _RULES.index(match.rule))
    return matches


def _keys(person: _Person) -> set[str]:
    return {*person.whole, *person.short, *filter(None, [person.name_set.entity])}


def _spelling(name: str) -> str:
    """The sound of the name proper, whatever the order of its words."""
    parts = parse(name)
    return " ".join(sorted(map(sound, (*parts.stems, *parts.numbers))))


def _alike(person: _Person, choices: list[str]) -> Iterator[int]:
    for spelling in person.spellings:
        if len(spelling) >= _MIN_LETTERS_FOR_LIKENESS:
            found = process.extract(spelling, choices, scorer=fuzz.ratio, score_cutoff=_LIKENESS, limit=None)
            yield from (place for _, _, place in found)


def _rule(ours: _Person, theirs: _Person, alike: bool) -> str | None:
    if ours.name_set.entity and ours.name_set.entity == theirs.name_set.entity:
        return "link"
    apart = ours.years_from(theirs) or 0
    numbers = [{number for name in person.names for number in parse(name).numbers} for person in (ours, theirs)]
    if all(numbers) and (numbers[0].isdisjoint(numbers[1]) or apart > _YEARS_APART_FOR_NUMBERED):
        return None
    if not ours.whole.isdisjoint(theirs.whole):
        return "same name"
    shared = [long.short[form] for short, long in ((ours, theirs), (theirs, ours)) for form in short.whole & long.short.keys()]
    if ours.bare or theirs.bare:
        if apart <= _YEARS_APART and any(rule in _SINGLE_WORDS for rule in shared):
            return "single word"
    elif (shared or _share_a_long_form(ours, theirs)) and not ours.contradicts(theirs):
        return "shorter name"
    return "spelling" if alike and apart <= _YEARS_APART else None


def _share_a_long_form(ours: _Person, theirs: _Person) -> bool:
    return any(" " in form for form in ours.short.keys() & theirs.short.keys())


def _chosen(rules: dict[int, str], ours: list[_Person], listed: _Person) -> Iterable[int]:
    if sure := [number for number, rule in rules.items() if rule in ("link", "same name")]:
        return sure

    def doubt(number: int) -> tuple[int, int, int]:
        apart = ours[number].years_from(listed)
        decades = (_YEARS_APART if apart is None else apart) // 10
        return _RULES.index(rules[number]), decades, -len(ours[number].name_set.mentions)

    return sorted(rules, key=doubt)[:1]
