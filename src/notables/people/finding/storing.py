"""A trained finder's file, in each of its formats."""

import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import orjson

from notables import files
from notables.errors import ModelError
from notables.files import Source
from notables.learn.forest import Forest
from notables.learn.model_files import load_model, parse_model, save_model
from notables.people.finding.context import ContextNetwork
from notables.people.finding.evidence import LEXICON_COLUMNS, LOWER_CASE_COLUMNS, Evidence
from notables.people.finding.hashing import KeyedRows
from notables.people.finding.pieces import Vocabulary

KIND, FORMAT = "finder", 3
OWN_COLUMNS = {1: 79, 2: 100, 3: 109}
"""How many columns `Features.own` has in each format. Later formats only add columns at the end."""


class Parts(NamedTuple):
    vocabulary: Vocabulary
    evidence: Evidence
    first_pass: Forest
    second_pass: Forest
    cutting: Forest | None


def write_parts(path: Source, parts: Parts) -> None:
    """In a file named ``.npz``, the tables are arrays beside the JSON, and otherwise they are text within it."""
    *tables, network = parts.evidence
    content: dict[str, Any] = {
        "vocabulary": [" ".join(sorted(words)) for words in parts.vocabulary],
        "passes": [parts.first_pass.to_data(), parts.second_pass.to_data()],
        "cutting": parts.cutting and parts.cutting.to_data(),
        "network": network and [np.round(weights, 4) for weights in network[1:]],
    }
    tables += [network.vectors] if network else []
    if not _holds_arrays(path):
        save_model(path, KIND, FORMAT, content | {"evidence": [table.to_data() for table in tables]})
        return
    json = orjson.dumps({"kind": KIND, "format": FORMAT, **content}, option=orjson.OPT_SERIALIZE_NUMPY)
    arrays = (array for table in tables for array in (table.keys, np.ascontiguousarray(table.values)))
    with files.whole_file(path) as draft, draft.open("wb") as stream:
        np.savez(stream, np.frombuffer(json, np.uint8), *arrays)


def read_parts(path: Source) -> Parts:
    """Raises `ModelError` for a file that is no finder, or a damaged one."""
    try:
        if not _holds_arrays(path):
            content = load_model(path, KIND, FORMAT)
            return _parts(content, list(map(KeyedRows.from_data, content["evidence"])))
        with files.open_bytes(path) as stream, np.load(stream) as archive:
            json, *arrays = archive.values()
        return _parts(parse_model(json.tobytes(), path, KIND, FORMAT), list(map(KeyedRows, arrays[::2], arrays[1::2])))
    except (AttributeError, EOFError, LookupError, TypeError, ValueError, zipfile.BadZipFile):
        raise ModelError(f"{path}: a part of this finder is missing or damaged") from None


def _holds_arrays(path: Source) -> bool:
    return str(path).lower().endswith(".npz")


def _parts(content: Mapping[str, Any], tables: list[KeyedRows]) -> Parts:
    vocabulary = Vocabulary(*(frozenset(words.split()) for words in content["vocabulary"]))
    layers = [np.array(weights, np.float32) for weights in content.get("network") or ()]
    network = ContextNetwork(tables.pop(), *layers) if layers else None
    lower_case, lexicon, context, name, spelling = tables
    evidence = Evidence(
        _widened(lower_case, len(LOWER_CASE_COLUMNS)),
        _widened(lexicon, len(LEXICON_COLUMNS)),
        *(context, name, spelling, network),
    )
    first_pass, second_pass = map(Forest.from_data, content["passes"])
    cutting = content.get("cutting") and Forest.from_data(content["cutting"])
    return Parts(vocabulary, evidence, first_pass, _renumbered(second_pass, OWN_COLUMNS[content["format"]]), cutting)


def _widened(table: KeyedRows, columns: int) -> KeyedRows:
    """An older table, with zeros in the columns that its trees never read."""
    missing = columns - table.values.shape[1]
    return KeyedRows(table.keys, np.pad(table.values, [(0, 0), (0, missing)])) if missing else table


def _renumbered(second_pass: Forest, own_columns: int) -> Forest:
    """An older second pass reads columns that now stand further to the right."""
    feature, added = second_pass.feature, OWN_COLUMNS[FORMAT] - own_columns
    return replace(second_pass, feature=np.where(feature >= own_columns, feature + added, feature))
