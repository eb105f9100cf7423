"""What the views share: finding what a request names, and answering a change."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from flask import Response, abort, g, jsonify, request

from notables import Correction, Report
from notables.people.marked_text import Marked
from notables.records import NameSet
from notables.web.workspace import OpenWork, Workspace

T = TypeVar("T")

GONE = "That has changed since this page was shown. Reload the page."


class Slice(NamedTuple, Generic[T]):
    """The items of a long list that one page shows. The first has the number ``start``, from 0."""

    shown: Sequence[T]
    start: int
    size: int
    total: int


def workspace() -> Workspace:
    return cast(Workspace, g.workspace)


def named_work() -> OpenWork:
    """The work that the request names."""
    return workspace().work(request.values.get("work") or abort(404, "Choose a work in the Library."))


def person_in(work: OpenWork, field: str = "person") -> NameSet:
    """The person whose name set's id is in this field of the request."""
    return work.text.people.get(request.values.get(field, "")) or abort(409, GONE)


def mentions_in(work: OpenWork) -> list[Marked]:
    """The mentions that the request names, each as "SENTENCE-START-WORDS". The words show that the text is the same."""
    found = []
    for key in request.values.getlist("mention"):
        try:
            sentence, start, words = key.split("-", 2)
            marked = work.text.mention_at(int(sentence), int(start))
        except ValueError:
            abort(400, "That names no mention.")
        found.append(marked if marked and marked.mention.name == words else abort(409, GONE))
    return found


def slice_of(items: Sequence[T], size: int) -> Slice[T]:
    """From the request's ``start`` on, or the last page if the list has become shorter than that."""
    start = max(0, min(request.args.get("start", 0, type=int), (len(items) - 1) // size * size))
    return Slice(items[start : start + size], start, size, len(items))


def change(
    said: str, corrections: Iterable[Correction], *, undo: bool = False, then: Callable[[], str] | None = None
) -> Response:
    """Make the corrections, and tell the page. ``then`` gives the address to go to, if the page's own may be gone."""
    report = Report()
    made = workspace().correct(said, corrections, report, undo=undo)
    return jsonify(said=said, notices=report.notices, change=made.number, next=then() if then else None)
