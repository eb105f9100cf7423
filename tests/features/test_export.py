import csv
import json

import numpy as np
import pytest
from pyarrow import parquet
from sklearn.datasets import load_svmlight_file
from support.corpus import EXAMPLES, MANIFEST

from notables import InputError
from notables.features import write_features
from notables.ranking import feature_table

GROUPS = ["structure", "sentences"]


@pytest.fixture(scope="module")
def table():
    return feature_table(manifest=MANIFEST, groups=GROUPS, level="name")


def cells(table):
    return [{c: v for c, v in zip(table.columns, row, strict=True) if v} for row in table.matrix.toarray()]


def flat(row, indicators):
    return {name: float(value) for name, value in row.items() if "." in name and float(value)} | indicators


def test_parquet_and_csv_hold_the_table(table, tmp_path):
    write_features(table, tmp_path / "f.parquet")
    write_features(table, tmp_path / "f.csv")
    arrow = parquet.read_table(tmp_path / "f.parquet").to_pylist()
    text = list(csv.DictReader((tmp_path / "f.csv").read_text("utf-8").splitlines()))
    assert [flat(row, dict(row["indicators"])) for row in arrow] == cells(table)
    assert [flat(row, json.loads(row["indicators"])) for row in text] == cells(table)
    for rows in arrow, text:
        assert [(row["id"], int(row["label"])) for row in rows] == [(row.id, row.label) for row in table.rows]
    assert len({row.id for row in table.rows}) == len(table.rows)


def test_svmlight_is_read_by_scikit_learn_and_keeps_its_numbers_for_a_later_export(table, tmp_path):
    write_features(table, tmp_path / "f.svm")
    matrix, labels, topics = load_svmlight_file(tmp_path / "f.svm", query_id=True, zero_based=False)
    assert (tmp_path / "f.svm.columns").read_text().splitlines() == table.columns
    np.testing.assert_allclose(matrix.toarray(), table.matrix.toarray()[:, : matrix.shape[1]])
    assert [label > 0 for label in labels] == [row.label for row in table.rows]

    later = feature_table(EXAMPLES / "articles/Mexico.md", topic="Mexico", groups=GROUPS, level="name")
    write_features(later, tmp_path / "g.svm", columns=tmp_path / "f.svm.columns")
    again, labels = load_svmlight_file(tmp_path / "g.svm", n_features=matrix.shape[1], zero_based=False)
    assert (again != matrix[topics == 2]).nnz == 0
    assert set(labels) == {0}


@pytest.mark.parametrize("name", ["f.parquet", "f.csv", "f.svm", "f.jsonl"])
def test_a_text_without_people_gives_an_empty_table(tmp_path, name):
    (tmp_path / "a.txt").write_text("Rain fell all day.")
    write_features(feature_table(tmp_path / "a.txt"), tmp_path / name)
    assert parquet.read_table(tmp_path / name).num_rows == 0 if "parquet" in name else not (tmp_path / name).read_text()


def test_an_unknown_ending_is_refused(table, tmp_path):
    with pytest.raises(InputError, match=r"ending must be one of \.parquet"):
        write_features(table, tmp_path / "f.xlsx")
