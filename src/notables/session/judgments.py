"""Judgments for each session, from a file that numbers either sessions or their topics."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.session.records import History, JudgedBy
from notables.session.trec import Qrels, read_qrels, read_topic_map


class Judgments(NamedTuple):
    """``grades`` is keyed by session, with negative grades as 0. ``topics`` maps the sessions whose topic is known."""

    grades: Qrels
    topics: dict[str, str]


def read_judgments(
    qrels: Source,
    histories: Sequence[History] = (),
    topic_map: Source | None = None,
    judged_by: JudgedBy | str | None = None,
    report: Report | None = None,
) -> Judgments:
    """Sessions and topics are both numbered from 1, so unless told, this works out which the file numbers."""
    graded = {key: {d: max(grade, 0) for d, grade in grades.items()} for key, grades in read_qrels(qrels).items()}
    topics = {history.id: history.topic for history in histories if history.topic}
    if topic_map is not None:
        topics, judged_by = read_topic_map(topic_map), judged_by or JudgedBy.TOPIC
    judged_by = JudgedBy(judged_by or _numbering(graded, topics, histories, qrels))
    if judged_by == JudgedBy.TOPIC:
        if not topics:
            raise InputError(qrels, "judgments by topic need a log that numbers its topics, or --topics")
        graded = {session: graded[topic] for session, topic in topics.items() if topic in graded}
    if histories:
        graded = {history.id: graded[history.id] for history in histories if history.id in graded}
    if not graded:
        raise InputError(qrels, f"no judgments for any {judged_by} of the log")
    (report or Report()).count(f"sessions with judgments by {judged_by}", len(graded))
    return Judgments(graded, topics)


def _numbering(graded: Qrels, topics: Mapping[str, str], histories: Sequence[History], source: Source) -> JudgedBy:
    """The reading under which more of the shown results are judged, or failing that more of the file's numbers fit."""
    if all(session == topic for session, topic in topics.items()):
        return JudgedBy.SESSION

    def fit(keys: Mapping[str, str]) -> tuple[int, int]:
        judged = sum(len(history.shown & graded.get(keys.get(history.id, ""), {}).keys()) for history in histories)
        return judged, len(graded.keys() & keys.values())

    by_session, by_topic = fit({history.id: history.id for history in histories}), fit(topics)
    if by_session == by_topic != (0, 0):
        raise InputError(source, "cannot tell whether this numbers sessions or topics; say which with --judged-by")
    return JudgedBy.TOPIC if by_topic > by_session else JudgedBy.SESSION
