"""Which topics a graph holds, and which of them must be derived again."""

from collections.abc import Iterable

from notables.store.base import Store


def topic_names(store: Store) -> list[str]:
    return sorted(row["id"] for row in store.read("MATCH (t:Topic) RETURN t.id AS id"))


def mark_stale(store: Store, names: Iterable[str]) -> None:
    """Note that these topics must be derived again. Call it before changing what they depend on."""
    store.merge("Topic", [{"id": name, "stale": True} for name in names])
