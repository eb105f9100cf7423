"""TREC's files: runs, judgments, and Indri's query parameters."""

import math
from collections.abc import Iterable, Iterator, Mapping
from html import escape

from notables import files, output
from notables.errors import InputError
from notables.files import Source
from notables.session.records import Hit, Run

Qrels = dict[str, dict[str, int]]


def write_run(run: Run, out: Source | None = None, inputs: Iterable[Source] = ()) -> None:
    with output.text_output(out, inputs) as stream:
        for session, hits in run.rankings.items():
            stream.writelines(
                f"{session} Q0 {hit.id} {rank} {hit.score:.6f} {run.tag}\n" for rank, hit in enumerate(hits, 1)
            )


def read_run(source: Source) -> Run:
    """Rankings by falling score. A document may stand only once in each."""
    scores: dict[str, dict[str, float]] = {}
    tag = ""
    for number, (session, _, document, _, score, tag) in _rows(source, "session Q0 document rank score tag"):  # noqa: B007
        if document in scores.setdefault(session, {}):
            raise InputError(source, f"{document} stands twice for session {session}", number)
        scores[session][document] = _number(score, "score", source, number)
    return Run(tag, {key: sorted(map(Hit._make, of.items()), key=lambda hit: -hit.score) for key, of in scores.items()})


def read_qrels(source: Source) -> Qrels:
    """Where a document is judged for several subtopics, as in 2011, its highest grade counts."""
    qrels: Qrels = {}
    for number, (key, _, document, text) in _rows(source, "topic 0 document grade"):
        if not (grade := _number(text, "grade", source, number)).is_integer() or abs(grade) > 1000:
            raise InputError(source, f"the grade {text} is not a whole number up to 1,000", number)
        grades = qrels.setdefault(key, {})
        grades[document] = max(int(grade), grades.get(document, int(grade)))
    return qrels


def read_topic_map(source: Source) -> dict[str, str]:
    return {session: topic for _, (session, topic) in _rows(source, "session topic", more=True)}


def write_indri(queries: Mapping[str, str], label: str, out: Source | None, inputs: Iterable[Source] = ()) -> None:
    """A parameter file for IndriRunQuery, a query a line."""
    with output.text_output(out, inputs) as stream:
        stream.write(f"<parameters>\n<runID>{escape(label)}</runID>\n<trecFormat>true</trecFormat>\n")
        for session, query in queries.items():
            stream.write(f"<query><number>{escape(session)}</number><text>{query}</text></query>\n")
        stream.write("</parameters>\n")


def _rows(source: Source, layout: str, more: bool = False) -> Iterator[tuple[int, list[str]]]:
    width, empty = len(layout.split()), True
    for number, line in files.lines(source):
        if (cells := line.split()) and not cells[0].startswith("#"):
            if len(cells) < width or (len(cells) > width and not more):
                raise InputError(source, f"expected {width} columns with spaces between them: {layout}", number)
            empty = False
            yield number, cells[:width]
    if empty:
        raise InputError(source, f"no rows; expected: {layout}")


def _number(text: str, what: str, source: Source, line: int) -> float:
    try:
        if math.isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise InputError(source, f"{text[:60]!r} is not a {what}", line)
