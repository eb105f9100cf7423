"""Keeping the graph's Persons up to date as topics come, change and go.

Only the name sets that share a key with a changed one are read, so the cost follows the change and not the graph.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from notables.names.parts import parse
from notables.people.descriptions import ONLY_NAMED
from notables.people.persons import BARE, CALLED, Member, Profile, join_bare, join_named, person_id
from notables.pipeline import person_ties
from notables.pipeline.rewriting import replace_edges
from notables.store import Store, fits, seek

_IS = "NameSet-IS-Person"
_WITH_PERSON = (
    " OPTIONAL MATCH (s)-[i:IS]->(p:Person)"
    " RETURN s.id AS id, s.topic AS topic, f.facts AS facts, p.id AS person, i.rule AS rule"
)


class Stored(NamedTuple):
    """A name set as the graph has it. One from a graph of format 1 has a Person, but no profile yet."""

    topic: str
    profile: Profile | None
    member: Member | None


def read_stored(store: Store, topics: Iterable[str]) -> dict[str, Stored]:
    """The topics' name sets by id. Read them before they are replaced, and hand them to `update`."""
    rows = seek(
        store,
        "UNWIND $ids AS id MATCH (:Topic {id: id})-[:HAS_SET]->(s:NameSet)"
        " OPTIONAL MATCH (s)-[:HAS_PROFILE]->(f:SetProfile)" + _WITH_PERSON,
        topics,
    )
    return {row["id"]: _stored(row) for row in rows}


def update(store: Store, before: Mapping[str, Stored], profiles: Sequence[Profile]) -> dict[str, str]:
    """Give Persons to name sets that were just written in place of ``before``, and mend those of all that they affect.

    The result has the Person of each of the ``profiles``, by its id.
    """
    now = {profile.id: profile for profile in profiles}
    changed = [p for p in profiles if p.id not in before or before[p.id].profile != p or not before[p.id].member]
    outdated = [
        old.profile for id, old in before.items() if old.profile and (old.profile != now.get(id) or not old.member)
    ]
    _replace_profiles(store, outdated, changed)

    known = dict(before) | {p.id: Stored(p.topic, p, before[p.id].member if p.id in before else None) for p in changed}
    members = _join(store, [*outdated, *changed], known)
    moved = {id: member for id, member in members.items() if member != known[id].member}
    left = [known[id] for id in (*moved, *before.keys() - now.keys())]
    former = {(old.member.person, old.topic) for old in left if old.member}
    store.merge("Person", [{"id": id} for id in sorted({member.person for member in moved.values()})])
    store.unlink(_IS, [{"src": id} for id in moved if known[id].member])
    store.link(_IS, [{"src": id, "dst": person, "rule": rule} for id, (person, rule) in moved.items()])

    own = {id: member.person for id in now if (member := members.get(id) or known[id].member)}
    touched = {*own.values(), *(member.person for member in moved.values()), *(person for person, _ in former)}
    entities = _describe(store, touched)
    topics = {known[id].topic for id in (*now, *moved)} | {old.topic for old in before.values()}
    person_ties.lift_from_topics(store, topics, {person for person, _ in former})
    person_ties.lift_from_knowledge(store, entities)
    return own


def persons_of_sets(store: Store, ids: Iterable[str]) -> dict[str, str]:
    """The Person of each stored name set, by its id."""
    query = "UNWIND $ids AS id MATCH (s:NameSet {id: id})-[:IS]->(p:Person) RETURN s.id AS id, p.id AS person"
    return {row["id"]: row["person"] for row in seek(store, query, ids)}


def _replace_profiles(store: Store, old: Sequence[Profile], new: Sequence[Profile]) -> None:
    filed = [{"src": profile.id, "dst": key} for profile in new for key in sorted(profile.keys) if fits(key)]
    keys = {edge["dst"] for edge in filed}
    store.delete("SetProfile", [profile.id for profile in old])
    store.merge("SetProfile", [{"id": profile.id, "facts": profile.to_json()} for profile in new])
    store.link("NameSet-HAS_PROFILE-SetProfile", [{"src": profile.id, "dst": profile.id} for profile in new])
    store.merge("ProfileKey", [{"id": key} for key in sorted(keys)])
    store.link("SetProfile-FILED_UNDER-ProfileKey", filed)
    store.prune("ProfileKey", sorted({key for profile in old for key in profile.keys} - keys))


