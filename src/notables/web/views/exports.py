"""The Export: a work's timeline, index and tables as files, with the corrections applied."""

import tempfile
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request, send_file

import notables
from notables.output import write_rows
from notables.web.uploads import safe_name
from notables.web.views import timeline
from notables.web.views.common import named_work, workspace

TABLES = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}
FORMS = {
    "timeline": {"html": "Web page", "json": "TimelineJS", **TABLES},
    "index": {"docx": "Word", "html": "Web page", "md": "Markdown", "tsv": "For an indexing program", **TABLES},
    "people": TABLES,
    "library": TABLES,
    "corrections": TABLES,
}
"""What can be exported, with the endings that pick its formats."""
_OF_THE_WHOLE_GRAPH = ("library", "corrections")

routes = Blueprint("exports", __name__, url_prefix="/export")


@routes.get("")
def show() -> str:
    return render_template("export.html", work=named_work(), forms=FORMS, wanted=timeline.options())


@routes.get("/<what>.<ending>")
def download(what: str, ending: str) -> Response:
    if ending not in FORMS.get(what, ()):
        abort(404)
    write = _writer(what)
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder) / f"export.{ending}")
        content = path.read_bytes()
    name = what if what in _OF_THE_WHOLE_GRAPH else f"{request.args['work'][:80].replace('/', '_')} - {what}"
    response = send_file(BytesIO(content), as_attachment=True, download_name=safe_name(f"{name}.{ending}"))
    response.cache_control.no_store = True
    return response


def _writer(what: str) -> Callable[[Path], None]:
    if what == "library":
        return partial(write_rows, workspace().ask(notables.rank_library), None)
    if what == "corrections":
        return partial(write_rows, workspace().corrections(), None)
    work = named_work()
    if what == "timeline":
        return partial(notables.write_timeline, timeline.timeline_of(work))
    if what == "index":
        return partial(notables.write_index, notables.index_of(work.ranking))
    return partial(write_rows, work.ranking.people, None)
