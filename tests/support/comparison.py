"""Holding the embedded engine's answers against Neo4j's, for the tests and for benchmarks.store_queries."""

import re

from notables import StoreError
from notables.store import query

MOST_ROWS = 20_000
SECONDS_A_QUERY = 10


def comparable(cypher, rows):
    """Rows have an order only if the query sorts them, and collected lists have none."""

    def plain(value):
        if isinstance(value, list):
            return sorted(map(plain, value), key=repr)
        return round(value, 6) if isinstance(value, float) else value

    texts = [repr({name: plain(value) for name, value in row.items()}) for row in rows]
    return texts if "ORDER BY" in cypher.rpartition("RETURN")[2] else sorted(texts)


def neo4j_rows(server, cypher):
    """`None` if Neo4j itself refuses the query, or it is too large to be worth comparing."""
    import neo4j

    try:
        with server.session() as session:
            records = session.run(neo4j.Query(server.labelled(cypher), timeout=SECONDS_A_QUERY)).fetch(MOST_ROWS + 1)
    except neo4j.exceptions.Neo4jError:
        return None
    rows = [server._plain(dict(record.items())) for record in records]
    return comparable(cypher, rows) if len(rows) <= MOST_ROWS else None


def outcome(embedded, cypher, wanted):
    """ "same", "different", or "refused: " and the start of the reason."""
    try:
        rows = query(cypher, embedded)
    except StoreError as error:
        return f"refused: {re.sub('.*, since ', '', str(error).removeprefix(embedded.name + ': '))[:48]}"
    return "same" if comparable(cypher, rows) == wanted else "different"
