"""A topic's people once its names are grouped, and their records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from notables.ids import short_hash
from notables.names.parts import parse
from notables.people.components import Edge, Name
from notables.people.shown_names import name_to_show
from notables.records import Choice, Mention, NameSet


class Group(NamedTuple):
    """One person: the id of their name set, the names that are theirs alone, and how each mention came to them.

    A name that several people share is in no group's ``names``.
    """

    id: str
    names: list[Name]
    mentions: dict[Mention, Choice]

    @property
    def entity(self) -> str | None:
        """Where the person's links lead: to a page rather than to a redirect."""
        return min(((name.redirect, name.entity) for name in self.names if name.entity), default=(False, None))[1]

    def name_set(self) -> NameSet:
        """The person's record. The group must have a mention."""
        mentions = tuple(sorted(self.mentions))
        name = name_to_show(mentions, self.names)
        counts = Counter(mention.name for mention in mentions)
        variants = tuple(dict.fromkeys([name, *(text for text, _ in counts.most_common())]))
        return NameSet(self.id, name, variants, mentions, self.entity, tuple(map(self.mentions.__getitem__, mentions)))


class Grouping(NamedTuple):
    """``groups`` are in order of first mention, and ``edges`` are the proposed ones that were kept."""

    groups: list[Group]
    edges: list[Edge]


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
