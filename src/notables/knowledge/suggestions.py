"""What a user may have meant by a name that nobody has."""

from notables.knowledge.search import is_thing
from notables.store import Graph, open_store, seek
from notables.text import fold

SUGGESTIONS = 5
_LEAST_LIKENESS = 78
_FORMS_COMPARED = 100_000
# A spelling with a slip or two is about as long as the right one, and keeps its start or its end.
_NEAR = f"""MATCH (f:Form)
    WHERE f.id CONTAINS $word
        OR (size(f.id) >= $least AND size(f.id) <= $most AND (f.id STARTS WITH $head OR f.id ENDS WITH $tail))
    RETURN f.id AS id LIMIT {_FORMS_COMPARED}"""
_KNOWN = """UNWIND $ids AS key MATCH (f:Form {id: key})<-[k:KNOWN_AS]-(e:Entity)
    RETURN key, e.id AS who, k.text AS text, e.person AS person, e.sitelinks AS fame, e.standing AS id_kind"""
_WRITTEN = """UNWIND $ids AS key MATCH (f:Form {id: key})<-[:HAS_FORM]-(n:Name)
    RETURN key, n.text AS who, n.text AS text, true AS person, n.mentions AS fame"""


def suggest_names(name: str, graph: Graph) -> list[str]:
    """Near spellings, then longer names with the same words. This reads through all forms, as `names` never does.

    Raises `StoreError` if there is no such graph.
    """
    from rapidfuzz import fuzz

    if not (form := fold(name)):
        return []
    words, edge = form.split(), max(1, min(3, len(form) // 2))
    with open_store(graph) as store:
        near = {"least": len(form) - 2, "most": len(form) + 2, "head": form[:edge], "tail": form[-edge:]}
        likeness = {}
        for row in store.read(_NEAR, word=max(words, key=len), **near):
            score = max(fuzz.ratio(form, row["id"]), fuzz.token_sort_ratio(form, row["id"]))
            likeness[row["id"]] = max(score, _LEAST_LIKENESS + 5) if set(words) <= set(row["id"].split()) else score
        best = sorted((id for id in likeness if likeness[id] >= _LEAST_LIKENESS), key=lambda id: (-likeness[id], id))
        rows = [row for query in (_KNOWN, _WRITTEN) for row in seek(store, query, best[: 100 * SUGGESTIONS])]
    rows.sort(
        key=lambda row: (not row["person"], -likeness[row["key"]], -(row["fame"] or 0), len(row["text"]), row["text"])
    )
    one_each: dict[str, str] = {}
    for row in rows:
        if not is_thing(row | {"key": row["who"]}):
            one_each.setdefault(row["who"], row["text"])
    return list(dict.fromkeys(one_each.values()))[:SUGGESTIONS]
