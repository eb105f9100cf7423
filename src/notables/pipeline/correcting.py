"""Making and undoing corrections: checking them against the graph, and marking the topics that they change."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from notables import knowledge
from notables.errors import NotablesError
from notables.names.titles import split_title
from notables.people.correction_kinds import Correction, Kind, name_and_place, name_key, one_by_one, with_correction
from notables.people.quotations import Quotations
from notables.pipeline.corrections import read_corrections, replace_corrections
from notables.pipeline.topics import read_works
from notables.report import Report
from notables.store import Store, mark_stale, reach, topic_names


class _Graph:
    """What corrections ask of the graph. Answers are remembered, since one call may bring hundreds of a kind."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.has_topic, self.writing = cache(self._has_topic), cache(self._writing)
        self.quotations, self._with_form = lru_cache(maxsize=8)(self._quotations), cache(self._topics_with_form)

    def naming(self, name: str, kept: Sequence[Correction]) -> set[str]:
        """The topics that write the name, or in which a correction gave it to someone."""
        key = name_key(name)
        given = {c.names[0] for c in kept if c.kind in (Kind.MEANS, Kind.SHOW) and _bare_key(c.value) == key}
        topics = {topic for form in (key, *map(_bare_key, given)) for topic in self._with_form(form)}
        composed = "MATCH (s:NameSet) WHERE s.name = $name RETURN DISTINCT s.topic AS topic"  # "Charles II of Spain"
        return topics or {row["topic"] for row in self.store.read(composed, name=name)}

    def _has_topic(self, topic: str) -> bool:
        return bool(reach(self.store, "(found:Topic {id: id})", [topic]))

    def _topics_with_form(self, form: str) -> list[str]:
        return reach(
            self.store, "(:Form {id: id})<-[h:HAS_FORM]-(:Name)<-[:HAS_NAME]-(found:Topic) WHERE h.whole", [form]
        )

    def _writing(self, name: str, topic: str) -> list[str]:
        """The topics whose text has the name, found or not. With a ``topic``, only that one is searched."""
        start = "(t:Topic {id: $topic})" if topic else "(t:Topic)"
        rows = self.store.read(
            f"MATCH {start}<-[:COVERS]-(:Article)-[:HAS_SECTION]->(:Section)-[:HAS_SENTENCE]->(s:Sentence)"
            " WHERE s.text CONTAINS $name RETURN DISTINCT t.id AS id",
            name=split_title(name)[1],
            **({"topic": topic} if topic else {}),
        )
        return [row["id"] for row in rows]

    def _quotations(self, topic: str) -> Quotations:
        return Quotations(read_works(self.store, [topic])[0].topic())


def add_corrections(store: Store, corrections: Iterable[Correction], report: Report) -> None:
    """Keep them, in place of what they contradict, and mark the topics that they touch as stale.

    Raises `NotablesError` for a topic, name or place that the graph does not have, which is a slip of the pen.
    """
    before = kept = list(read_corrections(store).all)
    touched: set[str] = set()
    graph = _Graph(store)
    for correction in (part for given in corrections for part in one_by_one(given)):
        correction = _with_own_id(store, correction)
        topics = _topics_touched(graph, correction, kept)
        if correction.at and not correction.topic and len(topics) == 1:
            correction = correction._replace(topic=min(topics))
        meant = name_and_place(correction.value)[0]
        if correction.kind == Kind.MEANS and topics.isdisjoint(graph.naming(meant, kept)):
            report.notices.append(f"nobody in the text is called {meant!r}, so that is a new person")
        touched |= topics
        kept = with_correction(kept, correction)
    for lost in before:
        if lost not in kept:
            report.notices.append(f"the earlier correction {lost} no longer holds as a whole")
            touched |= _topics_naming(graph, lost, before)
    mark_stale(store, touched)
    replace_corrections(store, before, kept)


def undo_corrections(store: Store, corrections: Iterable[Correction]) -> None:
    """Take them back. Raises `NotablesError` for one that the graph does not keep."""
    kept = read_corrections(store).all
    undone = []
    for correction in (_with_own_id(store, part) for given in corrections for part in one_by_one(given)):
        found = [old for old in kept if old.id == correction.id]
        if not found and correction.at and not correction.topic:  # Its topic was filled in when it was made.
            found = [old for old in kept if old._replace(topic="").id == correction.id]
        if not found:
            raise NotablesError(f"there is no such correction to undo: {correction}")
        undone += found
    graph = _Graph(store)
    mark_stale(store, {topic for correction in undone for topic in _topics_naming(graph, correction, kept)})
    replace_corrections(store, kept, [old for old in kept if old not in undone])


def _with_own_id(store: Store, correction: Correction) -> Correction:
    """A user may give an entity by a redirect or a Wikidata id."""
    if correction.kind in (Kind.ENTITY, Kind.NOT_ENTITY) and (known := knowledge.resolve(store, [correction.value])):
        return correction._replace(value=known[correction.value].entity)
    return correction


def _topics_touched(graph: _Graph, correction: Correction, kept: Sequence[Correction]) -> set[str]:
    if correction.topic and not graph.has_topic(correction.topic):
        raise NotablesError(f"the graph has no topic {correction.topic!r}")
    if correction.kind.is_about_an_event:
        return set()  # These are applied when a timeline is made.
    # A name that another correction adds, hides or gives need not be among the graph's names now.
    excused = {name_key(name) for c in kept if c.kind in (Kind.PERSON, Kind.NOT_A_PERSON) for name in c.names}
    touched: set[str] = set()
    for given in correction.names:
        name, place = name_and_place(given)
        topics = sorted(topic for topic in graph.naming(name, kept) if correction.topic in ("", topic))
        missed = not topics and (name_key(name) in excused or (correction.kind == Kind.MEANS and correction.at))
        if missed or correction.kind == Kind.PERSON:
            topics = sorted({*topics, *graph.writing(name, correction.topic)})
        if not topics and (correction.kind == Kind.PERSON or name_key(name) not in excused):
            where = repr(correction.topic) if correction.topic else "the graph"
            what = "sentence" if correction.kind == Kind.PERSON else "person"
            near = [other for other in knowledge.suggest_names(name, graph.store)[:1] if other != name]
            hint = f"; did you mean {near[0]!r}?" if near else ""
            raise NotablesError(f"no {what} of {where} has the name {name!r}{hint}")
        touched.update([_topic_of(graph, topics, name, place or correction.at)] if place or correction.at else topics)
    return touched


def _topic_of(graph: _Graph, topics: Sequence[str], name: str, place: str) -> str:
    """The topic that has the place, which must be found just once."""
    if place in topics:
        return place
    found = [topic for topic in topics for _ in graph.quotations(topic).find(place)]
    if not found:
        raise NotablesError(f"no topic that names {name!r} has the heading or the words {place!r}")
    if len(found) > 1:
        hint = "quote more of the text" + (", or name the topic" if len(set(found)) > 1 else "")
        raise NotablesError(f"{place!r} stands in {len(found)} places; {hint}")
    return found[0]


def _topics_naming(graph: _Graph, correction: Correction, kept: Sequence[Correction]) -> set[str]:
    """The topics that may change when a correction goes."""
    if correction.kind.is_about_an_event:
        return set()
    if correction.topic:
        return {correction.topic} if graph.has_topic(correction.topic) else set()
    if correction.kind == Kind.NOT_A_PERSON:  # The graph has no trace of the mentions that it hid.
        return set(topic_names(graph.store))
    return {topic for name in correction.names for topic in graph.naming(name_and_place(name)[0], kept)}


def _bare_key(name: str) -> str:
    return name_key(name_and_place(name)[0])
