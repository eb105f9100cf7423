"""The Flask app: its views, its scripts and styles, and what it says when something fails."""

from pathlib import Path

import jinja2
from flask import Flask, Response, abort, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from notables import NotablesError, explore
from notables.timeline import page
from notables.web.guard import Guard, protect
from notables.web.uploads import MAX_FILES, MAX_UPLOAD_BYTES, Uploads
from notables.web.views import corrections, exports, library, person, review, text, timeline
from notables.web.workspace import Workspace

MAX_FORM_BYTES = 1 << 20
_STATIC = Path(__file__).with_name("static")
_NETWORK = Path(explore.__file__).with_name("page")
_STYLES = ("workbench.css", "text.css", "views.css")
_SCRIPTS = ("changes.js", "keys.js", "picker.js", "library.js", "text.js", "review.js", "person.js")
_ASSETS = {
    "workbench.css": [page.TEMPLATES / "base.css", _NETWORK / "network.css", *(_STATIC / name for name in _STYLES)],
    "workbench.js": [page.TEMPLATES / "dom.js", _NETWORK / "network.js", *(_STATIC / name for name in _SCRIPTS)],
    "timeline.css": [page.TEMPLATES / name for name in page.STYLES],
    "timeline.js": [page.TEMPLATES / name for name in page.SCRIPTS],
}
"""All the files that are served. A request names one of these bundles, and never a path."""


def create_app(workspace: Workspace, uploads: Uploads, guard: Guard) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MAX_FORM_BYTES, MAX_FORM_PARTS=2 * MAX_FILES)
    app.jinja_options = {"trim_blocks": True, "undefined": jinja2.StrictUndefined}
    app.jinja_loader = jinja2.FileSystemLoader([Path(__file__).with_name("templates"), page.TEMPLATES])
    app.before_request(guard.admit)
    app.after_request(protect)

    @app.before_request
    def share() -> None:
        g.workspace, g.uploads = workspace, uploads

    for view in (library, text, review, person, timeline, corrections, exports):
        app.register_blueprint(view.routes)
    app.add_url_rule("/assets/<name>", "asset", _asset)
    for kind in (HTTPException, NotablesError, OSError):
        app.register_error_handler(kind, _failure)
    return app


def _asset(name: str) -> Response:
    content = b"\n".join(path.read_bytes() for path in _ASSETS.get(name) or abort(404))
    response = Response(content, mimetype="text/css" if name.endswith(".css") else "text/javascript")
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


def _failure(error: Exception) -> Response:
    """A plain message: as a page, or as JSON for a script. Flask has logged the traceback of a bug."""
    status = error.code or 500 if isinstance(error, HTTPException) else 500 if isinstance(error, OSError) else 400
    if isinstance(error, RequestEntityTooLarge):
        message = f"That is too much at once. One drop may have {MAX_FILES:,} files and {MAX_UPLOAD_BYTES >> 20} MB."
    elif isinstance(error, InternalServerError):
        message = "Something went wrong in notables itself. Your work is kept, and the terminal has the details."
    elif isinstance(error, HTTPException):
        message = error.description or error.name
    else:
        message = str(error.strerror or error) if isinstance(error, OSError) else str(error)
        message = f"{message[:1].upper()}{message[1:]}{'' if message.endswith(('.', '?')) else '.'}"
    if request.method == "POST" or request.accept_mimetypes.best == "application/json":
        return make_response(jsonify(problem=message), status)
    if status == 403:  # A page's styles would be refused too.
        return Response(message, status, mimetype="text/plain")
    return make_response(render_template("failure.html", message=message), status)
