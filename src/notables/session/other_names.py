"""Other names, from the graph, of the entities that a query names."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from notables.knowledge import aliases, meanings
from notables.records import Meaning
from notables.session.terms import STOP_WORDS, Terms, content_terms, heaviest, mixed, normalised, query_terms, words
from notables.store import Graph, open_store
from notables.text import fold

MAX_QUERY_WORDS = 32
MAX_NAME_WORDS = 6
TERMS_PER_ENTITY = 6
CLEAR_LEAD = 2
"""How many times as many links, or Wikipedias, one meaning of a name needs over the next."""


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
        tokens = words(query.replace("’", "'").replace("'s ", " ").replace("'", ""))[:MAX_QUERY_WORDS]
        spans = {
            range(start, start + size): " ".join(tokens[start : start + size])
            for size in range(MAX_NAME_WORDS, 0, -1)
            for start in range(len(tokens) - size + 1)
            if not STOP_WORDS.issuperset(tokens[start : start + size])
        }
        with open_store(self._graph) as store:
            known = meanings(store, spans.values())
            entities = {name: options[0].entity for name, options in known.items() if _is_clear(options)}
            called = aliases(store, entities.values())
        found, taken = [], set[int]()
        for span, name in spans.items():
            # Link texts are left out: "his father" is no name.
            names = sorted({alias.text for alias in called.get(entities.get(name, ""), ()) if not alias.links})
            if fold(name) in map(fold, names) and taken.isdisjoint(span):
                taken.update(span)
                found.append((name, names))
        return found


def _is_clear(options: Sequence[Meaning]) -> bool:
    if len(options) == 1:
        return True
    first, second = options[:2]
    return first.links > CLEAR_LEAD * second.links if first.links else first.sitelinks > CLEAR_LEAD * second.sitelinks
