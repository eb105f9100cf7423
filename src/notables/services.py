"""What every client of a web service shares: its name, time-outs, bounded retries and a cache on disk."""

import hashlib
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit

import orjson
import tenacity
from platformdirs import user_cache_path

from notables import files
from notables.errors import NotablesError, ServiceError

T = TypeVar("T")

ATTEMPTS = 4
FIRST_WAIT = 1.0
LONGEST_WAIT = 120
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)
_SECONDS_A_DAY = 24 * 60 * 60


class Busy(ServiceError):
    """A fault that may pass, so that the request is worth sending again, after ``wait`` seconds if the service says."""

    def __init__(self, problem: str, headers: Message | None = None) -> None:
        super().__init__(problem)
        self.wait = _retry_after(headers.get("Retry-After", "")) if headers else None


def user_agent() -> str:
    """Wikimedia refuses the libraries' own names, and asks for a way to reach whoever sends many requests."""
    contact = " ".join(os.environ.get("NOTABLES_CONTACT", "").encode("ascii", "ignore").decode().split())
    about = "; ".join(filter(None, ["finds and ranks the people in history texts", contact]))
    return f"notables/{version('notables')} ({about}) bot"


def time_out() -> float:
    """Seconds for one answer; by default a little more than DBpedia allows a query."""
    return _number("NOTABLES_TIMEOUT", 130) or 130


def service_address(address: str) -> str:
    """The address, if it is one that may be asked and shown."""
    with suppress(ValueError):
        parts = urlsplit(address)
        if "@" in parts.netloc:
            raise NotablesError("an address with a user name or password is not supported")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and address.isascii():
            return address
    raise NotablesError("the service's address must start with http:// or https:// and a host, in ASCII")


def ask(address: str, send: Callable[[], HTTPResponse], read: Callable[[Any, Message], T]) -> T:
    """Send a request until it gets a whole JSON answer, and give what ``read`` makes of that and its headers.

    ``read`` may raise `Busy` or `ServiceError`. Whatever fails in the end is a `ServiceError` that names the address.
    """
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: isinstance(error, Busy) and (error.wait or 0) <= LONGEST_WAIT),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=_wait,
        reraise=True,
    )
    try:
        return retrying(lambda: read(*_exchange(address, send)))
    except Busy as error:
        later = f"in {error.wait:.0f} s" if error.wait else "later"
        raise ServiceError(f"{address}: {error}; try again {later}") from None
    except ServiceError as error:
        raise ServiceError(f"{address}: {error}") from None


def cached(key: str, fetch: Callable[[], Any]) -> Any:
    """What ``fetch`` gives, as JSON, kept on disk for NOTABLES_CACHE_DAYS. Nothing is kept if it raises."""
    folder = Path(os.environ.get("NOTABLES_CACHE") or user_cache_path("notables") / "web")
    path = folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with suppress(OSError, orjson.JSONDecodeError):
        if 0 <= time.time() - path.stat().st_mtime < _number("NOTABLES_CACHE_DAYS", 30) * _SECONDS_A_DAY:
            return orjson.loads(path.read_bytes())
    value = fetch()
    with suppress(OSError):  # A cache that cannot be written only costs time.
        folder.mkdir(parents=True, exist_ok=True)
        with files.whole_file(path) as draft:
            draft.write_bytes(orjson.dumps(value))
    return value


def _exchange(address: str, send: Callable[[], HTTPResponse]) -> tuple[Any, Message]:
    deadline = time.monotonic() + time_out()
    try:
        with send() as response:
            _check_not_moved(address, response.url)
            if response.status != HTTPStatus.OK:
                raise ServiceError(f"only a partial answer or none (status {response.status})")
            return orjson.loads(_body(response, deadline)), response.headers
    except HTTPError as error:
        _check_not_moved(address, urljoin(error.url, error.headers.get("Location", "")))
        problem = f"status {error.code} ({error.reason})"
        if error.code in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS) and not os.environ.get(
            "NOTABLES_CONTACT"
        ):
            problem += "; it may allow more if NOTABLES_CONTACT gives your e-mail address"
        raise (Busy(problem, error.headers) if error.code in _PASSING_FAULTS else ServiceError(problem)) from None
    except (orjson.JSONDecodeError, zlib.error):
        raise ServiceError("the answer is cut off, or is not JSON") from None
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            raise Busy("no answer in time") from None
        if isinstance(cause, ConnectionResetError | HTTPException):
            raise Busy("the connection broke") from None
        raise ServiceError(f"cannot be reached ({getattr(cause, 'strerror', None) or cause})") from None


def _check_not_moved(address: str, reached: str) -> None:
    """urllib follows a redirect without the body of a POST, so the answer would be to no question."""
    if (new := reached.partition("?")[0]) != address.partition("?")[0]:
        raise ServiceError(f"it has moved; give the address {new}")


def _body(response: HTTPResponse, deadline: float) -> bytes:
    """A socket's time-out starts anew with each byte, so the time for the whole is kept here."""
    body = bytearray()
    while len(body) <= files.MAX_TEXT_BYTES and (chunk := response.read1(1 << 16)):
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.headers.get("Content-Encoding") == "gzip" and len(body) <= files.MAX_TEXT_BYTES:
        body[:] = zlib.decompressobj(wbits=31).decompress(body, files.MAX_TEXT_BYTES + 1)
    if len(body) > files.MAX_TEXT_BYTES:
        raise ServiceError(f"an answer of more than {files.MAX_TEXT_BYTES >> 20} MB")
    return bytes(body)


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = error.wait if isinstance(error, Busy) else None
    return FIRST_WAIT * 2.0 ** (state.attempt_number - 1) if asked is None else asked


def _retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    if header.strip().isdecimal():
        return float(header)
    with suppress(ValueError):
        return max(parsedate_to_datetime(header).timestamp() - time.time(), 0)
    return None


def _number(variable: str, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(os.environ.get(variable) or default)) < 1e6:
            return number
    raise NotablesError(f"{variable} must be a number from 0 to a million")
