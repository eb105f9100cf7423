"""The one step that derives everything about a topic's people from its text, the knowledge and the corrections."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from notables import knowledge, resources
from notables.knowledge.dependencies import sought_rows
from notables.names.rules import MergeRule
from notables.people.components import Edge
from notables.people.corrections import Corrections
from notables.people.descriptions import describe_people
from notables.people.finding import Proposals, decide
from notables.people.groups import Grouping
from notables.people.persons import Profile, profiles_of
from notables.people.regrouping import regroup
from notables.people.sets import group_names
from notables.people.ties import find_ties
from notables.pipeline import events, name_sets, persons
from notables.pipeline.corrections import read_corrections
from notables.pipeline.drafts import Method
from notables.pipeline.mentions import Found, find_names, write_names
from notables.pipeline.name_sets import Derived
from notables.pipeline.removing import remove_topics
from notables.pipeline.rewriting import NAMES, PEOPLE, Rewrite
from notables.pipeline.topics import Work, read_works
from notables.records import Meaning, Topic
from notables.store import Store

# Someone who corrects a book in the workbench derives it again and again, and most corrections change neither of these.
_propose = lru_cache(maxsize=1)(Method.propose)
_group_again = lru_cache(maxsize=1)(group_names)


def derive(store: Store, works: Sequence[Work], *, lasting: bool = True) -> list[Topic]:
    """Replace the mentions, names, name sets and events of topics whose text is in the graph, and mend the Persons.

    Call it in a transaction. Without ``lasting`` the graph will be thrown away, so only what the ranker reads is
    written, and the name sets get no Person.
    """
    ids, stored = [work.name for work in works], [work.name for work in works if not work.is_new]
    before, rewrite = persons.read_stored(store, stored), Rewrite(store, stored)
    informed = knowledge.has_knowledge(store)
    corrections = read_corrections(store)
    proposals = [work.proposals or _propose(work.method, tuple(work.texts.values())) for work in works]
    meanings, linked = _look_up(store, works, proposals) if informed else ({}, {})

    found = [
        _find(work, proposed, corrections.of(work.name), meanings, linked)
        for work, proposed in zip(works, proposals, strict=True)
    ]
    forms = write_names(rewrite, found, linked)
    rewrite.flush(NAMES)
    edges = _proposed_edges(store, ids)

    grouped = [_people(item, edges[item.topic.id]) for item in found]
    inferred = knowledge.link_topics(store, [item.topic for item, _ in grouped], meanings) if informed else {}
    known = {m.entity: m.description for own in (*meanings.values(), linked.values()) for m in own if m.description}
    derived = [_described(_with_entities(item, refused, inferred), known) for item, refused in grouped]
    topics = [item.topic for item in derived]
    name_sets.write(rewrite, derived)
    events.write(rewrite, topics, titled=lasting)
    if not lasting:
        rewrite.flush(PEOPLE)
        return topics

    sought = [[*each.strings, *forms[id]] for id, each in zip(ids, proposals, strict=True)]
    rewrite.create("Sought", sought_rows(topics, sought))
    rewrite.flush(PEOPLE)
    person = persons.update(store, before, [p for item in derived for p in _profiles(item, linked)])
    rewrite.prune()
    store.merge("Topic", [{"id": id, "stale": False} for id in ids])
    return [name_sets.with_persons(topic, person) for topic in topics]


def derive_again(store: Store, names: Sequence[str]) -> list[Topic]:
    """`derive` for stored topics. One that a cut-off load left without articles is removed."""
    works = read_works(store, names)
    remove_topics(store, sorted(set(names) - {work.name for work in works}))
    return derive(store, works) if works else []


def read_topics(store: Store, ids: Sequence[str]) -> list[Topic]:
    """Stored topics with their name sets, in the order given. Unknown ids are left out."""
    return name_sets.read(store, [work.topic() for work in read_works(store, ids)])


def _look_up(
    store: Store, works: Sequence[Work], proposals: Sequence[Proposals]
) -> tuple[dict[str, list[Meaning]], dict[str, Meaning]]:
    sentences = (sentence for work in works for text in work.texts.values() for sentence in text.sentences)
    strings = (string for proposed in proposals for string in proposed.strings)
    titles = (link.target for sentence in sentences for link in sentence.links)
    return knowledge.meanings(store, strings), knowledge.resolve(store, titles)


def _find(
    work: Work,
    proposed: Proposals,
    corrected: Corrections,
    meanings: Mapping[str, Sequence[Meaning]],
    linked: Mapping[str, Meaning],
) -> Found:
    topic = work.topic()
    mentions = corrected.mentions(decide(proposed, meanings, linked), topic)
    names = find_names(topic, mentions, meanings, linked, paper=work.method.paper)
    return Found(work, topic, corrected.names(names), corrected)


def _proposed_edges(store: Store, topics: list[str]) -> dict[str, list[Edge]]:
    """What the merge queries propose for each topic. A query's rule is its file's name without the number."""
    edges = defaultdict(list)
    for file, query in resources.queries("merge").items():
        for row in store.read(query, topics=topics):
            edges[row["topic"]].append(Edge(row["name"], row["other"], file.partition("-")[2], row["how"]))
    return edges


def _group(found: Found, edges: Sequence[Edge]) -> Grouping:
    work, topic, names, corrected = found
    proposed, apart = (*corrected.edges(names), *sorted(edges)), tuple(corrected.apart(names))
    group = group_names if work.is_new else _group_again
    return group(tuple(names), proposed, topic, apart=apart, paper=work.method.paper)


def _people(found: Found, edges: Sequence[Edge]) -> tuple[Derived, Mapping[str, Collection[str]]]:
    """Group the names and apply the corrections. With that come the entities that corrections refuse to each set."""
    grouping, people, identified, refused, marks = regroup(_group(found, edges), found.topic, found.corrected.all)
    rules = {
        person.id: MergeRule.CORRECTION.value if person.id in identified else MergeRule.LINK.value
        for person in people
        if person.entity
    }
    return Derived(replace(found.topic, name_sets=people), grouping, rules, marks), refused


def _with_entities(
    derived: Derived, refused: Mapping[str, Collection[str]], inferred: Mapping[str, tuple[str, str]]
) -> Derived:
    people = derived.topic.name_sets
    links = {
        s.id: inferred[s.id] for s in people if s.id in inferred and inferred[s.id][0] not in refused.get(s.id, ())
    }
    people = tuple(replace(s, entity=links[s.id][0]) if s.id in links else s for s in people)
    rules = derived.entity_rules | {id: rule for id, (_, rule) in links.items()}
    return derived._replace(topic=replace(derived.topic, name_sets=people), entity_rules=rules)


def _described(derived: Derived, known: Mapping[str, str]) -> Derived:
    """With the ties that the text states, and who each person is. ``known`` has the knowledge's word on entities."""
    topic = replace(derived.topic, ties=find_ties(derived.topic))
    said = zip(topic.name_sets, describe_people(topic), strict=True)
    people = tuple(replace(person, description=known.get(person.entity or "", own)) for person, own in said)
    return derived._replace(topic=replace(topic, name_sets=people))


def _profiles(derived: Derived, linked: Mapping[str, Meaning]) -> list[Profile]:
    people, rules = derived.topic.name_sets, derived.entity_rules
    known = {meaning.entity for meaning in linked.values() if meaning.person}
    known |= {person.entity for person in people if person.entity and rules[person.id] != MergeRule.LINK.value}
    return profiles_of(derived.topic, derived.marks, known)
