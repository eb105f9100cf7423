"""Asking a server for a feed, and only for what has changed since the last time."""

import time
import zlib
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote

from notables.errors import InputError, NotablesError
from notables.files import Source

LONGEST_SECONDS = 30
"""For one feed, so that a silent server does not hold up the others."""
_ACCEPTED = "application/atom+xml, application/rss+xml, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.1"


class Validators(NamedTuple):
    """The ETag and Last-Modified of an answer, by which the server can later say that nothing has changed."""

    etag: str | None = None
    modified: str | None = None


class Fetched(NamedTuple):
    """A server's answer. ``wait`` is the number of seconds for which it has asked to be left alone."""

    data: bytes = b""
    media_type: str = ""
    validators: Validators = Validators()
    unchanged: bool = False
    fault: InputError | None = None
    wait: float = 0


def is_feed_address(source: Source) -> bool:
    return isinstance(source, str) and source[:8].lower().startswith(("http://", "https://"))


def fetch_feed(address: str, known: Validators | None = None) -> Fetched:
    """One request, conditional if validators are ``known``. Redirects are followed, and a failure is in ``fault``."""
    from http.client import HTTPException
    from urllib import request
    from urllib.error import HTTPError

    from notables import services

    conditions = zip(("If-None-Match", "If-Modified-Since"), known or (), strict=False)
    headers = {"User-Agent": services.user_agent(), "Accept": _ACCEPTED, "Accept-Encoding": "gzip"}
    headers |= {name: value for name, value in conditions if value}
    # Without urllib's handlers of files and FTP, so that a redirect can lead only to the web.
    opener = request.OpenerDirector()
    for handler in (
        *(request.ProxyHandler(), request.HTTPHandler(), request.HTTPSHandler(), request.UnknownHandler()),
        *(request.HTTPRedirectHandler(), request.HTTPDefaultErrorHandler(), request.HTTPErrorProcessor()),
    ):
        opener.add_handler(handler)
    seconds, wait = min(services.time_out(), LONGEST_SECONDS), None
    asked = request.Request(services.service_address(quote(address, safe=punctuation)), headers=headers)
    try:
        with opener.open(asked, timeout=seconds) as response:
            data = services.read_body(response, time.monotonic() + seconds)
            validators = Validators(response.headers.get("ETag"), response.headers.get("Last-Modified"))
            return Fetched(data, response.headers.get("Content-Type", ""), validators)
    except HTTPError as error:
        error.close()
        if error.code == 304:
            return Fetched(unchanged=True)
        problem = f"status {error.code} ({str(error.reason).splitlines()[0] if error.reason else 'no reason given'})"
        wait = services.Busy(problem, error.headers).wait
    except (OSError, HTTPException, ValueError, zlib.error, NotablesError) as error:
        cause = getattr(error, "reason", error)
        problem = f"cannot be fetched ({getattr(cause, 'strerror', None) or str(cause) or 'no answer in time'})"
    return Fetched(fault=InputError(address, problem), wait=wait or 0)
