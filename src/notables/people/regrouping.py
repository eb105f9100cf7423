"""What corrections do to a topic's people once its names are grouped."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from notables.ids import short_hash
from notables.names.rules import MergeRule
from notables.people.correction_kinds import IN_PLACE, Correction, Kind, name_and_place, name_key
from notables.people.groups import Group, Grouping
from notables.people.persons import Mark
from notables.people.quotations import Quotations
from notables.people.shown_names import name_to_show
from notables.records import Choice, Mention, NameSet, Topic
from notables.text import fold

_BY_CORRECTION = Choice(MergeRule.CORRECTION.value)


class Regrouped(NamedTuple):
    """A topic's people as corrected. The rest is by name set's id.

    ``identified`` are those whose entity the user gave, and ``refused`` has the entities that each is said not to be.
    """

    grouping: Grouping
    name_sets: tuple[NameSet, ...]
    identified: set[str]
    refused: dict[str, set[str]]
    marks: dict[str, list[Mark]]


def regroup(grouping: Grouping, topic: Topic, corrections: Sequence[Correction]) -> Regrouped:
    """Apply the corrections that need to know who is who. One whose name or place is not in the topic does nothing."""
    if not (corrections := [c for c in corrections if not c.kind.is_about_an_event]):
        return Regrouped(grouping, tuple(group.name_set() for group in grouping.groups), set(), {}, {})
    people = _People(grouping.groups, topic, corrections)
    pairs = [c for c in corrections if c.kind in (Kind.SAME, Kind.DIFFERENT)]
    for correction in pairs:
        if correction.kind == Kind.DIFFERENT:
            people.part(correction.names)
    people.move([c for c in corrections if c.kind == Kind.MEANS])
    for correction in pairs:
        if correction.kind == Kind.SAME:
            people.join(filter(None, map(people.find, correction.names)))

    entities = {id: values[-1] for id, values in people.values(Kind.ENTITY).items()}
    for entity in dict.fromkeys(entities.values()):
        people.join(id for id, group in list(people.groups.items()) if entities.get(id, group.entity) == entity)
    entities = {id: values[-1] for id, values in people.values(Kind.ENTITY).items()}
    shown = people.values(Kind.SHOW)
    refused = {id: set(values) for id, values in people.values(Kind.NOT_ENTITY).items()}
    marks = defaultdict(list)
    for correction in pairs:
        for position, name in enumerate(correction.names):
            if id := people.find(name):
                exact = all(IN_PLACE in each for each in correction.names)
                marks[id].append(Mark(correction.id, correction.kind == Kind.SAME, position, exact))

    groups, sets = people.in_order(), []
    for group in groups:
        person = group.name_set()
        if own := people.made.get(group.id):
            person = replace(person, name=own, variants=tuple(dict.fromkeys((own, *person.variants))))
        linked = None if person.entity in refused.get(person.id, ()) else person.entity
        name = shown.get(person.id, [person.name])[-1]
        sets.append(replace(person, name=name, entity=entities.get(person.id, linked)))
    return Regrouped(Grouping(groups, grouping.edges), tuple(sets), set(entities), refused, marks)


def reference_to(person: NameSet, topic: Topic, quotations: Quotations | None = None) -> str:
    """How a correction can name this person of the topic and no other: by a name alone, or by a name in its place."""
    if person.id == _id_of_new(topic, person.own_name):
        return person.own_name
    # The own name may be composed, as "Mrs. Tarleton" is, and then only a written one finds the person.
    own = max(person.mentions, key=lambda mention: (mention.name == person.own_name, len(mention.name)))
    key, others = name_key(own.name), (other for other in topic.name_sets if other.id != person.id)
    if not any(name_key(name) == key for other in others for name in other.variants):
        return own.name
    return f"{own.name}{IN_PLACE}{(quotations or Quotations(topic)).quote(own)}"


def _id_of_new(topic: Topic, name: str) -> str:
    """The id of a person whom a correction brings in under this name."""
    return short_hash("set", topic.id, name_key(name))


class _People:
    """A topic's groups while they are being corrected."""

    def __init__(self, groups: Iterable[Group], topic: Topic, corrections: Sequence[Correction]) -> None:
        self.groups = {
            group.id: group._replace(names=list(group.names), mentions=dict(group.mentions)) for group in groups
        }
        self.made: dict[str, str] = {}
        """The name of each person whom a correction brought in, by id."""
        self._topic, self._corrections, self._quotations = topic, corrections, Quotations(topic)
        self._owner = {mention: group.id for group in self.groups.values() for mention in group.mentions}
        self._called = defaultdict(list)
        """By their own name, which may be composed and then is that of no mention: "Mrs. Tarleton"."""
        for group in self.groups.values():
            self._called[fold(name_to_show(sorted(group.mentions), group.names, group.title))].append(group.id)
        self._written = defaultdict(list)
        keys = {name: name_key(name) for name in {mention.name for mention in self._owner}}
        for mention in sorted(self._owner):
            self._written[keys[mention.name]].append(mention)

    def find(self, reference: str) -> str | None:
        """The one person who is shown by a name, or else whom it means most often, in its place if it has one."""
        name, place = name_and_place(reference)
        called = [id for id in self._called.get(fold(name), ()) if id in self.groups and self.groups[id].mentions]
        if len(called) == 1 and fold(place) in ("", fold(self._topic.name)):
            return called[0]
        if mentions := self._mentions(name, place):
            return Counter(self._owner[mention] for mention in mentions).most_common(1)[0][0]
        if place and not self._quotations.find(place):
            return None
        made = (id for id, own in self.made.items() if name_key(own) == name_key(name) and id in self.groups)
        shown = (c for c in self._corrections if c.kind == Kind.SHOW and name_key(c.value) == name_key(name))
        renamed = (self._owner[m] for c in shown for m in self._mentions(*_subject(c)))
        return next(made, None) or next(renamed, None)

    def values(self, kind: Kind) -> dict[str, list[str]]:
        """What the corrections of a kind say of each person, by id."""
        said = defaultdict(list)
        for correction in self._corrections:
            if correction.kind == kind and (id := self.find(IN_PLACE.join(filter(None, _subject(correction))))):
                said[id].append(correction.value)
        return said

    def part(self, references: Sequence[str]) -> None:
        """Where two names in their places are one person, the mentions in the later place become another."""
        for at, reference in enumerate(references):
            name, place = name_and_place(reference)
            others = [*references[:at], *(other for other in references[at + 1 :] if IN_PLACE not in other)]
            if place and (id := self.find(reference)) and id in map(self.find, others):
                self._give(self._mentions(name, place), _id_of_new(self._topic, reference))

    def move(self, corrections: Sequence[Correction]) -> None:
        """What is said of one mention outweighs what is said of its chapter, so the widest places go first."""
        moves = []
        for correction in corrections:
            meant, place = name_and_place(correction.value)
            if mentions := self._mentions(*_subject(correction)):
                id = self.find(correction.value) or (self.find(meant) if place else None)
                if id is None:
                    id = _id_of_new(self._topic, meant)
                    self.made.setdefault(id, meant)
                moves.append((mentions, id))
        for mentions, id in sorted(moves, key=lambda move: -len(move[0])):
            self._give(mentions, id)

    def join(self, ids: Iterable[str]) -> None:
        """Make them one person, with the id of the first."""
        kept, *others = list(dict.fromkeys(ids)) or [""]
        for id in others:
            self._give(list(self.groups[id].mentions), kept)
            self.groups[kept].names.extend(self.groups.pop(id).names)

    def in_order(self) -> list[Group]:
        """The groups that have mentions left, by first mention. Nobody else can be a runner-up."""
        groups = sorted((group for group in self.groups.values() if group.mentions), key=lambda g: min(g.mentions))
        ids = {group.id for group in groups}
        for group in groups:
            for mention, choice in group.mentions.items():
                if choice.runner_up and (choice.runner_up not in ids or choice.runner_up == group.id):
                    group.mentions[mention] = choice._replace(runner_up=None)
        return groups

    def _mentions(self, name: str, place: str) -> list[Mention]:
        written = self._written.get(name_key(name), [])
        return self._quotations.select(place, written) if place and written else written

    def _give(self, mentions: Iterable[Mention], id: str) -> None:
        group = self.groups.setdefault(id, Group(id, [], {}))
        for mention in mentions:
            del self.groups[self._owner[mention]].mentions[mention]
            group.mentions[mention], self._owner[mention] = _BY_CORRECTION, id


def _subject(correction: Correction) -> tuple[str, str]:
    """The one name that a correction is about, and its place."""
    name, place = name_and_place(correction.names[0])
    return name, place or correction.at
