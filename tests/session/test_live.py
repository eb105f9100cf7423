import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sessions import DOCUMENTS, ids

from notables import NotablesError
from notables.session import Document, Index, Session, SessionMethod, Task, evidence, read_collection


def states(session):
    return {state.label: state.terms for state in session.states()}


def test_the_session_decides_what_an_ambiguous_query_means(index):
    for earlier, clicked, kind in (("big cats", "cat4", "cat"), ("classic sports car", "car3", "car")):
        session = Session(index).query(earlier).show([clicked]).click(1, 60).query("jaguar")
        assert [name[:3] for name in ids(session.rank(2, unseen=True))] == [kind, kind]
        assert clicked in ids(session.rank()) and clicked not in ids(session.rank(unseen=True))


def test_a_new_subject_is_not_drowned_by_the_old(index):
    session = Session(index)
    for _ in range(5):
        session.query("jaguar rainforest cat").show(["cat1", "cat2", "cat3"]).click(1, 90)
    assert set(ids(session.query("river pilot").rank(2))) == {"twain2", "river1"}


def test_earlier_queries_fade_and_together_count_as_much_as_the_current_one(index):
    current, earlier, *_ = Session(index).query("jaguar deer").query("jaguar caiman").query("jaguar speed").states()
    assert (earlier.label, earlier.weight) == ("earlier queries", pytest.approx(current.weight))
    assert earlier.terms["caiman"] > earlier.terms["deer"]


def test_dwell_is_evidence(index):
    session = Session(index).query("jaguar").show(["cat1", "car1", "cat2", "car2"]).click(2, 3).click("cat2", 90)
    column = evidence.dwell(session.history.turns, index)
    assert column[index.rows(["cat1", "car1", "cat2", "car2"])] == pytest.approx([0, 0.1, 1, 0])


def test_only_terms_that_several_fitting_results_agree_on_are_added():
    war = [
        Document(f"war{n}", f"Civil war causes: slavery and {own}") for n, own in enumerate(["tariffs", "a", "b", "c"])
    ]
    heart = [Document(f"heart{n}", "Heart attack causes") for n in range(12)]
    for index in (Index.build(war + heart), None):
        session = Session(index).query("war causes").show(heart[:6] + war).click("heart0", 60).click("war0", 60)
        assert session.query("US civil war causes").expansion().keys() == {"us", "civil", "war", "causes", "slavery"}


def test_a_misspelt_word_finds_its_documents(index):
    assert Session(index, "current").query("mercruy").rank() == []
    assert ids(Session(index).query("mercruy").rank(1))[0] in {"planet1", "planet2", "metal1", "metal2"}
    assert "spellings" not in states(Session(index).query("mercury"))


@pytest.mark.parametrize("method", SessionMethod)
def test_a_task_sees_nothing_beyond_it(index, method):
    def ranking(task, query="big cats", shown=("cat4", "car1"), click=1):
        return Session(index, method, task).query(query).show(shown).click(click, 50).query("jaguar").rank()

    assert ranking("RL1") == ranking("RL1", "planet", ["metal1"])
    assert ranking("RL2") == ranking("RL2", shown=["metal1"])
    assert ranking("RL3") == ranking("RL3", click=2)
    assert (ranking("RL4") != ranking("RL4", click=2)) == (method in (SessionMethod.LEARNT, SessionMethod.PDEL))


def test_the_default_reads_no_narrative(index):
    assert Session(index, narrative="Sports cars.").query("jaguar").rank() == Session(index).query("jaguar").rank()


def test_the_baselines(index):
    def expansion(method):
        return Session(index, method).query("the big cat").query("cat prey").expansion()

    assert expansion("current") == {"cat": 0.5, "prey": 0.5}
    assert expansion("joined") == {"cat": 0.5, "big": 0.25, "prey": 0.25}
    assert len(rm3 := expansion("rm3")) == 10 and rm3["cat"] > 0.25 > rm3["rainforest"]


def test_indri_gets_words_and_no_syntax_of_the_user():
    assert Session(method="current").query('#od1("Ponies") </x>').indri() == (
        "#weight( 0.333333 od1 0.333333 ponies 0.333333 x )"
    )
    assert Session().query("?").indri() == ""


@pytest.mark.parametrize("method", SessionMethod)
@pytest.mark.parametrize("query", ["", "?!", "xyzzy"])
def test_a_query_with_no_known_word(index, method, query):
    assert Session(index, method).query(query).show([]).rank() == []
    earlier = ids(Session(index, method).query("steamboat").query(query).rank(2))
    assert set(earlier) == (set() if method in (SessionMethod.CURRENT, SessionMethod.RM3) else {"twain1", "twain2"})


def test_reranking_needs_no_index(index):
    session = Session().query("big cats").show([Document("x", "The jaguar hunts prey in the rainforest")]).click(1)
    candidates = [d for d in read_collection([DOCUMENTS]) if d.id in ("car1", "cat3", "planet1")]
    assert ids(session.query("jaguar").rerank(candidates)) == ["cat3", "car1", "planet1"]
    assert session.rerank([]) == []
    assert ids(Session(index).query("planet").rerank(["lost", "cat1", "planet1"])) == ["planet1", "cat1", "lost"]


def test_feedback_from_few_candidates_does_not_overturn_the_session():
    session = Session().query("big cats").show([Document("x", "The jaguar hunts in the rainforest")]).click(1)
    candidates = Document("car", "A jaguar sports car"), Document("cat", "A jaguar in the rainforest")
    assert ids(session.query("jaguar").rerank(candidates)) == ["cat", "car"]


def test_misuse_is_named(index):
    with pytest.raises(NotablesError, match="no query yet"):
        Session(index).rank()
    with pytest.raises(NotablesError, match="needs an index"):
        Session().query("a").rank()
    for target in (0, 2, "cat2"):
        with pytest.raises(NotablesError, match="not among the 1 results"):
            Session(index).query("a").show(["cat1"]).click(target)


TEXT = st.lists(
    st.sampled_from(["tea", "Teas", "the", "milk", "é", "茶", "&amp;", "#"]) | st.text(max_size=4), max_size=4
)


@given(st.lists(TEXT.map(" ".join), max_size=4), st.lists(TEXT.map(" ".join), min_size=1, max_size=3), st.data())
def test_any_session_gives_a_sound_ranking(texts, queries, data):
    documents = [Document(str(number), text, text[:3]) for number, text in enumerate(texts)]
    method, task = data.draw(st.sampled_from(SessionMethod)), data.draw(st.sampled_from(Task))
    session = Session(Index.build(documents[1:]), method, task, narrative=queries[0])
    for query in queries:
        session.query(query).show([*documents, "other"]).click(1, 0)
    assert all(math.isfinite(hit.score) for hit in session.rank())
    assert sorted(ids(session.rerank(documents))) == [document.id for document in documents]
    assert re.fullmatch(r"(#weight\( (\d\.\d+ \w+ )+\))?", session.indri())
