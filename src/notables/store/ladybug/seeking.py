"""The wording in which Ladybug follows edges from a list of ids, for `notables.store.seek`.

``UNWIND $ids AS i MATCH (n:Label {id: i})-...`` is what Neo4j answers from its index. Ladybug would match that pattern
over the whole graph and join the ids last. It does follow an optional pattern from the node that it knows.
"""

import re
from functools import lru_cache

from notables.store.syntax import clauses

_OPENING = re.compile(
    r"(?P<unwind>\s*+UNWIND \$ids AS \w+\s+MATCH )\((?P<node>\w*)(?P<test>:\w+ ?\{id: ?\w+\})\)"
    r"(?P<arrow>\s*+<?-\[)(?P<edge>\w*)(?=:[\w|]+[] ])"
)


@lru_cache(maxsize=512)
def from_ids(cypher: str) -> str:
    """One of our own queries that opens in that way, with its first pattern made optional and its misses dropped."""
    if not (opening := _OPENING.match(cypher)):
        return cypher
    node, edge, end = opening["node"] or "_n", opening["edge"] or "_r", clauses(cypher)[1].end
    return (
        f"{opening['unwind']}({node}{opening['test']}) OPTIONAL MATCH ({node}){opening['arrow']}{edge}"
        f"{cypher[opening.end() : end]} WITH * WHERE id({edge}) IS NOT NULL {cypher[end:]}"
    )
