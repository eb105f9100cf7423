"""Which of an article's people a timeline names (section 2.1). It gives labels, and changes no name set."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind
from rapidfuzz import fuzz, process

from notables.dates import WorkDates, dates_of
from notables.names.aliases import well_known_forms
from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.rules import FormRule
from notables.names.spelling import sound
from notables.names.titles import is_title
from notables.records import Mention, NameSet, Topic
from notables.text import fold

_YEARS_APART = 40
"""Two short names are one person's only if the texts put them this close in time."""
_YEARS_APART_FOR_NUMBERED = 120
_LIKENESS = 86
_MIN_LETTERS_FOR_LIKENESS = 7
_RULES = ("link", "same name", "well-known name", "shorter name", "spelling", "single word")
_YEARS_APART_BY_WORD = {"surname": 150, "rare name": 300, "own name": 80, "without number": 40, "first name": 40}
_GOES_ON = re.compile(r"[\w-]| [A-Z]| (?:dynasty|clan|family|period|era)")
_NOT_BEFORE_A_PERSON = {"the", "in", "at", "of", "to", "from", "near"}


class Match(NamedTuple):
    """``name`` is what the timeline calls the person."""

    name: str
    rule: str


class _Person:
    """A name set as it is compared: by its fullest names, since namesakes share the bare ones."""

    def __init__(self, name_set: NameSet, dates: WorkDates) -> None:
        self.name_set = name_set
        full = [name for name in name_set.variants if parse(name).size > 1]
        self.bare = not full
        self.short = {form.id: form.rule for name in full for form in forms(name) if not form.whole}
        self.names = full + [name for name in name_set.variants if name not in full and fold(name) not in self.short]
        self.short = {form.id: form.rule for name in self.names for form in well_known_forms(name)} | self.short
        self.years = {abs(year) for mention in name_set.mentions if (year := dates.near(mention.sentence))}
        self.whole = {form.id for name in self.names for form in forms(name) if form.whole}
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
    ours = _people(article.name_sets, article)
    theirs = _people([*timeline.name_sets, *overlooked(article, timeline)], timeline)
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


def overlooked(article: Topic, timeline: Topic) -> list[NameSet]:
    """The article's names that stand in the timeline where the finder, with a terse entry to go by, saw no person."""
    names = sorted({name for name_set in article.name_sets for name in name_set.variants if name})
    search = AhoCorasick(names, matchkind=MatchKind.LeftmostLongest)
    taken = defaultdict(list)
    for name_set in timeline.name_sets:
        for mention in name_set.mentions:
            taken[mention.sentence].append(mention)
    found = defaultdict(list)
    for number, (text, *_) in enumerate(timeline.sentences):
        for which, start, end in search.find_matches_as_indexes(text):
            free = not any(mention.start <= start and end <= mention.end for mention in taken[number])
            if free and _stands_alone(names[which], text[max(0, start - 30) : start], text[end : end + 12]):
                found[names[which]].append(Mention(number, start, end, names[which]))
    return [NameSet(name, name, (name,), tuple(mentions)) for name, mentions in found.items()]


def _stands_alone(name: str, before: str, after: str) -> bool:
    """Not part of a longer name; and a single word must not read as a place or a dynasty."""
    if before[-1:].isalpha() or _GOES_ON.match(after):
        return False
    previous = before.split()[-1] if before.strip() else ""
    return " " in name or is_title(previous.lower()) or not (previous.istitle() or previous in _NOT_BEFORE_A_PERSON)


def _people(name_sets: Iterable[NameSet], topic: Topic) -> list[_Person]:
    dates = dates_of(topic)
    return [_Person(name_set, dates) for name_set in name_sets]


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
    shared = [
        long.short[form] for short, long in ((ours, theirs), (theirs, ours)) for form in short.whole & long.short.keys()
    ]
    if FormRule.WELL_KNOWN in shared and apart <= _YEARS_APART_FOR_NUMBERED:
        return "well-known name"
    if ours.bare or theirs.bare:
        if any(apart <= _YEARS_APART_BY_WORD.get(rule, -1) for rule in shared):
            return "single word"
    elif (shared or _share_a_long_form(ours, theirs)) and not ours.contradicts(theirs):
        return "shorter name"
    return "spelling" if alike and apart <= _YEARS_APART else None


def _share_a_long_form(ours: _Person, theirs: _Person) -> bool:
    vague = ("first words", FormRule.WELL_KNOWN)
    return any(" " in form and ours.short[form] not in vague for form in ours.short.keys() & theirs.short.keys())


def _chosen(rules: dict[int, str], ours: list[_Person], listed: _Person) -> Iterable[int]:
    if sure := [number for number, rule in rules.items() if rule in ("link", "same name")]:
        return sure

    def doubt(number: int) -> tuple[int, int, int]:
        apart = ours[number].years_from(listed)
        decades = (_YEARS_APART if apart is None else apart) // 10
        return _RULES.index(rules[number]), decades, -len(ours[number].name_set.mentions)

    return sorted(rules, key=doubt)[:1]
