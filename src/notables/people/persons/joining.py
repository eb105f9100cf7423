"""Joining name sets into Persons.

The result depends on the name sets alone, and not on their order. It can also be worked out in parts: `join_named`
for all who are connected by what they seek, and then `join_bare` for each single word.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from notables.ids import short_hash
from notables.names.parts import parse
from notables.people.persons import evidence
from notables.people.persons.human import Human
from notables.people.persons.profiles import Profile

LEAST_ODDS = 1.1
"""Two people fused into one do more harm than one split in two, so the log-odds must be this high."""
MARGIN = 1.0
"""A name set that fits two different people joins the likelier only if it leads by this much in log-odds."""
_MOST_JUDGED, _SETS_JUDGED, _NEAR_YEARS = 4, 4, 30
_FIRST, _NAME, _SHORT_NAME = "first", "name", "short name"

Judge = Callable[[Profile, Sequence[Human], Sequence[Human]], Sequence[float]]
"""Gives the log-odds that a name set is each of those whom no veto parts from it. Last come all its namesakes."""


class Member(NamedTuple):
    """The Person of a name set. ``rule`` is "first", "entity", "correction", "name" or "short name"."""

    person: str
    rule: str


def person_id(entity: str) -> str:
    """The id of the Person who is this entity."""
    return short_hash("person", entity)


def persons_of(profiles: Iterable[Profile], judge: Judge | None = None) -> dict[str, Member]:
    """The Person of each name set, by its id."""
    named, bare, called = [], defaultdict(list), defaultdict(list)
    for profile in profiles:
        if profile.is_bare:
            bare[min(profile.words)].append(profile)
        else:
            named.append(profile)
    members = join_named(named, judge)
    for profile in named:
        for word in profile.words & bare.keys():
            called[word].append((profile, members[profile.id].person))
    for word, own in bare.items():
        members |= join_bare(own, called[word], judge)
    return members


def join_named(profiles: Iterable[Profile], judge: Judge | None = None) -> dict[str, Member]:
    """The Persons of name sets that have an entity or a name of several parts."""
    filed: dict[str, dict[Human, None]] = defaultdict(dict)
    members, taken, judge = {}, set[str](), judge or evidence.odds

    def namesakes(own: Iterable[Profile]) -> list[Human]:
        return list({human: None for profile in own for key in profile.sought for human in filed[key] if human.sets})

    def place(profile: Profile, human: Human, rule: str) -> None:
        human.add(profile)
        members[profile.id] = Member(human.id, rule)
        for key in profile.bonds:
            filed[key][human] = None

    humans = []
    for profile in sorted(profiles, key=_best_known_first):
        human, rule = _choose(profile, namesakes([profile]), judge, _NAME)
        if human is None:
            own = person_id(profile.entity) if profile.entity else None
            humans.append(human := Human(own if own and own not in taken else short_hash("person of", profile.id)))
            taken.add(human.id)
        place(profile, human, rule)
    for group in _smallest_first(human for human in humans if not human.entities):
        if human := _takes_in(group, namesakes(group.sets), judge):
            for profile in group.dissolve():
                place(profile, human, _NAME if members[profile.id].rule == _FIRST else members[profile.id].rule)
    return members


def join_bare(
    profiles: Iterable[Profile], called: Iterable[tuple[Profile, str]], judge: Judge | None = None
) -> dict[str, Member]:
    """The Persons of the name sets that are one and the same word, given all others who go by it with their Persons."""
    named: dict[str, Human] = {}
    for profile, person in called:
        named.setdefault(person, Human(person)).add(profile)
    members, alone, judge = {}, list[Human](), judge or evidence.odds
    for profile in sorted(profiles, key=_best_known_first):
        human, rule = _choose(profile, [*named.values(), *alone], judge, _SHORT_NAME)
        if human is None:
            alone.append(human := Human(short_hash("person of", profile.id)))
        human.add(profile)
        members[profile.id] = Member(human.id, rule)
    for group in _smallest_first(human for human in alone if human.sets[1:]):
        if human := _takes_in(group, [*named.values(), *(other for other in alone if other.sets)], judge):
            for profile in group.dissolve():
                human.add(profile)
                members[profile.id] = Member(human.id, _SHORT_NAME)
    return members


def _choose(profile: Profile, namesakes: Sequence[Human], judge: Judge, rule: str) -> tuple[Human | None, str]:
    """Whom the name set joins, if anyone, and by which rule."""
    humans = sorted((human for human in namesakes if not human.is_parted_from(profile)), key=lambda human: human.id)
    for human in humans:
        if human.is_said_to_be(profile, exactly=True):
            return human, "correction"
    for human in humans:
        if profile.entity in human.entities:
            return human, "entity"
    possible = list(
        islice((human for human in _likely_first(profile, humans) if human.could_be(profile)), _MOST_JUDGED)
    )
    best = _clear_lead(possible, judge(profile, possible, namesakes)) if possible else None
    return best, rule if best else _FIRST


def _takes_in(group: Human, namesakes: Sequence[Human], judge: Judge) -> Human | None:
    """Whom a whole group joins, now that all name sets are placed and more is known of everyone.

    Six Napoleons who are one with each other may fit Bonaparte on average, though the first of them did not.
    """
    allowed = (
        human
        for human in _likely_first(group.sets[0], namesakes)
        if all(human.could_be(profile) and not human.is_parted_from(profile) for profile in group.sets)
    )
    if not (possible := list(islice(allowed, _MOST_JUDGED))):
        return None
    odds = [judge(profile, possible, namesakes) for profile in group.sets[:_SETS_JUDGED]]
    return _clear_lead(possible, list(map(fmean, zip(*odds, strict=True))))


def _likely_first(profile: Profile, humans: Iterable[Human]) -> list[Human]:
    """A cheap order, since a large library has a hundred Marys: the corrected, the near in time, and the much named."""

    def promise(human: Human) -> tuple[bool, bool, int, str]:
        is_far = (human.years_from(profile) or 0) > _NEAR_YEARS
        return not human.is_said_to_be(profile, exactly=False), is_far, -len(human.sets), human.id

    return sorted(humans, key=promise)


def _clear_lead(humans: Sequence[Human], odds: Sequence[float]) -> Human | None:
    (most, best), *others = sorted(zip(odds, humans, strict=True), key=lambda pair: -pair[0])
    is_clear = most > LEAST_ODDS and not any(best.is_not(rival) for own, rival in others if most - own < MARGIN)
    return best if is_clear else None


def _smallest_first(humans: Iterable[Human]) -> list[Human]:
    return sorted(humans, key=lambda human: (len(human.sets), human.id))


def _best_known_first(profile: Profile) -> tuple[bool, bool, int, int, str]:
    """Those who say most about a person come first, so that a vaguer name set has something to be compared with."""
    return (
        not profile.known,
        profile.entity is None,
        -min(parse(profile.names[0]).size, 3),
        -profile.mentions,
        profile.id,
    )
