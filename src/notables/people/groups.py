"""A topic's people once its names are grouped, and their records."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from notables.ids import short_hash
from notables.names.parts import parse
from notables.names.sex import FEMALE, sex_of_title
from notables.people.choosing.cues import is_of_kind, last_title
from notables.people.choosing.options import kind_of_bearer
from notables.people.choosing.story import Story
from notables.people.components import Component, Components, Edge, Name
from notables.people.shown_names import name_to_show
from notables.people.subject import Subject
from notables.records import Choice, Mention, NameSet

_BY_NAME = Choice("name")


class Group(NamedTuple):
    """One person: the id of their name set, the names that are theirs alone, and how each mention came to them.

    A name that several people share is in no group's ``names``. For the subject of a biography, ``title`` is the name
    in its title.
    """

    id: str
    names: list[Name]
    mentions: dict[Mention, Choice]
    title: str = ""

    @property
    def entity(self) -> str | None:
        """Where the person's links lead: to a page rather than to a redirect."""
        return min(((name.redirect, name.entity) for name in self.names if name.entity), default=(False, None))[1]

    def name_set(self) -> NameSet:
        """The person's record. The group must have a mention."""
        mentions = tuple(sorted(self.mentions))
        name = name_to_show(mentions, self.names, self.title)
        texts = [mention.name for mention in mentions]
        by_use = [text for text, _ in Counter(texts).most_common()] if len(set(texts)) > 1 else texts[:1]
        variants = tuple(dict.fromkeys([name, *by_use]))
        return NameSet(self.id, name, variants, mentions, self.entity, tuple(map(self.mentions.__getitem__, mentions)))


class Grouping(NamedTuple):
    """``groups`` are in order of first mention, and ``edges`` are the proposed ones that were kept."""

    groups: list[Group]
    edges: list[Edge]


class Placement(NamedTuple):
    """How a mention that was in doubt was placed. ``people`` are those whom it could mean, the likeliest first."""

    rule: str
    confidence: float
    people: Sequence[Component]


def grouping(
    components: Components, placements: Mapping[Mention, Placement], story: Story, subject: Subject | None
) -> Grouping:
    """The groups of components whose mentions are all placed."""
    people = sorted((p for c in components.all() for p in _bearers(c, story)), key=lambda person: person.mentions[0])
    ids = dict(zip(people, set_ids(story.topic.id, (person.mentions for person in people)), strict=True))

    def choice(mention: Mention, id: str) -> Choice:
        if mention not in placements:
            return _BY_NAME
        rule, confidence, options = placements[mention]
        others = (ids.get(components.of[option.names[0].id]) for option in options[1:])
        return Choice(rule, confidence, next((other for other in others if other and other != id), None))

    titles = {components.of[subject.names[0].id]: subject.title} if subject else {}
    groups = [Group(id, p.names, {m: choice(m, id) for m in p.mentions}, titles.get(p, "")) for p, id in ids.items()]
    return Grouping(groups, components.edges)


def _bearers(component: Component, story: Story) -> list[Component]:
    """Part Mr., Mrs. and Miss Tarleton, where the text has no more of their names. The first keeps the component."""
    if component.size > 1 or component.linked or not any(kind_of_bearer(m) for m in component.mentions if m.title):
        return [component]
    kinds: dict[str, list[Mention]] = defaultdict(list)
    for mention in component.mentions:
        kinds[kind_of_bearer(mention)].append(mention)
    woman = max(filter(None, kinds), key=lambda kind: len(kinds[kind]))
    if plain := kinds.get(""):
        leaning = sum(story.pronoun[story.number[mention]] for mention in plain)
        a_man = any(_is_a_mans(mention.title) for mention in plain) or (leaning < 0 and woman != FEMALE)
        kinds[woman] += [] if a_man else kinds.pop("")
    first, *others = sorted(kinds.values(), key=len, reverse=True)
    component.mentions = sorted(first)
    return [component, *(Component([], mentions) for mentions in others)]


def _is_a_mans(title: str) -> bool:
    """Beside a Mrs. Wharton, Dr. Wharton is her husband."""
    return bool(sex_of_title(title)) or is_of_kind(last_title(title), "callings")


def set_ids(topic_id: str, people: Iterable[Sequence[Mention]]) -> list[str]:
    """An id for each person, given their mentions in order.

    It is made from the first of their fullest names, so it outlasts changes to other people and to who has a bare name.
    People who are written alike are numbered.
    """
    seen: Counter[str] = Counter()
    ids = []
    for mentions in people:
        text = max(dict.fromkeys(mention.name for mention in mentions), key=lambda text: parse(text).size)
        ids.append(short_hash("set", topic_id, text, seen[text]))
        seen[text] += 1
    return ids
