"""Joining name sets into Persons.

The result depends on the name sets alone, and not on their order. It can also be worked out in parts: `join_named`
for all who are connected by their bonds, and then `join_bare` for each single word.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from notables.ids import short_hash
from notables.names.parts import parse
from notables.people.persons.evidence import Human, odds, shipped_weights
from notables.people.persons.profiles import Profile

LEAST_ODDS = 1.0
"""Two people fused into one do more harm than one split in two, so among namesakes the log-odds must be this high."""
MARGIN = 1.0
"""A name set that fits two different people joins the likelier only if it leads by this much in log-odds."""
_SHORT_NAME = "short name"

Judge = Callable[[Profile, Human], float]
"""Gives the log-odds that a name set is someone whom no veto parts from it."""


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
    members, taken = {}, set[str]()
    for profile in sorted(profiles, key=_best_known_first):
        bonds = profile.bonds
        humans = list({human: None for key in bonds for human in filed[key]})
        human, rule = _choose(profile, humans, judge or _shipped_judge, "name")
        if human is None:
            own = person_id(profile.entity) if profile.entity else None
            human = Human(own if own and own not in taken else short_hash("person of", profile.id))
            taken.add(human.id)
        human.add(profile)
        members[profile.id] = Member(human.id, rule)
        for key in bonds:
            filed[key][human] = None
    return members


def join_bare(
    profiles: Iterable[Profile], called: Iterable[tuple[Profile, str]], judge: Judge | None = None
) -> dict[str, Member]:
    """The Persons of the name sets that are one and the same word, given all others who go by it with their Persons."""
    humans: dict[str, Human] = {}
    for profile, person in called:
        humans.setdefault(person, Human(person)).add(profile)
    named, judge = list(humans.values()), judge or _shipped_judge
    members = {}
    alone: dict[Human, list[Profile]] = defaultdict(list)
    for profile in sorted(profiles, key=_best_known_first):
        human, rule = _choose(profile, named, judge, _SHORT_NAME)
        if human is None:
            human, rule = _choose(profile, list(alone), judge, _SHORT_NAME)
            human = human or Human(short_hash("person of", profile.id))
            alone[human].append(profile)
        human.add(profile)
        members[profile.id] = Member(human.id, rule)
    # Six Napoleons who are one with each other have between them the years and company to be Bonaparte.
    for group, own in alone.items():
        free = [human for human in named if human.topics.isdisjoint(group.topics)]
        together = own[0]._replace(years=tuple(group.years), company=tuple(group.company), marks=tuple(group.marks))
        if human := _choose(together, free, judge, _SHORT_NAME)[0]:
            for profile in own:
                human.add(profile)
                members[profile.id] = Member(human.id, _SHORT_NAME)
    return members


def _choose(profile: Profile, humans: Sequence[Human], judge: Judge, rule: str) -> tuple[Human | None, str]:
    humans = sorted((human for human in humans if not human.is_parted_from(profile)), key=lambda human: human.id)
    for human in humans:
        if human.is_said_to_be(profile, exactly=True):
            return human, "correction"
    for human in humans:
        if profile.entity in human.entities:
            return human, "entity"
    scored = [(judge(profile, human), human) for human in humans if human.could_be(profile)]
    scored.sort(key=lambda pair: -pair[0])
    if scored and (best := scored[0])[0] > (LEAST_ODDS if len(humans) > 1 else 0):
        rivals = (human for other, human in scored[1:] if best[0] - other < MARGIN)
        if not any(map(best[1].is_not, rivals)):
            return best[1], rule
    return None, "first"


def _best_known_first(profile: Profile) -> tuple[bool, bool, int, int, str]:
    """Those who say most about a person come first, so that a vaguer name set has something to be compared with."""
    return (
        not profile.known,
        profile.entity is None,
        -min(parse(profile.names[0]).size, 3),
        -profile.mentions,
        profile.id,
    )


def _shipped_judge(profile: Profile, human: Human) -> float:
    return odds(profile, human, shipped_weights())
