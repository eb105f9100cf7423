"""Other names, from the graph, of the entities that a query names."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from notables.knowledge import aliases, choose_entity, meanings
from notables.knowledge.linking.choice import LEAST_PROBABILITY
from notables.records import Meaning
from notables.session.terms import (
    STOP_WORDS,
    Terms,
    content_terms,
    heaviest,
    mixed,
    normalised,
    plain_words,
    query_terms,
)
from notables.store import Graph, open_store
from notables.text import fold

MAX_QUERY_WORDS = 32
MAX_NAME_WORDS = 6
TERMS_PER_ENTITY = 6


class OtherNames:
    """Call it with "mark twain river" to get "samuel", "langhorne" and "clemens"."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._found = lru_cache(maxsize=1024)(self._look_up)

    def __call__(self, query: str) -> Terms:
        """Each entity's further terms weigh together what its name does in the query."""
        typed, parts = query_terms(query), []
        for name, others in self._found(query):
            # Shorter terms are initials and particles, which would match anything.
            counts = Counter(t for other in others for t in content_terms(other) if len(t) > 2 and t not in typed)
            parts.append((len(content_terms(name)) / len(typed), normalised(heaviest(counts, TERMS_PER_ENTITY))))
        return mixed(parts)

    def names(self, query: str) -> list[str]:
        return [other for _, others in self._found(query) for other in others]

    def _look_up(self, query: str) -> list[tuple[str, list[str]]]:
        """The longest names in the query that do not overlap, each with all that its entity is called."""
        tokens = plain_words(query.replace("’", "'").replace("'s ", " ").replace("'", ""))[:MAX_QUERY_WORDS]
        spans = {
            range(start, start + size): " ".join(tokens[start : start + size])
            for size in range(MAX_NAME_WORDS, 0, -1)
            for start in range(len(tokens) - size + 1)
            if not STOP_WORDS.issuperset(tokens[start : start + size])
        }
        with open_store(self._graph) as store:
            known = meanings(store, spans.values())
            entities = {name: meant for name, bearers in known.items() if (meant := _meant(name, bearers, query))}
            called = aliases(store, entities.values())
        found, taken = [], set[int]()
        for span, name in spans.items():
            # Link texts are left out: "his father" is no name.
            names = sorted({alias.text for alias in called.get(entities.get(name, ""), ()) if not alias.links})
            if fold(name) in map(fold, names) and taken.isdisjoint(span):
                taken.update(span)
                found.append((name, names))
        return found


def _meant(name: str, bearers: Sequence[Meaning], query: str) -> str | None:
    """The person whom ``rank`` would take the name for; or else its only bearer, or the one with most of its links."""
    for person, probability in choose_entity(name.title(), bearers, text=query)[:1]:
        if probability >= LEAST_PROBABILITY:
            return person.entity
    # That choice is among persons, and a query names places and things too.
    first = bearers[0]
    clear = len(bearers) == 1 or 2 * first.links > sum(bearer.links for bearer in bearers)
    return first.entity if clear and not first.person else None
