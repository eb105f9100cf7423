import math

import pytest
from pytest import approx
from support.sessions import write

from notables import InputError, NotablesError
from notables.session import Hit, Run, read_run, score_runs

SECOND = 1 / math.log2(3)


def run(tag="mine.RL2", **rankings):
    return Run(tag, {key[1:]: [Hit(name, -n) for n, name in enumerate(names)] for key, names in rankings.items()})


@pytest.fixture
def log(tmp_path):
    """Sessions 1 and 2 are on topic 1 and were shown "a"; session 3 is on topic 2 and was shown "x"."""
    sessions = (1, 1, "a"), (2, 1, "a"), (3, 2, "x")
    rows = [{"session": s, "topic": t, "query": "q", "results": [shown]} for s, t, shown in sessions for _ in "12"]
    return write(tmp_path, "log.jsonl", rows)


def test_plain_and_2012_gains(tmp_path):
    qrels = write(tmp_path, "qrels", "1 0 spam -2\n1 0 nav 4\n1 0 high 2\n1 0 key 3\n")
    ranked = [run(s1=["spam", "nav"])]
    assert score_runs(ranked, qrels)[0].value == approx(4 * SECOND / (4 + 3 * SECOND + 2 / 2))
    assert score_runs(ranked, qrels, grades="trec2012")[0].value == approx(3 * SECOND / (15 + 7 * SECOND + 3 / 2))


def test_a_session_missing_from_the_run_counts_0(tmp_path):
    [score] = score_runs([run(s1="a")], write(tmp_path, "qrels", "1 0 a 1\n2 0 a 1\n"), measure="P@1")
    assert score == ("RL2", "mine", "P@1", 0.5, None, None, 2)


def test_it_finds_whether_judgments_number_topics_or_sessions(tmp_path, log):
    ranked = [run(s1="a", s2="a", s3="x")]
    by_topic, by_session = write(tmp_path, "t", "1 0 a 1\n2 0 x 1"), write(tmp_path, "s", "1 0 a 1\n2 0 a 1\n3 0 x 1")
    assert [score_runs(ranked, qrels, log)[0].value for qrels in (by_topic, by_session)] == [1, 1]
    assert score_runs(ranked, by_topic, topic_map=write(tmp_path, "map", "1 1\n2 1\n3 2"))[0].value == 1
    assert score_runs(ranked, by_topic, judged_by="session")[0].value == 0.5
    with pytest.raises(InputError, match="if it numbers topics"):
        score_runs(ranked, by_topic)
    with pytest.raises(InputError, match="cannot tell"):
        score_runs(ranked, write(tmp_path, "q", "1 0 z 1\n2 0 z 1"), log)


def test_shown_results_leave_both_run_and_judgments(tmp_path, log):
    qrels = write(tmp_path, "qrels", "3 0 x 2\n3 0 y 1")
    assert score_runs([run(s3="xzy")], qrels, log, without_shown=True)[0].value == approx(SECOND)
    with pytest.raises(NotablesError, match="give the log"):
        score_runs([run(s3="x")], qrels, without_shown=True)


def test_the_paired_test_counts_topics_and_not_their_sessions(tmp_path):
    sessions = range(1, 13)
    runs = [run(**{f"s{number}": names for number in sessions}) for names in ("ba", "ab")]
    qrels = write(tmp_path, "qrels", "".join(f"{number} 0 a 1\n" for number in sessions))
    two_topics = write(tmp_path, "map", "".join(f"{number} {number % 2 + 1}\n" for number in sessions))
    better = score_runs(runs, qrels)[1]
    assert better.change == approx(1 - SECOND) and better.p < 0.01
    assert score_runs(runs, qrels, topic_map=two_topics)[1].p == approx(0.5, abs=0.03)


def test_a_run_is_read_by_score_and_named_by_its_file(tmp_path):
    path = write(tmp_path, "cwi.RL3", "1 Q0 b 1 -2 cwi\r\n\r\n1\tQ0\ta\t2\t1e0\tcwi\r\n")
    assert read_run(path) == Run("cwi", {"1": [Hit("a", 1), Hit("b", -2)]})
    assert score_runs([path], write(tmp_path, "qrels", "1 0 a 1"))[0][:4] == ("RL3", "cwi", "nDCG@10", 1)


@pytest.mark.parametrize(
    ("ranked", "qrels", "message"),
    [
        ("1 Q0 a 1 1", "1 0 a 1", "run:1: expected 6 columns"),
        ("1 Q0 a 1 nan t", "1 0 a 1", "run:1: 'nan' is not a score"),
        ("1 Q0 a 1 2 t\n1 Q0 a 2 1 t", "1 0 a 1", "run:2: a stands twice"),
        ("1 Q0 a 1 1 t", "1 0 a 0.5", "qrels:1: the grade 0.5"),
        ("1 Q0 a 1 1 t", "", "qrels: no rows"),
        ("1 Q0 a 1 1 t", "2 0 a 1", "no judgments for any session"),
    ],
)
def test_bad_files_are_located(tmp_path, ranked, qrels, message):
    with pytest.raises(InputError, match=message):
        score_runs([write(tmp_path, "run", ranked)], write(tmp_path, "qrels", qrels))


@pytest.mark.parametrize("measure", ["nope", "P@", "P", "nDCG(x=1)@3", "P@0", "nDCG@-1", "P(rel=0)@5"])
def test_a_bad_measure_is_named(tmp_path, measure):
    with pytest.raises(NotablesError, match="cannot compute"):
        score_runs([run(s1="a")], write(tmp_path, "qrels", "1 0 a 1"), measure=measure)
