"""Who the people of a topic are, where no link says so."""

from collections import Counter
from collections.abc import Mapping, Sequence

from notables.records import Meaning, Topic
from notables.store import Store


def link_sets(store: Store, topic: Topic, meanings: Mapping[str, Sequence[Meaning]]) -> dict[str, tuple[str, str]]:
    """The entity and the rule for each name set that has no entity yet and can be given one."""
    links = {}
    for name_set in topic.name_sets:
        found = {m.entity for name in name_set.variants if " " in name for m in meanings.get(name, ()) if m.person}
        if name_set.entity is None and len(found) == 1:
            links[name_set.id] = (found.pop(), "name")
    claims = Counter([entity for entity, _ in links.values()] + [s.entity for s in topic.name_sets if s.entity])
    return {id: link for id, link in links.items() if claims[link[0]] == 1}
