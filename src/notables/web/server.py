"""Serving the workbench on the loopback address."""

import errno
import logging
import secrets
import socket
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from waitress import wasyncore
from waitress.server import create_server

from notables.errors import NotablesError
from notables.web.app import create_app
from notables.web.guard import LOOPBACK, Guard
from notables.web.uploads import MAX_UPLOAD_BYTES, Uploads
from notables.web.workspace import Workspace

USUAL_PORT = 8642


def default_graph() -> Path:
    """The folder in which the workbench keeps its graph when it is given none."""
    return user_data_path("notables") / "workbench"


class Workbench:
    """A server on a graph, which is made if it is missing. It listens at once, and answers once `run` is called.

    Without a ``port`` it takes the usual one or, if that is in use, any free one; 0 is any free one. ``loading`` are
    options of `notables.load` for dropped files. Raises `StoreError` if the graph cannot be opened, and
    `NotablesError` if the port is in use.
    """

    def __init__(self, graph: str | Path, *, port: int | None = None, **loading: Any) -> None:
        workspace, listener = Workspace(str(graph)), _listen(port)
        guard = Guard(listener.getsockname()[1], secrets.token_urlsafe(32))
        self.address = f"http://{LOOPBACK}:{guard.port}/?token={guard.token}"
        """Where to open it. Whoever has this address can read and change the graph."""
        app = create_app(workspace, Uploads(workspace, loading), guard)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Requests do queue, behind a correction.
        # The app's own limit gives the plain message. This one keeps a far larger body off the disk.
        self._server = create_server(app, sockets=[listener], max_request_body_size=MAX_UPLOAD_BYTES + (1 << 20))

    def run(self) -> None:
        """Answer requests until `close` is called or the process is interrupted."""
        self._server.run()

    def close(self) -> None:
        """Make `run` return. Another thread may call it."""
        server: Any = self._server
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(0)
        raise NotablesError(f"cannot listen on port {port or USUAL_PORT}: {error.strerror}") from None
