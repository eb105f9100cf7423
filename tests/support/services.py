"""Web services on loopback: a scripted HTTP server, a small MediaWiki, and a real SPARQL server."""

import json
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Asked(NamedTuple):
    form: dict
    headers: dict
    time: float


class Reply(NamedTuple):
    """A body that is no bytes is sent as JSON."""

    body: object = b""
    status: int = 200
    headers: tuple = ()


@contextmanager
def http_server(answer):
    """Gives the address, and the list of what was asked. ``answer`` takes the form and gives a `Reply`."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            posted = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            form = dict(parse_qsl(posted or urlsplit(self.path).query))
            asked.append(Asked(form, dict(self.headers), time.monotonic()))
            body, status, headers = answer(form)
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # A client that has given up closes its end.
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/api", asked
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """An address on a port that is held, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/api"


def mediawiki(pages, redirects=None):
    """The Action API over ``{title: {"html", "wikitext", "item"}}``. It gives lists and contents two at a time."""
    redirects = redirects or {}

    def parse(form):
        title = form.get("page", "").replace("_", " ")
        title = redirects.get(title, title)
        if title not in pages:
            return {"error": {"code": "missingtitle", "info": "The page you specified doesn't exist."}}
        return {"parse": {"title": title, "text": f'<div class="mw-parser-output">{pages[title]["html"]}</div>'}}

    def query(form):
        start = int(form.get("offset", 0))
        if form.get("list") == "allpages":
            titles = sorted(title for title in pages if title.startswith(form["apprefix"]))
            answer = {"allpages": [{"ns": 0, "title": title} for title in titles[start : start + 2]]}
        else:
            given = [title.replace("_", " ") for title in form["titles"].split("|")]
            if len(given) > 50:
                return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
            moves = [move(title) for title in given if title in redirects and "redirects" in form]
            titles = sorted({*given, *(m["to"] for m in moves)} - {m["from"] for m in moves})
            answer = {"redirects": moves, "pages": [page(t, form, t in titles[start : start + 2]) for t in titles]}
        goes_on = form.get("prop") != "pageprops" and start + 2 < len(titles)
        return {"query": answer} | ({"continue": {"offset": str(start + 2), "continue": "||"}} if goes_on else {})

    def move(title):
        target, _, fragment = redirects[title].partition("#")
        return {"from": title, "to": target} | ({"tofragment": fragment} if fragment else {})

    def page(title, form, with_content):
        found = {"ns": 0, "title": title}
        if title not in pages:
            return found | {"missing": True}
        if form["prop"] == "pageprops" and "item" in pages[title]:
            return found | {"pageprops": {"wikibase_item": pages[title]["item"]}}
        if form["prop"] == "revisions" and with_content:
            return found | {"revisions": [{"slots": {"main": {"content": pages[title].get("wikitext", "")}}}]}
        return found

    return lambda form: Reply((parse if form["action"] == "parse" else query)(form))


@contextmanager
def sparql_server(turtle, folder):
    """Oxigraph, serving a Turtle file. Gives the address of its query endpoint."""
    program = Path(sysconfig.get_path("scripts")) / "oxigraph"
    subprocess.run([program, "load", "--location", folder, "--file", turtle], check=True, capture_output=True)
    with closed_port() as address:
        port = urlsplit(address).port
    command = [program, "serve-read-only", "--location", folder, "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Listening" in line for line in server.stderr), "oxigraph did not start"
            yield f"http://127.0.0.1:{port}/query"
        finally:
            server.kill()
