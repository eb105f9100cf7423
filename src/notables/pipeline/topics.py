"""Topics and their articles in the graph."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from notables.ids import short_hash
from notables.pages.stored import Text, delete_text, read_text, write_text
from notables.people.finding import Proposals
from notables.pipeline.drafts import Method, join
from notables.pipeline.locations import Located
from notables.records import Article, Heading, Topic
from notables.store import Store, reach, seek

TOPICS_AT_ONCE = 20

_AROUND_THE_CONCEPT = re.compile(r"^(?:an?\s|the\s)?(?:\w+\s){0,3}?history of (?:the )?|\s\([^()]*\)$", re.IGNORECASE)


class Work(NamedTuple):
    """A topic's articles and their locations, by id and in order, and how to find its people.

    ``proposals`` saves finding the people again. ``is_new`` says that nothing has been derived for it yet.
    """

    name: str
    texts: dict[str, Text]
    locations: dict[str, str]
    method: Method
    proposals: Proposals | None = None
    is_new: bool = False

    @classmethod
    def of(cls, name: str, articles: Iterable[Located], method: Method) -> "Work":
        """An article's id comes from its topic and its title, and from how many before it have that title."""
        work, last = cls(name, {}, {}, method), dict[str, str]()
        for text, location in articles:
            id = last[text.title] = short_hash(last[text.title]) if text.title in last else short_hash(name, text.title)
            work.texts[id], work.locations[id] = text, location
        return work

    @property
    def articles(self) -> list[Located]:
        return [Located(text, self.locations[id]) for id, text in self.texts.items()]

    def topic(self) -> Topic:
        """Its record, as yet without name sets."""
        texts = self.texts.values()
        return Topic(
            id=self.name,
            name=self.name,
            concept=concept(self.name),
            articles=tuple(Article(id, text.title, text.source) for id, text in self.texts.items()),
            sections=tuple(Heading(index, *section) for index, text in enumerate(texts) for section in text.sections),
            sentences=tuple(join(texts)),
        )


def concept(name: str) -> str:
    """What a topic is about: "Georgia" for "History of Georgia (country)"."""
    return _AROUND_THE_CONCEPT.sub("", name.replace("_", " ")) or name


def read_works(store: Store, names: Iterable[str]) -> list[Work]:
    """Those of the named topics that are in the graph, in the order given."""
    names = list(names)
    rows = seek(
        store,
        "UNWIND $ids AS id MATCH (t:Topic {id: id})<-[:COVERS]-(a:Article)"
        " OPTIONAL MATCH (a)-[:READ_FROM]->(l:Location) RETURN t.id AS topic, t.finder AS finder, t.paper AS paper,"
        " a.id AS article, a.position AS position, l.id AS location ORDER BY position",
        names,
    )
    texts = read_text(store, [row["article"] for row in rows])
    works: dict[str, Work] = {}
    for row in rows:
        work = works.setdefault(row["topic"], Work(row["topic"], {}, {}, Method(row["finder"], row["paper"])))
        work.texts[row["article"]], work.locations[row["article"]] = texts[row["article"]], row["location"] or ""
    return [works[name] for name in names if name in works]


def write_works(store: Store, works: Sequence[Work], stored: Mapping[str, Work]) -> None:
    """Make the graph hold these topics' text, where it held ``stored``. They are stale until they are derived."""
    before = [stored[work.name] for work in works if work.name in stored]
    old = {id: article for work in before for id, article in zip(work.texts, work.articles, strict=True)}
    new = {id: article for work in works for id, article in zip(work.texts, work.articles, strict=True)}
    same = {id for id in old.keys() & new.keys() if _but_for_the_source(old[id]) == _but_for_the_source(new[id])}
    changed = {id: article for id, article in new.items() if id not in same}
    topics = [{"id": w.name, "name": w.name, "concept": concept(w.name), **w.method._asdict()} for w in works]
    store.merge("Topic", [{**topic, "stale": True} for topic in topics])
    delete_articles(store, [id for id in old if id not in same])
    write_text(store, {id: article.text for id, article in changed.items()})
    store.merge(
        "Article",
        [{"id": id, "position": at, "source": w.texts[id].source} for w in works for at, id in enumerate(w.texts)],
    )
    locations = [{"src": id, "dst": article.location} for id, article in changed.items() if article.location]
    store.merge("Location", [{"id": edge["dst"]} for edge in locations])
    store.link("Article-READ_FROM-Location", locations)
    store.link("Article-COVERS-Topic", [{"src": id, "dst": w.name} for w in works for id in w.texts if id in changed])


def delete_articles(store: Store, ids: Sequence[str]) -> None:
    """With their locations, and the entities that only their links brought in."""
    linked = reach(store, "(:Article {id: id})-[:LINKS_TO]->(found:Entity)", ids)
    locations = reach(store, "(:Article {id: id})-[:READ_FROM]->(found:Location)", ids)
    delete_text(store, ids)
    store.prune("Entity", linked)
    store.prune("Location", locations)


def _but_for_the_source(article: Located) -> Located:
    """The same file may be typed in another way, which is no reason to write its text again."""
    return article._replace(text=article.text._replace(source=""))


def stale_topics(store: Store) -> Iterator[list[str]]:
    names = sorted(row["id"] for row in store.read("MATCH (t:Topic) WHERE t.stale RETURN t.id AS id"))
    return (names[start : start + TOPICS_AT_ONCE] for start in range(0, len(names), TOPICS_AT_ONCE))
