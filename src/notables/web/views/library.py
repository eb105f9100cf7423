"""The Library: the works, adding and removing them, who matters across them, and search."""

from dataclasses import asdict
from typing import cast

from flask import Blueprint, Response, abort, g, jsonify, render_template, request

import notables
from notables import search_people, stored_works
from notables.web.uploads import MAX_UPLOAD_BYTES, Uploads
from notables.web.views.common import GONE, named_work, slice_of, workspace

PEOPLE_ON_A_PAGE = 100
WORKS_ON_A_PAGE = 50

routes = Blueprint("library", __name__)


@routes.get("/")
def show() -> str:
    if not _uploads().latest.done:  # The graph is being written, and this page is where its progress shows.
        return render_template("library.html", works=None, people=[], limit=MAX_UPLOAD_BYTES)
    works = slice_of(workspace().ask(stored_works), WORKS_ON_A_PAGE)
    people = workspace().ask(notables.rank_library, top=PEOPLE_ON_A_PAGE)
    return render_template("library.html", works=works, people=people, limit=MAX_UPLOAD_BYTES)


@routes.get("/people")
def people() -> str:
    work = named_work()
    return render_template("people.html", work=work, people=slice_of(work.ranking.people, PEOPLE_ON_A_PAGE))


@routes.get("/search")
def search() -> str:
    words = request.args.get("q", "").strip()
    by_person: dict[str, list[object]] = {}
    for found in workspace().ask(search_people, words):
        by_person.setdefault(found.person, []).append(found)
    return render_template("search.html", words=words, found=slice_of(list(by_person.values()), PEOPLE_ON_A_PAGE))


@routes.post("/add")
def add() -> Response:
    request.max_content_length = MAX_UPLOAD_BYTES
    dropped = [file for file in request.files.getlist("files") if file.filename]
    _uploads().start(dropped, " ".join(request.form.get("topic", "").split()) or None)
    return progress()


@routes.get("/progress")
def progress() -> Response:
    return jsonify(asdict(_uploads().latest))


@routes.post("/remove")
def remove() -> Response:
    name, report = request.form.get("work", ""), notables.Report()
    with workspace().writing() as store:
        # `remove` would also take a path, so the name must be a work's.
        if all(work.name != name for work in stored_works(graph=store)):
            abort(409, GONE)
        notables.remove(name, graph=store, report=report)
    return jsonify(said=f"Removed “{name}”.", notices=report.notices)


def _uploads() -> Uploads:
    return cast(Uploads, g.uploads)
