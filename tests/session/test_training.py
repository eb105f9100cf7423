import pytest
from support.sessions import LOG, QRELS, write

from notables import ModelError
from notables.session import (
    compare,
    cross_validate,
    load_weights,
    open_index,
    read_judgments,
    read_log,
    save_weights,
    train_weights,
)


@pytest.fixture
def judged():
    histories = read_log(LOG)
    return histories, read_judgments(QRELS, histories)


def regraded(judgments, sessions, grades):
    return judgments._replace(grades=judgments.grades | {session: grades(session) for session in sessions})


def test_weights_follow_the_judgments(index, judged):
    histories, judgments = judged
    clicked = {h.id: {turn.results[c.position].id for turn in h.turns for c in turn.clicks} for h in histories}
    liked = regraded(judgments, clicked, lambda session: dict.fromkeys(clicked[session], 1))
    disliked = regraded(judgments, clicked, lambda session: dict.fromkeys(set(index.ids) - clicked[session], 1))
    first, second = (train_weights(histories, index, grades) for grades in (liked, disliked))
    assert first.dwell > 0 > second.dwell
    assert second.text > 0


def test_no_session_is_ranked_with_the_judgments_of_its_topic(index, judged):
    histories, judgments = judged
    judgments = judgments._replace(topics={"1": "jaguar", "2": "jaguar", "3": "mercury"})
    changed = regraded(judgments, ["1"], lambda _: {"car1": 3})
    before, after = (cross_validate(histories, index, grades)[-1].rankings for grades in (judgments, changed))
    assert (before["1"], before["2"]) == (after["1"], after["2"])
    assert before["3"] != after["3"]


def test_judgments_that_teach_nothing_are_refused(index, judged):
    histories, judgments = judged
    with pytest.raises(ModelError, match="different grades"):
        train_weights(histories, index, regraded(judgments, "123", lambda _: {"elsewhere": 1}))
    with pytest.raises(ModelError, match="two subjects"):
        cross_validate(histories[:1], index, judgments)


def test_weights_are_saved_as_data(tmp_path):
    save_weights(load_weights(), tmp_path / "w.json")
    assert load_weights(tmp_path / "w.json") == load_weights()
    for content, message in (
        ({"format": 3}, "format 3"),
        ({"format": 2}, "damaged"),
        ({"format": 1, "tasks": {}}, "damaged"),
    ):
        with pytest.raises(ModelError, match=message):
            load_weights(write(tmp_path, "bad.json", [{"kind": "session", **content}]))


def test_the_shipped_weights_can_be_rebuilt_and_hold_on_other_topics(data):
    histories, index = read_log(data / "sessions/sessiontrack2012.xml"), open_index(data / "sessions/snippets.jsonl")
    judgments = read_judgments(data / "sessions/snippet-qrels.txt", histories)
    assert train_weights(histories, index, judgments) == pytest.approx(load_weights(), abs=0.02)
    assert compare(cross_validate(histories, index, judgments), judgments)[-1].value >= 0.40
