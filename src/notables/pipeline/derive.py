"""The one step that derives everything about a topic's people from its text, the knowledge and the corrections."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from notables import knowledge, resources
from notables.knowledge.dependencies import write_sought
from notables.people.components import Edge
from notables.people.finding import Proposals, decide
from notables.people.sets import group_names
from notables.pipeline import name_sets
from notables.pipeline.corrections import read_corrections
from notables.pipeline.mentions import Found, find_names, write_names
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

    found = []
    for work, proposed in zip(works, proposals, strict=True):
        topic, corrected = work.topic(), corrections.of(work.name)
        mentions = corrected.mentions(decide(proposed, meanings, linked), topic.sentences)
        names = find_names(topic, mentions, meanings, linked, paper=work.method.paper)
        found.append(Found(work, topic, corrected.names(names), corrected))
    forms = write_names(store, found, linked)

    edges: dict[str, list[Edge]] = defaultdict(list)
    for topic_id, edge in _proposed_edges(store, ids):
        edges[topic_id].append(edge)
    groupings = [
        group_names(
            item.names,
            [*item.corrected.edges(item.names), *edges[item.topic.id]],
            item.topic.sentences,
            apart=item.corrected.apart(item.names),
            paper=item.work.method.paper,
        )
        for item in found
    ]
    name_sets.write(store, found, groupings)
    topics = name_sets.read(store, [item.topic for item in found])
    if informed:
        topics = _link_to_entities(store, topics, meanings)
    write_sought(store, topics, [[*each.strings, *forms[id]] for id, each in zip(ids, proposals, strict=True)])
    name_sets.prune(store, loose)
    store.merge("Topic", [{"id": id, "stale": False} for id in ids])
    return topics


def derive_again(store: Store, names: Sequence[str]) -> list[Topic]:
    """`derive` for stored topics. One that a cut-off load left without articles is removed."""
    works = read_works(store, names)
    empty = sorted(set(names) - {work.name for work in works})
    name_sets.prune(store, name_sets.erase(store, empty))
    store.delete("Topic", empty)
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


def _proposed_edges(store: Store, topics: list[str]) -> Iterator[tuple[str, Edge]]:
    """A query's rule is its file's name without the number."""
    for file, query in resources.queries("merge").items():
        for row in store.read(query, topics=topics):
            yield row["topic"], Edge(row["name"], row["other"], file.partition("-")[2], row["how"])


def _link_to_entities(store: Store, topics: list[Topic], meanings: Mapping[str, Sequence[Meaning]]) -> list[Topic]:
    links = {id: link for topic in topics for id, link in knowledge.link_sets(store, topic, meanings).items()}
    store.link("NameSet-REFERS_TO-Entity", [{"src": id, "dst": to, "rule": rule} for id, (to, rule) in links.items()])
    return [
        replace(
            topic, name_sets=tuple(replace(s, entity=links[s.id][0]) if s.id in links else s for s in topic.name_sets)
        )
        for topic in topics
    ]
