"""Features that are Cypher queries: ours in ``cypher/features``, and a user's in any folder."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from notables import files
from notables.errors import InputError, NotablesError
from notables.features.values import Described, Values
from notables.files import Source
from notables.pipeline import mention_id
from notables.records import Topic
from notables.store import Store, query

_LABELS = re.compile(r":\s*`?(?:Timeline|LABELLED_BY)\b", re.IGNORECASE)


def read_queries(folder: Source) -> dict[str, str]:
    """The text of a user's ``.cypher`` files, by file name."""
    paths = [path for path in files.walk([folder]) if files.suffix(path) == ".cypher"]
    if not Path(folder).exists() or not paths:
        raise InputError(folder, "no .cypher file here")
    queries = {}
    for path in paths:
        if (name := Path(path).name) in queries:
            raise InputError(path, "another query has the same file name")
        queries[name] = files.read_text(path)
        if _LABELS.search(queries[name]):
            raise InputError(path, "a feature must not read timelines or labels, which are what a model predicts")
    return queries


def describe(store: Store, topics: Sequence[Topic], queries: Mapping[str, str], *, ours: bool) -> list[Described]:
    """Run each query once for all the topics. Unless it is ``ours``, it is checked and can only read, since it may
    come from a model's file.

    A row has an id in its ``name_set`` or ``mention`` column. Each other column is a feature: a number or a truth
    value as it is, and a text or list of texts as one indicator for each, named ``column=text``.
    """
    found: dict[tuple[str, str], Values] = {}
    ids = [topic.id for topic in topics]
    for name, cypher in queries.items():
        try:
            rows = store.read(cypher, topics=ids) if ours else query(cypher, store, {"topics": ids})
        except NotablesError as error:
            raise InputError(name, str(error)) from None
        for row in rows:
            if (kind := "mention" if "mention" in row else "name_set") not in row:
                raise InputError(name, "a feature query must return a column called name_set or mention")
            values = found.setdefault((kind, row.pop(kind)), {})
            for column, value in row.items():
                values.update(_values(name, column, value))
    of_mentions = any(kind == "mention" for kind, _ in found)
    return [
        Described(
            [found.get(("name_set", name_set.id), {}) for name_set in topic.name_sets],
            [[found.get(("mention", mention_id(topic, m)), {}) for m in s.mentions] for s in topic.name_sets]
            if of_mentions
            else (),
        )
        for topic in topics
    ]


def _values(file: str, column: str, value: Any) -> Values:
    if value is None:
        return {}
    if isinstance(value, int | float) and math.isfinite(value):
        return {column: value}
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(file, f"the column {column!r} must hold numbers, truth values or texts, not {value!r}")
    return {f"{column}={'_'.join(text.split())}": 1 for text in texts}
