import gzip
import math
import os
import shutil
from collections import Counter
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sessions import DOCUMENTS, ids, write

from notables import InputError, NotablesError, Report
from notables.session import (
    Document,
    Index,
    Session,
    Task,
    counts,
    index_file,
    load_weights,
    open_index,
    read_collection,
    save_weights,
)
from notables.session.terms import query_terms

STORED = Path(__file__).parents[1] / "stored" / "session"
TEXTS = st.lists(st.lists(st.sampled_from(["x", "y", "z", "w"]), max_size=9), min_size=1, max_size=6)


@given(TEXTS, st.dictionaries(st.sampled_from(["x", "y", "q"]), st.floats(0.1, 3)))
def test_scores_are_dirichlet_query_likelihood(texts, query):
    collection = [word for text in texts for word in text]
    background = {word: collection.count(word) / len(collection) for word in query if word in collection}
    expected = {
        str(n): sum(query[w] * math.log((text.count(w) + 7 * p) / (len(text) + 7) / p) for w, p in background.items())
        for n, text in enumerate(texts)
        if query.keys() & text
    }
    hits = Index.build((Document(str(n), " ".join(text)) for n, text in enumerate(texts)), mu=7).search(query)
    assert dict(hits) == pytest.approx(expected, abs=1e-5)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@given(st.lists(st.lists(st.integers(0, 4), max_size=6), max_size=6), st.integers(1, 9))
def test_counts_are_the_same_in_pieces_of_any_size(rows, size):
    words = np.array([word for row in rows for word in row], dtype=np.int32)
    with mock.patch.object(counts, "CELLS_AT_ONCE", size):
        table = counts.Counts.of(words, np.cumsum([0, *map(len, rows)]), np.arange(5, dtype=np.int32))
        turned = table.transposed(5)
    assert [dict(zip(*table.row(n), strict=True)) for n in range(len(rows))] == list(map(Counter, rows))
    for word in range(5):
        found = list(zip(*turned.row(word), strict=True))
        assert found == [(n, row.count(word)) for n, row in enumerate(rows) if word in row]
    assert table.fits(len(rows), 5) and not table.fits(len(rows) + 1, 5)


def test_spellings_of_a_word_are_one_term():
    assert query_terms("The <b>CAFÉS</b> &amp; cafe\u0301's") == ["cafe", "cafe"]
    assert query_terms("The Who") == ["the", "who"]
    assert len(query_terms("&#" + "1" * 6400 + ";")) == 100


def test_smoothing_follows_the_length_of_documents():
    assert [Index.build([Document("a", "x " * size)]).whole.mu for size in (10, 200, 5000)] == [100, 500, 2500]
    with pytest.raises(NotablesError, match="mu must be"):
        Index.build([], mu=0)


def test_of_two_documents_with_one_id_the_first_is_kept():
    report = Report()
    index = Index.build([Document("a", "x"), Document("a", "y")], report=report)
    assert (list(index.terms), report.counts["repeated documents left out"]) == (["x"], 1)


def test_trec_text(tmp_path):
    text = (
        "<DOC>\r\n<DOCNO> d1 </DOCNO>\r\n<HEADLINE>Tea</HEADLINE><TEXT>\r\n<P>1 < 2 cups</P>\r\n</TEXT>\r\n</DOC>"
        "<doc><docno>d2</docno><DOCHDR>http 200</DOCHDR>milk</doc>\n"
    )
    (tmp_path / "ap88.gz").write_bytes(gzip.compress(text.encode()))
    found = [(d.id, d.title, d.text.split()) for d in read_collection([tmp_path])]
    assert found == [("d1", "Tea", ["1", "<", "2", "cups"]), ("d2", "", ["milk"])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<DOC>\n<DOCNO>a</DOCNO>\n", ":1: this <DOC> has no </DOC>"),
        ("<DOC>\n<DOC>\n", ":2: <DOC> and </DOC> do not pair up"),
        ("\n<DOC>text</DOC>", ":2: no <DOCNO>"),
        ('{"id": "a", "text": "x"}\n{"id": ', ":2: not a whole JSON object"),
        ([{"text": "x"}], ":1: no document id"),
        ([{"id": "a b", "text": "x"}], ":1: the document id must be one word"),
        ([{"id": "a", "abstract": "x"}], "no document has any of the fields"),
        ("", "no documents"),
    ],
)
def test_a_bad_collection_is_located(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        open_index(write(tmp_path, "collection", content))


def test_a_saved_index_is_reused_until_the_collection_changes(tmp_path):
    collection, saved = write(tmp_path, "c.jsonl", [{"id": "a", "text": "tea"}]), tmp_path / "index"
    open_index(collection, saved)
    report = Report()
    assert ids(open_index(collection, saved, report=report).search({"tea": 1})) == ["a"]
    assert not report.counts
    before = collection.stat()
    write(tmp_path, "c.jsonl", [{"id": "b", "text": "tea"}])
    os.utime(collection, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ids(open_index(saved=saved).search({"tea": 1})) == ["b"]
    collection.unlink()
    assert ids(open_index(saved=saved).search({"tea": 1})) == ["b"]


def test_a_saved_index_ranks_as_a_fresh_one(tmp_path, index):
    open_index(DOCUMENTS, tmp_path / "index")
    assert Session(open_index(saved=tmp_path / "index")).query("cats").rank() == Session(index).query("cats").rank()


def test_a_file_that_is_no_index_is_not_replaced(tmp_path):
    notes = write(tmp_path, "notes.txt", "mine")
    with pytest.raises(InputError, match="not a session index"):
        open_index(DOCUMENTS, notes)
    assert notes.read_text() == "mine"


def test_a_damaged_index_or_one_of_another_format_is_refused(tmp_path, monkeypatch):
    saved = tmp_path / "index"
    open_index(DOCUMENTS, saved)
    (tmp_path / "damaged").write_bytes(saved.read_bytes().replace(b"rainforest", b"rainfarest"))
    with pytest.raises(InputError, match="damaged"):
        open_index(saved=tmp_path / "damaged")
    monkeypatch.setattr(index_file, "FORMAT", 1)
    with pytest.raises(InputError, match="format 2, not 1"):
        open_index(saved=saved)


@pytest.mark.parametrize("weights", ["weights-1.json", "weights-2.json"])
@pytest.mark.parametrize("saved", ["index-1.npz", "index-2.npz"])
def test_the_stored_index_and_weights_still_open(tmp_path, saved, weights):
    index = open_index(saved=shutil.copy(STORED / saved, tmp_path))
    session = Session(index, model=load_weights(STORED / weights))
    assert ids(session.query("jaguar e type sports cars").rank(1)) == ["car1"]
    assert (tmp_path / saved).read_bytes() == (STORED / saved).read_bytes()
    assert index.opening("car1").lower().startswith("jaguar e")


def test_every_weight_of_format_1_still_counts(tmp_path, index):
    def ranking(model):
        session = Session(index, model=model).query("jaguar cat").show(["cat1", "car1", "cat2", "cat3"]).click(3, 9)
        return session.query("jaguar speed rainforrest").rank()

    model = load_weights(STORED / "weights-1.json")
    before = ranking(model)
    for part in model[Task.RL4]:
        for name in part.keys() - {"other names", "encyclopedia"}:  # The example has no graph and no such title.
            with mock.patch.dict(part, {name: part[name] + 1}):
                assert ranking(model) != before, name
    save_weights(model, tmp_path / "again.json")
    assert load_weights(tmp_path / "again.json") == model
