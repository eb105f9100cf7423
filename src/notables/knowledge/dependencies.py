"""What each topic looks for in the knowledge, so that a load need not derive the topics that it cannot change."""

from collections.abc import Iterable, Iterator, Sequence

from notables.knowledge.linking.candidates import sought_forms
from notables.knowledge.lookup import title_form
from notables.records import Topic
from notables.store import Store
from notables.text import fold, title_key


def sought_rows(topics: Sequence[Topic], strings: Sequence[Iterable[str]]) -> list[dict[str, str]]:
    """The topics' Sought nodes. ``strings`` are, for each, its possible names, and the forms of its real ones."""
    rows = []
    for topic, own in zip(topics, strings, strict=True):
        keys = {
            *map(fold, own),
            *(link.target for sentence in topic.sentences for link in sentence.links),
            *(title_form(link.target) for sentence in topic.sentences for link in sentence.links),
            *(form for name_set in topic.name_sets for form in sought_forms(name_set.variants)),
            *map(title_key, [topic.concept, *(article.title for article in topic.articles)]),
            *(name_set.entity for name_set in topic.name_sets if name_set.entity),
        }
        rows.append({"id": topic.id, "keys": "\n".join(sorted(keys))})
    return rows


def read_sought(store: Store) -> Iterator[tuple[str, str]]:
    """Each topic with each Form id and entity id that it depends on."""
    for batch in store.scan("Sought"):
        for row in batch.to_pylist():
            yield from ((row["id"], key) for key in row["keys"].split("\n"))
