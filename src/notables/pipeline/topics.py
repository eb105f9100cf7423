"""Topics and their articles in the graph."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from notables.pages.stored import Text, delete_text, read_text, write_text
from notables.people.finding import Proposals
from notables.pipeline.drafts import Method, join
from notables.records import Article, Heading, Topic
from notables.store import Store, reach, seek

TOPICS_AT_ONCE = 20

_AROUND_THE_CONCEPT = re.compile(r"^(?:an?\s|the\s)?(?:\w+\s){0,3}?history of (?:the )?|\s\([^()]*\)$", re.IGNORECASE)


class Work(NamedTuple):
    """A topic's articles, by id and in order, and how to find its people. ``proposals`` saves finding them again."""

    name: str
    texts: dict[str, Text]
    method: Method
    proposals: Proposals | None = None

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
        " RETURN t.id AS topic, t.finder AS finder, t.paper AS paper, a.id AS article, a.position AS position"
        " ORDER BY position",
        names,
    )
    texts = read_text(store, [row["article"] for row in rows])
    works: dict[str, Work] = {}
    for row in rows:
        work = works.setdefault(row["topic"], Work(row["topic"], {}, Method(row["finder"], row["paper"])))
        work.texts[row["article"]] = texts[row["article"]]
    return [works[name] for name in names if name in works]


def write_works(store: Store, works: Sequence[Work], stored: Mapping[str, Work]) -> None:
    """Make the graph hold these topics' text, where it held ``stored``. They are stale until they are derived."""
    old = {id: text for work in works if work.name in stored for id, text in stored[work.name].texts.items()}
    topic_of = {id: work.name for work in works for id in work.texts}
    changed = {id: text for work in works for id, text in work.texts.items() if old.get(id) != text}
    topics = [{"id": w.name, "name": w.name, "concept": concept(w.name), **w.method._asdict()} for w in works]
    store.merge("Topic", [{**topic, "stale": True} for topic in topics])
    delete_articles(store, [id for id in changed if id in old])
    write_text(store, changed)
    store.merge("Article", [{"id": id, "position": at} for work in works for at, id in enumerate(work.texts)])
    store.link("Article-COVERS-Topic", [{"src": id, "dst": topic_of[id]} for id in changed])


def delete_articles(store: Store, ids: Sequence[str]) -> None:
    """With the entities that only their links brought in."""
    linked = reach(store, "(:Article {id: id})-[:LINKS_TO]->(found:Entity)", ids)
    delete_text(store, ids)
    store.prune("Entity", linked)


def stale_topics(store: Store) -> Iterator[list[str]]:
    names = sorted(row["id"] for row in store.read("MATCH (t:Topic) WHERE t.stale RETURN t.id AS id"))
    return (names[start : start + TOPICS_AT_ONCE] for start in range(0, len(names), TOPICS_AT_ONCE))
