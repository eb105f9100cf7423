"""The one step that derives everything about a topic's people from its text, the knowledge and the corrections."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from notables import knowledge, resources
from notables.knowledge.dependencies import write_sought
from notables.people.components import Edge
from notables.people.corrections import Corrections
from notables.people.finding import Proposals, decide
from notables.people.groups import Grouping
from notables.people.sets import CORRECTION, LINK, group_names
from notables.pipeline import name_sets
from notables.pipeline.corrections import read_corrections
from notables.pipeline.mentions import Found, find_names, write_names
from notables.pipeline.name_sets import Derived
from notables.pipeline.removing import remove_topics
from notables.pipeline.topics import Work, read_works
from notables.records import Meaning, Topic
from notables.store import Store


def derive(store: Store, works: Sequence[Work]) -> list[Topic]:
    """Replace the mentions, names and name sets of topics whose text is in the graph. Call it in a transaction."""
    ids = [work.name for work in works]
    loose = name_sets.erase(store, ids)
    informed = knowledge.has_knowledge(store)
    corrections = read_corrections(store)
    proposals = [work.proposals or work.method.propose(work.texts.values()) for work in works]
    meanings, linked = _look_up(store, works, proposals) if informed else ({}, {})

    found = [
        _find(work, proposed, corrections.of(work.name), meanings, linked)
        for work, proposed in zip(works, proposals, strict=True)
    ]
    forms = write_names(store, found, linked)
    edges = _proposed_edges(store, ids)

    derived = []
    for item in found:
        grouping = _group(item, edges[item.topic.id])
        people = _name_sets(item, grouping)
        if informed:
            people = _link_to_entities(store, people, meanings)
        derived.append(people)
    topics = [item.topic for item in derived]

    name_sets.write(store, derived)
    write_sought(store, topics, [[*each.strings, *forms[id]] for id, each in zip(ids, proposals, strict=True)])
    name_sets.prune(store, loose)
    store.merge("Topic", [{"id": id, "stale": False} for id in ids])
    return topics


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
    mentions = corrected.mentions(decide(proposed, meanings, linked), topic.sentences)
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
    return group_names(
        names,
        [*corrected.edges(names), *edges],
        topic.sentences,
        topic_id=topic.id,
        title=topic.name,
        apart=corrected.apart(names),
        paper=work.method.paper,
    )


def _name_sets(found: Found, grouping: Grouping) -> Derived:
    """A name that the user gave to show stays out of the variants, so that it changes no score."""
    people, entity_rules = [], {}
    for group in grouping.groups:
        person, entity = group.name_set(), found.corrected.entity(group.names)
        shown = found.corrected.shown(group.names)
        people.append(replace(person, name=shown or person.name, entity=entity or person.entity))
        if entity or person.entity:
            entity_rules[person.id] = CORRECTION if entity else LINK
    return Derived(replace(found.topic, name_sets=tuple(people)), grouping, entity_rules)


def _link_to_entities(store: Store, derived: Derived, meanings: Mapping[str, Sequence[Meaning]]) -> Derived:
    topic, grouping, entity_rules = derived
    links = knowledge.link_sets(store, topic, meanings)
    people = tuple(replace(s, entity=links[s.id][0]) if s.id in links else s for s in topic.name_sets)
    inferred = {id: rule for id, (_, rule) in links.items()}
    return Derived(replace(topic, name_sets=people), grouping, entity_rules | inferred)
