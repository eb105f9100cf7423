"""Make Ladybug start a query from the ids that it was given.

Queries open with ``UNWIND $ids AS i MATCH (n:Label {id: i})-...``, which Neo4j answers from its index. Ladybug matches
that pattern over the whole graph and joins the ids last. Other wordings of the query keep it to what the ids reach.
"""

import re
from typing import Any

from notables.store.syntax import code_of, end_of_clause

_OPENING = re.compile(
    r"\s*+UNWIND \$(?P<ids>\w+) AS (?P<item>\w+)\s+MATCH "
    r"(?P<start>\((?P<node>\w*):(?P<label>\w+) ?\{id: ?(?P<key>[\w.]+)\}\))\s*+<?-\[(?P<edge>\w*):[\w|]+[] ]"
)
_MOST_TOPICS_TO_FILTER = 200


def seeking(cypher: str, parameters: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A query and parameters with the same result, and a better plan if it opens in that way."""
    code = code_of(cypher)
    opening = _OPENING.match(code)
    if not opening or "RETURN *" in code:
        return cypher, parameters
    node, edge, label, item = opening["node"] or "_n", opening["edge"] or "_r", opening["label"], opening["item"]
    ids = parameters.get(opening["ids"], ())
    used_later = re.compile(rf"(?<![.$])\b{item}\b").search(code, opening.end())
    if label == "Topic" and opening["key"] == item and not used_later and _few_and_distinct(ids):
        # Topics are few, and the planner starts from a filter.
        rest = cypher[opening.end("start") :]
        return f"MATCH ({node}:Topic) WHERE {node}.id IN ${opening['ids']} MATCH ({node}){rest}", parameters
    end = end_of_clause(code, opening.end())
    pattern = cypher[opening.end("start") : opening.start("edge")] + edge + cypher[opening.end("edge") : end]
    if len(ids) == 1 and opening["key"] == item and not (used_later and used_later.start() < end):
        one = f"MATCH ({node}:{label} {{id: $_one}}){pattern} WITH *, {node}.id AS {item} {cypher[end:]}"
        return one, parameters | {"_one": ids[0]}
    # An optional pattern is always followed from the node that is known.
    return (
        f"{cypher[: opening.start('start')]}({node}:{label} {{id: {opening['key']}}}) "
        f"OPTIONAL MATCH ({node}){pattern} WITH * WHERE id({edge}) IS NOT NULL {cypher[end:]}"
    ), parameters


def _few_and_distinct(ids: Any) -> bool:
    return len(ids) <= _MOST_TOPICS_TO_FILTER and len(set(ids)) == len(ids)
