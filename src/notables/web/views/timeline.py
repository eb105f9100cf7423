"""The Timeline: the view of the static page, with tools to edit its events."""

from flask import Blueprint, Response, abort, render_template, request

import notables
from notables import Timeline, make_correction
from notables.people.correction_kinds import Kind
from notables.timeline import DEFAULT_LENGTH
from notables.timeline.page import view_of
from notables.web.views.common import GONE, change, named_work, workspace
from notables.web.workspace import OpenWork

MOST_EVENTS = 2000
OPTIONS = ("length", "from", "to")
"""The fields of an address that choose a timeline."""

routes = Blueprint("timeline", __name__, url_prefix="/timeline")


def options() -> dict[str, str]:
    """Those of the `OPTIONS` that the request has."""
    return {name: value for name in OPTIONS if (value := request.args.get(name, "").strip())}


def timeline_of(work: OpenWork) -> Timeline:
    """As corrected, with the length and the years that the request asks for."""
    length, wanted = min(request.args.get("length", DEFAULT_LENGTH, type=int), MOST_EVENTS), options()
    first, last = wanted.get("from"), wanted.get("to")
    return workspace().cached(
        ("timeline", work.name, length, first, last),
        lambda: notables.timeline_of(
            work.ranking, length, first_year=first, last_year=last, corrections=workspace().corrections()
        ),
    )


@routes.get("")
def show() -> str:
    work = named_work()
    wanted = {"length": str(DEFAULT_LENGTH), "from": "", "to": ""} | options()
    return render_template("timeline.html", work=work, wanted=wanted, most=MOST_EVENTS, **view_of(timeline_of(work)))


@routes.post("/pin")
def pin() -> Response:
    return change("The event is pinned.", [_about(Kind.PIN_EVENT)])


@routes.post("/drop")
def drop() -> Response:
    return change("The event is dropped.", [_about(Kind.DROP_EVENT)])


@routes.post("/unpin")
def unpin() -> Response:
    return change("The event is no longer pinned.", [_about(Kind.PIN_EVENT)], undo=True)


@routes.post("/edit")
def edit() -> Response:
    """Only what differs from the page's old value becomes a correction."""
    kinds = {"title": Kind.RETITLE_EVENT, "date": Kind.REDATE_EVENT}
    changed = [field for field in kinds if request.form.get(field, "").strip() != request.form.get(f"old_{field}")]
    if not changed:
        abort(400, "Change the title or the date first.")
    corrections = [_about(kinds[field], request.form.get(field, "")) for field in changed]
    return change(f"The event has a new {' and '.join(changed)}.", corrections)


@routes.post("/add")
def add() -> Response:
    title, date, quotation = (request.form.get(field, "") for field in ("title", "date", "quotation"))
    return change("The event is added.", [make_correction(Kind.ADD_EVENT, [title], date, _topic(), quotation)])


def _about(kind: Kind, value: str = "") -> notables.Correction:
    return make_correction(kind, [request.form.get("event", "")], value, _topic())


def _topic() -> str:
    return request.form.get("work") or abort(409, GONE)
