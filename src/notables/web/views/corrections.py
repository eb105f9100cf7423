"""The Corrections: all that the graph keeps, and undoing them."""

from flask import Blueprint, Response, abort, jsonify, render_template, request

from notables.web.views.common import GONE, change, slice_of, workspace

CORRECTIONS_ON_A_PAGE = 200

routes = Blueprint("corrections", __name__)


@routes.get("/corrections")
def show() -> str:
    """With ``work``, only those that hold for it."""
    name = request.args.get("work")
    kept = [each for each in workspace().corrections() if not name or each.topic in ("", name)]
    shown = slice_of(sorted(kept, key=lambda each: each.topic), CORRECTIONS_ON_A_PAGE)
    return render_template("corrections.html", corrections=shown)


@routes.post("/corrections/undo")
def take_back() -> Response:
    found = [each for each in workspace().corrections() if each.id == request.form.get("id")] or abort(409, GONE)
    return change("The correction is taken back.", found, undo=True)


@routes.post("/undo")
def undo() -> Response:
    undone = workspace().undo(request.form.get("change", type=int))
    return jsonify(said=f"Undone: {undone.said}", undone=undone.number)