def _join(store: Store, changed: Sequence[Profile], known: dict[str, Stored]) -> dict[str, Member]:
    """Work out again the Person of every name set that the ``changed`` profiles can affect. ``known`` gains those."""
    named: dict[str, Profile] = {}
    seen: set[str] = set()
    keys = {key for profile in changed for key in profile.bonds | profile.sought}
    while keys:
        seen |= keys
        found = [p for own in _filed(store, keys, known).values() for p in own if p.id not in named]
        named.update((profile.id, profile) for profile in found)
        keys = {key for profile in found for key in profile.sought} - seen
    members = join_named(named.values())

    moved = [profile for id, profile in named.items() if members[id] != known[id].member]
    bare = _filed(store, {BARE + word for profile in (*changed, *moved) for word in profile.words}, known)
    called = _filed(store, {CALLED + key.removeprefix(BARE) for key in bare}, known)
    for key, own in bare.items():
        others = ((p, members.get(p.id) or known[p.id].member) for p in called[CALLED + key.removeprefix(BARE)])
        members |= join_bare(own, [(profile, member.person) for profile, member in others if member])
    return members


def _filed(store: Store, keys: Iterable[str], known: dict[str, Stored]) -> dict[str, list[Profile]]:
    """The profiles under each key that has any."""
    edges = seek(
        store,
        "UNWIND $ids AS id MATCH (k:ProfileKey {id: id})<-[:FILED_UNDER]-(f:SetProfile) RETURN k.id AS key, f.id AS id",
        filter(fits, keys),
    )
    rows = seek(
        store,
        "UNWIND $ids AS id MATCH (f:SetProfile {id: id})<-[:HAS_PROFILE]-(s:NameSet)" + _WITH_PERSON,
        {edge["id"] for edge in edges} - known.keys(),
    )
    known.update((row["id"], _stored(row)) for row in rows)
    filed = defaultdict(list)
    for edge in edges:
        if (stored := known.get(edge["id"])) and stored.profile:
            filed[edge["key"]].append(stored.profile)
    return filed


def _stored(row: Mapping[str, Any]) -> Stored:
    profile = Profile.from_json(row["facts"]) if row["facts"] else None
    return Stored(row["topic"], profile, Member(row["person"], row["rule"]) if row["person"] else None)


def _describe(store: Store, persons: Iterable[str]) -> list[str]:
    """Sum up each Person from its name sets, or remove one that has none. Gives the entities of those that stay."""
    persons = sorted(persons)
    sets = defaultdict(list)
    for row in seek(
        store,
        "UNWIND $ids AS id MATCH (p:Person {id: id})<-[:IS]-(s:NameSet) OPTIONAL MATCH (s)-[:REFERS_TO]->(e:Entity)"
        " RETURN p.id AS person, s.id AS id, s.name AS name, s.variants AS variants, s.description AS description,"
        " s.mentions AS mentions, s.topic AS topic, e.id AS entity",
        persons,
    ):
        sets[row["person"]].append(row)
    store.delete("Person", [id for id in persons if id not in sets])
    store.merge("Person", [{"id": id, **summary(own)} for id, own in sets.items()])
    links = [{"src": id, "dst": entity} for id, own in sets.items() if (entity := _entity(id, own))]
    query = "UNWIND $ids AS id MATCH (p:Person {id: id})-[:REFERS_TO]->(e:Entity) RETURN p.id AS src, e.id AS dst"
    replace_edges(store, "Person-REFERS_TO-Entity", seek(store, query, sets), links)
    return [link["dst"] for link in links]


def _entity(person: str, sets: Iterable[Mapping[str, Any]]) -> str | None:
    """The one that gave the Person its id. A correction may have joined it with a name set of another."""
    return next((own["entity"] for own in sets if own["entity"] and person_id(own["entity"]) == person), None)


def summary(sets: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A Person's properties. Its name is one that a user gave, or else the most used of its full names."""
    sets = sorted(sets, key=lambda own: (-own["mentions"], own["id"]))
    uses = Counter(own["name"] for own in sets)
    best = max(sets, key=lambda s: (s["name"] != s["variants"][0], parse(s["name"]).size > 1, uses[s["name"]]))
    return {
        "name": best["name"],
        "description": max((own["description"] or "" for own in sets), key=_how_telling),
        "mentions": sum(own["mentions"] for own in sets),
        "topics": len({own["topic"] for own in sets}),
    }


def _how_telling(description: str) -> int:
    """ "King of France" says more than "ruler" or two years, and those say more than "mentioned with" someone."""
    if not description or description.startswith(ONLY_NAMED):
        return int(bool(description))
    return 2 + min(2, sum(word.isalpha() for word in description.replace(",", "").split()))
