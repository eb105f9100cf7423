"""What every client of a web service shares: its name, time-outs and bounded retries."""

import logging
import os
import re
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen

import orjson
import tenacity

from notables import files
from notables.errors import NotablesError, ServiceError

T = TypeVar("T")

ATTEMPTS = 4
FIRST_WAIT = 1.0
LONGEST_WAIT = 120
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)
_LONGEST_GET = 4000
_TRACE_BYTES = 20_000
_NOTICEABLE_WAIT = 2
_TIMED_OUT = re.compile(r"timed out|TimeoutException|query timeout", re.IGNORECASE)
_GIVE_A_CONTACT = "Wikimedia allows 10 requests a minute, or 200 if NOTABLES_CONTACT gives your e-mail address"
_LOG = logging.getLogger(__name__)


class Busy(ServiceError):
    """A fault that may pass, so that the request is worth sending again, after ``wait`` seconds if the service says."""

    def __init__(self, problem: str, headers: Message | None = None) -> None:
        super().__init__(problem)
        self.wait = _retry_after(headers.get("Retry-After", "")) if headers else None


class Throttled(Busy):
    """The service has had too many requests from us."""


class TooSlow(Busy):
    """The service gave the request up, or did not answer it in time."""


def _contact() -> str:
    return " ".join(os.environ.get("NOTABLES_CONTACT", "").encode("ascii", "ignore").decode().split())


def user_agent() -> str:
    """Wikimedia refuses the libraries' own names, and asks for a way to reach whoever sends many requests."""
    about = "; ".join(filter(None, ["finds and ranks the people in history texts", _contact()]))
    return f"notables/{version('notables')} ({about}) bot"


def time_out() -> float:
    """Seconds for one answer; by default a little more than DBpedia allows a query."""
    return number_setting("NOTABLES_TIMEOUT", 130) or 130


def service_address(address: str) -> str:
    """The address, if it is one that may be asked and shown."""
    with suppress(ValueError):
        parts = urlsplit(address)
        if "@" in parts.netloc:
            raise NotablesError("an address with a user name or password is not supported")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and address.isascii():
            return address
    raise NotablesError("the service's address must start with http:// or https:// and a host, in ASCII")


def ask(address: str, form: str, read: Callable[[Any, Message], T], *, accept: str, repeat_slow: bool = True) -> T:
    """Send the encoded form until it gets a whole JSON answer, and give what ``read`` makes of that and its headers.

    ``read`` may raise `Busy` or `ServiceError`. Whatever fails in the end is a `ServiceError` that names the address.
    Without ``repeat_slow``, a request that takes too long raises `TooSlow` at once, so that less can be asked.
    """
    headers = {"User-Agent": user_agent(), "Accept": accept, "Accept-Encoding": "gzip"}
    short = len(form) < _LONGEST_GET and "?" not in address
    request = Request(f"{address}?{form}", None, headers) if short else Request(address, form.encode(), headers)

    def worth_repeating(error: BaseException) -> bool:
        return (
            isinstance(error, Busy)
            and (error.wait or 0) <= LONGEST_WAIT
            and (repeat_slow or not isinstance(error, TooSlow))
        )

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(worth_repeating),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=_wait,
        before_sleep=partial(_say_why, address),
        reraise=True,
    )
    try:
        return retrying(lambda: read(*_exchange(address, request)))
    except Busy as error:
        later = f"in {error.wait:.0f} s" if error.wait else "later"
        raise type(error)(f"{address}: {error}; try again {later}") from None
    except ServiceError as error:
        raise ServiceError(f"{address}: {error}") from None


def _exchange(address: str, request: Request) -> tuple[Any, Message]:
    deadline, body = time.monotonic() + time_out(), b""
    try:
        with urlopen(request, timeout=time_out()) as response:
            _check_not_moved(address, response.url)
            if response.status != HTTPStatus.OK:
                raise ServiceError(f"only a partial answer or none (status {response.status})")
            return orjson.loads(body := read_body(response, deadline)), response.headers
    except HTTPError as error:
        _check_not_moved(address, urljoin(error.url, error.headers.get("Location", "")))
        with suppress(OSError, HTTPException, zlib.error):
            body = read_body(error, deadline)
        raise _refusal(error, body) from None
    except (orjson.JSONDecodeError, zlib.error):
        # Blazegraph and QLever have sent status 200 by the time that they give up, and say so after the last row.
        if _TIMED_OUT.search(body[-_TRACE_BYTES:].decode(errors="replace")):
            raise TooSlow("the answer is cut off, as the query timed out") from None
        raise ServiceError("the answer is cut off, or is not JSON") from None
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            raise TooSlow("no answer in time") from None
        if isinstance(cause, ConnectionResetError | HTTPException):
            raise Busy("the connection broke") from None
        raise ServiceError(f"cannot be reached ({getattr(cause, 'strerror', None) or cause})") from None


def _refusal(error: HTTPError, body: bytes) -> ServiceError:
    """QLever answers a time-out with 429 and Blazegraph with 500, so only the text tells it from other faults."""
    text = body.decode(errors="replace")
    said = _explanation(text)
    problem = f"status {error.code} ({error.reason})" + (f": {said}" if said else "")
    if error.code == HTTPStatus.GATEWAY_TIMEOUT or (error.code in _PASSING_FAULTS and _TIMED_OUT.search(text)):
        return TooSlow(problem)
    if error.code in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS) and not _contact():
        problem += f"; {_GIVE_A_CONTACT}"
    if error.code == HTTPStatus.TOO_MANY_REQUESTS:
        return Throttled(problem, error.headers)
    return Busy(problem, error.headers) if error.code in _PASSING_FAULTS else ServiceError(problem)


def _explanation(text: str) -> str:
    """What an error's body says, on one short line: QLever's ``exception``, or plain text. A web page says too much."""
    with suppress(orjson.JSONDecodeError, KeyError, TypeError):
        text = str(orjson.loads(text)["exception"])
    if text.startswith("SPARQL-QUERY"):  # Blazegraph repeats the query, and then gives a Java trace.
        text = "".join(re.findall(r"(?m)^java\..*", text)[:1])
    line = " ".join("".join(c if c.isprintable() else " " for c in text[:_TRACE_BYTES]).split())
    return "" if line.startswith("<") else line[:200]


def _say_why(address: str, state: tenacity.RetryCallState) -> None:
    if state.outcome and state.upcoming_sleep >= _NOTICEABLE_WAIT:
        _LOG.warning("notables: waiting %.0f s for %s: %s", state.upcoming_sleep, address, state.outcome.exception())


def _check_not_moved(address: str, reached: str) -> None:
    """urllib follows a redirect without the body of a POST, so the answer would be to no question."""
    if (new := reached.partition("?")[0]) != address.partition("?")[0]:
        raise ServiceError(f"it has moved; give the address {new}")


def read_body(response: HTTPResponse | HTTPError, deadline: float) -> bytes:
    """The whole body, unpacked. A socket's time-out starts anew with each byte, so ``deadline`` is kept here."""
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


def number_setting(variable: str, default: float) -> float:
    """The value of an environment variable that holds a number."""
    with suppress(ValueError):
        if 0 <= (number := float(os.environ.get(variable) or default)) < 1e6:
            return number
    raise NotablesError(f"{variable} must be a number from 0 to a million")
