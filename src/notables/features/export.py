"""A feature table as Parquet, CSV or SVMlight."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from notables import files
from notables.errors import InputError
from notables.features.table import FeatureTable, Row
from notables.files import Source
from notables.output import Format, text_output, write_rows

_SVMLIGHT = (".svm", ".svmlight", ".libsvm")
ENDINGS = (".parquet", ".csv", ".jsonl", *_SVMLIGHT)
OPEN_COLUMN = "indicators"
"""Holds the features from open lists (words, types), which would make a hundred thousand columns of zeros."""
_SVMLIGHT_LABELS = {True: "+1", False: "-1", None: "0"}


def check_output(out: Source | None, columns: Source | None, inputs: Sequence[Source] = ()) -> None:
    """Refuse a bad name, which is best done before the features are worked out."""
    if columns is not None and (out is None or files.suffix(out) not in _SVMLIGHT):
        raise InputError(columns, "only an SVMlight file (.svm) has numbered columns")
    if out is not None:
        if Path(out).suffix.lower() not in ENDINGS:
            raise InputError(out, f"the ending must be one of {', '.join(ENDINGS)}")
        files.refuse_overwrite(out, [*inputs, *filter(None, [columns])])


def write_features(
    table: FeatureTable, out: Source | None = None, *, columns: Source | None = None, inputs: Sequence[Source] = ()
) -> None:
    """Write to a file whose ending picks the format, or as CSV to standard output.

    SVMlight has numbers for columns, so their names go to ``<out>.columns``, one a line. Pass that file as
    ``columns`` to number a later export the same way.
    Raises `InputError` for an unknown ending, or a file that cannot be written.
    """
    check_output(out, columns, inputs)
    if out is None or (ending := files.suffix(out)) == ".csv":
        rows = (row | {OPEN_COLUMN: orjson.dumps(row[OPEN_COLUMN]).decode()} for row in _wide_rows(table))
        write_rows(rows, Format.CSV, out)
    elif ending == ".jsonl":
        write_rows(_wide_rows(table), Format.JSONL, out)
    elif ending == ".parquet":
        _write_parquet(table, out)
    else:
        _write_svmlight(table, out, files.read_text(columns).splitlines() if columns else table.columns, inputs)


def _lines(table: FeatureTable) -> Iterator[tuple[Row, list[tuple[str, float]]]]:
    for row, (start, end) in zip(table.rows, pairwise(table.starts), strict=True):
        names = (table.columns[place] for place in table.places[start:end].tolist())
        yield row, list(zip(names, table.cells[start:end].tolist(), strict=True))


def _wide_rows(table: FeatureTable) -> Iterator[dict[str, Any]]:
    zeros = {column: 0.0 for column in table.columns if "=" not in column}
    for row, cells in _lines(table):
        yield {
            **row._asdict(),
            "label": None if row.label is None else int(row.label),
            **zeros,
            **{name: value for name, value in cells if name in zeros},
            OPEN_COLUMN: {name: value for name, value in cells if name not in zeros},
        }


def _write_parquet(table: FeatureTable, out: Source) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    is_open = np.array(["=" in column for column in table.columns], dtype=bool)
    in_map = is_open[table.places]
    owners = np.repeat(np.arange(len(table.rows)), np.diff(table.starts))
    fixed = np.zeros((np.count_nonzero(~is_open), len(table.rows)))
    fixed[(np.cumsum(~is_open) - 1)[table.places[~in_map]], owners[~in_map]] = table.cells[~in_map]
    data = {field: pa.array([getattr(row, field) for row in table.rows], pa.string()) for field in Row._fields[:-1]}
    data["label"] = pa.array([row.label for row in table.rows], pa.bool_()).cast(pa.int8())
    data.update(zip(compress(table.columns, ~is_open), fixed, strict=True))
    names = pa.array(table.columns, pa.string()).take(table.places[in_map])
    starts = np.searchsorted(np.flatnonzero(in_map), table.starts).astype("int32")
    data[OPEN_COLUMN] = pa.MapArray.from_arrays(starts, names, table.cells[in_map])
    with files.whole_file(out) as draft:
        parquet.write_table(pa.table(data), draft)


def _write_svmlight(table: FeatureTable, out: Source, columns: list[str], inputs: Sequence[Source]) -> None:
    """scikit-learn's writer has no comment for each line, which is where the ids go."""
    numbers = {column: number for number, column in enumerate(columns, 1)}
    topics: dict[str, int] = {}
    with text_output(out) as stream, text_output(f"{out}.columns", inputs) as names:
        names.writelines(f"{column}\n" for column in columns)
        for row, cells in _lines(table):
            numbered = sorted((numbers[name], value) for name, value in cells if name in numbers)
            features = " ".join(f"{number}:{value:.9g}" for number, value in numbered)
            query = topics.setdefault(row.topic, len(topics) + 1)
            stream.write(f"{_SVMLIGHT_LABELS[row.label]} qid:{query} {features} # {row.id}\n")
