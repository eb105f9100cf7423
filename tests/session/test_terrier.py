import importlib.util
import os
import shutil

import pytest
from support.sessions import DOCUMENTS, LOG

from notables import NotablesError
from notables.session import History, Setup, Turn, read_collection, read_log


@pytest.fixture(scope="module")
def terrier(tmp_path_factory):
    """A retriever on a real Terrier index. PyTerrier fetches its jars from Maven Central on first use."""
    if not (importlib.util.find_spec("pyterrier") and (shutil.which("java") or os.environ.get("JAVA_HOME"))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Java and the pyterrier extra")
    import pyterrier as pt

    meta = {"docno": 20, "text": 200, "title": 80}
    indexer = pt.IterDictIndexer(str(tmp_path_factory.mktemp("terrier")), meta=meta, text_attrs=["title", "text"])
    built = indexer.index({"docno": d.id, "text": d.text, "title": d.title} for d in read_collection([DOCUMENTS]))
    return pt.terrier.Retriever(built, wmodel="BM25", metadata=list(meta))


def top(results, qid, count=1):
    return results[results.qid == qid].sort_values("rank").docno.tolist()[:count]


def test_expansion_tells_equal_queries_apart(terrier, index):
    from notables.session.terrier import Expander

    expander = Expander(read_log(LOG), index=index)
    plain, expanded = terrier(expander.topics()), (expander >> terrier)(expander.topics())
    assert top(plain, "1", 9) == top(plain, "2", 9)
    assert "cat4" in set(top(expanded, "1", 9)) - set(top(plain, "1", 9))
    assert top(expanded, "2")[0].startswith("car")
    assert set(expanded.query_0) == {"jaguar speed", "mercury temperature"}


def test_terrier_stems_and_weighs_the_words(terrier):
    from notables.session.terrier import Expander

    turns = {"a": ["steamboats"] * 9 + ["probes"], "b": ["probes"] * 9 + ['steamboats: "茶" é/1']}
    expander = Expander([History(key, tuple(map(Turn, queries))) for key, queries in turns.items()], Setup("joined"))
    results = (expander >> terrier)(expander.topics())
    assert top(results, "a")[0].startswith("twain") and top(results, "b") == ["planet3"]


@pytest.mark.parametrize("method", ["learnt", "pdel"])
def test_reranking_keeps_the_documents(terrier, method):
    from notables.session.terrier import Reranker

    reranker = Reranker(read_log(LOG), Setup(method))
    plain, reranked = terrier(reranker.topics()), (terrier >> reranker)(reranker.topics())
    assert sorted(top(reranked, "1", 99)) == sorted(top(plain, "1", 99))
    assert top(reranked, "3", 99).index("planet1") < top(plain, "3", 99).index("planet1")
    assert reranker(plain[:0]).empty
    with pytest.raises(NotablesError, match="not a session"):
        reranker(plain.assign(qid="9"))
