"""Who may use the workbench: a browser on this machine that was given the start-up address."""

import hmac
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Response, abort, request

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
    " img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard(NamedTuple):
    """The checks for one server."""

    port: int
    token: str

    def admit(self) -> Response | None:
        """Refuse a request with 403, or let it pass. The start-up address leaves its token in a cookie.

        The check of Host stops a page whose own name was pointed at this machine. The check of Origin stops one that
        posts from another port of this machine, since a browser sends the cookie with that too.
        """
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if host not in {name + (f":{self.port}" if self.port != 80 else "") for name in (LOOPBACK, "localhost")}:
            abort(403, "The workbench answers only at its own address.")
        reads = request.method in ("GET", "HEAD")
        if origin != f"http://{host}" and (origin is not None or not reads):
            abort(403, "The workbench takes requests only from its own pages.")
        cookie = f"notables-{self.port}"  # Browsers share cookies between ports.
        if reads and self._is_token(request.args.get("token")):
            rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
            path = request.url_rule.rule if request.url_rule and not request.view_args else "/"
            response = Response(status=303, headers={"Location": path + (rest and f"?{rest}")})
            response.set_cookie(cookie, self.token, httponly=True, samesite="Lax")
            return response
        if not self._is_token(request.cookies.get(cookie)):
            abort(403, "Open the address that `notables serve` printed when it last started.")
        return None

    def _is_token(self, given: str | None) -> bool:
        return hmac.compare_digest((given or "").encode(), self.token.encode())


def protect(response: Response) -> Response:
    """Keep a page from loading anything from elsewhere, and from being framed or stored."""
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
