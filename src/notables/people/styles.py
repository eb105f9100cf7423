"""One person who is named both by a surname and by a title with a realm, which the text never puts together."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from notables.names.rules import MergeRule
from notables.people.choosing.cues import last_title
from notables.people.components import Component, Components, Edge
from notables.people.full_names import named_together

_USES = 3


def style_edges(components: Components) -> Iterator[Edge]:
    """Join "Ercole, Duke of Ferrara" to "Ercole d'Este" where it is the second whom the text calls "Duke Ercole".

    Bare names must be settled. The two must be named in the same part of the work, and nobody else may have that
    given name with a realm.
    """
    by_realm: dict[str, list[Component]] = defaultdict(list)
    by_surname: dict[str, list[Component]] = defaultdict(list)
    for person in components.all():
        names = [name.parts for name in person.names]
        if any(len(parts.stems) > 1 for parts in names):
            if not any(parts.realm or parts.numbers for parts in names):
                by_surname[names[0].stems[0]].append(person)
        else:
            for given in {parts.stems[0] for parts in names if parts.realm and parts.stems}:
                by_realm[given].append(person)
    for given, (holder, *rivals) in by_realm.items():
        rank = max(name.parts.rank for name in holder.names)
        if rivals or not rank:
            continue
        called = Counter({person: _times_called(person, rank) for person in by_surname[given]})
        for person, times in called.most_common(1):
            outnumbers = times >= _USES and times > called.total() - times + _times_called(holder, rank)
            overlap = person.mentions[0] < holder.mentions[-1] and holder.mentions[0] < person.mentions[-1]
            if outnumbers and overlap and not named_together(_in_full(person), _in_full(holder)):
                yield Edge(holder.names[0].id, person.names[0].id, MergeRule.BYNAME)


def _times_called(person: Component, rank: str) -> int:
    return sum(last_title(m.title) == rank for m in person.mentions if m.title and " " not in m.name)


def _in_full(person: Component) -> Component:
    return Component([], (mention for mention in person.mentions if " " in mention.name))
