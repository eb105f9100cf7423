"""Who the people of a topic are, where no link says so. Only knowledge is read from the graph, never another topic."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from notables.dates import Aside, WorkDates, dates_of
from notables.knowledge.linking.candidates import Known, sought_forms
from notables.knowledge.linking.choice import Options, options
from notables.knowledge.linking.evidence import Setting, Work, is_cited
from notables.knowledge.lookup import bearers, resolve
from notables.names.parts import parse
from notables.names.sex import sex_of
from notables.records import Meaning, NameSet, Topic
from notables.store import Store, seek
from notables.text import fold, title_key

Links = dict[str, tuple[str, str]]
"""The entity and the rule, by the id of a name set."""

CONNECTED = "topic has a tie or a link"
_MENTIONS_DATED, _MENTIONS_READ, _LIFE_DATES_WITHIN = 12, 3, 4
_SURE = 0.7
_USUAL_NAMES = 10
"""A work counts as having so many further names of which the usual share is known, so that a short one is usual."""
_ANY_TIE = "MATCH (:Entity)-[r:TIED_TO]->(:Entity) RETURN r.kind LIMIT 1"
_ANY_PAGE = "MATCH (a:Article)-[:ABOUT]->(:Entity) RETURN a.id LIMIT 1"
_TIES = "UNWIND $ids AS key MATCH (e:Entity {id: key})-[:TIED_TO]->(other:Entity) RETURN key, other.id AS other"
_PAGE_LINKS = """UNWIND $ids AS key MATCH (e:Entity {id: key})<-[:ABOUT]-(a:Article)-[:LINKS_TO]->(other:Entity)
    WHERE a.id STARTS WITH 'about:' RETURN key, other.id AS other"""


def link_topics(
    store: Store, topics: Sequence[Topic], meanings: Mapping[str, Sequence[Meaning]] | None = None
) -> Links:
    """The entity and the rule for each name set that has no entity yet and can be given one.

    ``meanings``, of any strings, save looking those up again. Each topic is settled by itself.
    """
    known = look_up(store, topics, meanings or {})
    queries = [query for test, query in ((_ANY_TIE, _TIES), (_ANY_PAGE, _PAGE_LINKS)) if store.read(test)]
    return {id: link for topic in topics for id, link in _link(store, topic, known, queries).items()}


def link_sets(store: Store, topic: Topic, meanings: Mapping[str, Sequence[Meaning]] | None = None) -> Links:
    """`link_topics` for one topic."""
    return link_topics(store, [topic], meanings)


def look_up(store: Store, topics: Iterable[Topic], meanings: Mapping[str, Sequence[Meaning]]) -> Known:
    """The candidates for all the name sets that have no entity."""
    sets = [name_set for topic in topics for name_set in topic.name_sets if name_set.entity is None]
    forms = set().union(*(sought_forms(name_set.variants) for name_set in sets))
    called = {fold(string): found for string, found in meanings.items()}
    called |= bearers(store, forms - called.keys())
    # Single words have many such bearers, who count only for someone with no fuller name.
    bare = {fold(name) for s in sets if all(parse(name).size < 2 for name in s.variants) for name in s.variants}
    return Known(
        called, bearers(store, (form for form in forms if " " in form or "~" in form or form in bare), derived=True)
    )


def options_of(topic: Topic, known: Known) -> dict[str, Options]:
    """Who each name set without an entity may be, by its id."""
    dates = dates_of(topic)
    years = [date.first for own in dates.dates for date in own if date.exact and date.told]
    work = Work.of(" ".join(sentence.text for sentence in topic.sentences), years, topic.concept)
    full = [_has_bearers(s, known) or bool(s.entity) for s in topic.name_sets if parse(s.own_name).size > 1]
    work = work._replace(known=(sum(full) + _USUAL_NAMES * work.known) / (len(full) + _USUAL_NAMES))
    sought = (s for s in topic.name_sets if s.entity is None and _has_bearers(s, known))
    return {name_set.id: options(_setting(topic, name_set, dates, work), known) for name_set in sought}


def _has_bearers(name_set: NameSet, known: Known) -> bool:
    return any(form in known.called or form in known.may_be_called for form in sought_forms(name_set.variants))


def _setting(topic: Topic, name_set: NameSet, dates: WorkDates, work: Work) -> Setting:
    mentions = name_set.mentions
    spread = mentions[:: max(1, len(mentions) // _MENTIONS_DATED)]
    titles = Counter(mention.title for mention in mentions if mention.title)
    life = [
        year
        for mention in mentions[:_MENTIONS_READ]
        for date in dates.dates[mention.sentence]
        if date.aside is Aside.LIFE and 0 <= date.start - mention.end <= _LIFE_DATES_WITHIN
        for year in (date.first, date.last)
    ]
    return Setting(
        name_set.variants,
        work,
        " ".join(topic.sentences[mention.sentence].text for mention in mentions[:_MENTIONS_READ]),
        list(titles),
        sex_of(name_set.variants[0], max(titles, key=titles.__getitem__, default="")),
        [year for mention in spread if (year := dates.beside(mention) or dates.near(mention.sentence))],
        life,
        2 * sum(is_cited(topic.sentences[m.sentence].text, m.start, m.end) for m in spread) >= len(spread),
    )


def _link(store: Store, topic: Topic, known: Known, queries: Sequence[str]) -> Links:
    """The sure links come first. Those in doubt then gain from a tie or a page's link to the people who are settled."""
    found, taken = options_of(topic, known), {s.entity for s in topic.name_sets if s.entity}
    links = {id: link for id, own in found.items() if (link := own.decide())}
    doubtful = {id: own for id, own in found.items() if id not in links and own.meanings}
    if doubtful and queries:
        wanted = {meaning.entity for own in doubtful.values() for meaning in own.meanings}
        connected = _connected(store, topic, wanted, taken | {entity for entity, _ in links.values()}, queries)
        for id, own in doubtful.items():
            for meaning, evidence in zip(own.meanings, own.evidence, strict=True):
                evidence[CONNECTED] = meaning.entity in connected
            if link := own.decide():
                links[id] = link
    return _one_set_each(topic, {id: link for id, link in links.items() if link[0] not in taken}, found)


def _connected(store: Store, topic: Topic, wanted: set[str], people: set[str], queries: Sequence[str]) -> set[str]:
    """Those of the ``wanted`` whom a tie or a page's link joins to the topic's own entity or to one of its people."""
    titles = [topic.concept, *(article.title for article in topic.articles)]
    context = people | {meaning.entity for meaning in resolve(store, map(title_key, titles)).values()}
    pairs = ((row["key"], row["other"]) for query in queries for row in seek(store, query, wanted | context))
    both_ways = (pair for one, other in pairs for pair in ((one, other), (other, one)))
    return {one for one, other in both_ways if one in wanted and other in context and one != other}


def _one_set_each(topic: Topic, links: Links, found: Mapping[str, Options]) -> Links:
    """Where several sets would get one entity, the most often named of the sure ones does. Among equals, none does."""
    rivals = defaultdict(list)
    for name_set in topic.name_sets:
        if name_set.id in links:
            rivals[links[name_set.id][0]].append(name_set)

    def claim(name_set: NameSet) -> tuple[bool, int, int]:
        sure = max(found[name_set.id].probabilities()) >= _SURE
        return sure, len(name_set.mentions), max(parse(name).size for name in name_set.variants)

    ranked = (sorted(own, key=claim, reverse=True) if own[1:] else own for own in rivals.values())
    return {best.id: links[best.id] for best, *others in ranked if not others or claim(best) > claim(others[0])}
