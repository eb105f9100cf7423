"""English Wikipedia through MediaWiki's Action API, one request at a time."""

import html
import os
import re
from collections.abc import Iterable, Iterator
from email.message import Message
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from notables import services
from notables.answer_cache import cached
from notables.errors import InputError, ServiceError
from notables.pages.addresses import wikipedia_address
from notables.pages.documents import RawPage
from notables.text import title_key

API = "https://en.wikipedia.org/w/api.php"
TITLES_AT_ONCE = 50
MAX_CONTINUATIONS = 1000
_LONGEST_TITLE_BYTES = 255
_HOSTS = ("en.wikipedia.org", "en.m.wikipedia.org")
_NOT_IN_TITLES = re.compile(r"[#<>\[\]|{}\x00-\x1f]")
_NO_SUCH_PAGE = ("missingtitle", "invalidtitle", "nosuchpageid", "nosuchrevid", "pagecannotexist")
_TRY_LATER = ("maxlag", "ratelimited", "readonly")


class Target(NamedTuple):
    """Where a title leads. ``in_section`` marks a redirect to a part of that page, which is no other name of it."""

    title: str
    wikidata: str | None
    disambiguation: bool
    in_section: bool


class _NoSuchPage(Exception):
    pass


def fetch_page(address: str) -> RawPage:
    """The page as HTML, with its templates expanded by Wikipedia and redirects followed."""
    wanted = _wanted(address)
    try:
        page = _call("parse", prop="text", redirects="1", disableeditsection="1", disabletoc="1", **wanted)["parse"]
    except _NoSuchPage:
        raise InputError(address, "Wikipedia has no such page; titles are case-sensitive") from None
    title = html.escape(page["title"])
    document = (
        f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>{title} - Wikipedia</title></head><body>\n'
        f'<h1 id="firstHeading">{title}</h1>\n<div id="mw-content-text">{page["text"]}</div>\n</body></html>\n'
    )
    return RawPage("html", document, address, page["title"])


def resolve_titles(titles: Iterable[str]) -> dict[str, Target]:
    """The article that each title leads to, by the title's key. Titles without one are left out."""
    targets = {}
    for batch in _batches(titles):
        moves: dict[str, dict[str, str]] = {}
        properties: dict[str, dict[str, str]] = {}
        for answer in _query(
            titles="|".join(batch), redirects="1", prop="pageprops", ppprop="wikibase_item|disambiguation"
        ):
            moves |= {title_key(move["from"]): move for move in answer.get("redirects", ())}
            for page in _articles(answer):
                properties.setdefault(title_key(page["title"]), {}).update(page.get("pageprops", {}))
        for title in batch:
            key, seen, in_section = title, set(), False
            while key in moves and key not in seen:
                seen.add(key)
                key, in_section = title_key(moves[key]["to"]), in_section or "tofragment" in moves[key]
            if (found := properties.get(key)) is not None:
                targets[title] = Target(key, found.get("wikibase_item"), "disambiguation" in found, in_section)
    return targets


def fetch_wikitext(titles: Iterable[str]) -> Iterator[RawPage]:
    """Many pages in few requests, which only their wikitext allows."""
    for batch in _batches(titles):
        for answer in _query(titles="|".join(batch), prop="revisions", rvprop="content", rvslots="main"):
            for page in _articles(answer):
                for revision in page.get("revisions", ()):
                    text = revision["slots"]["main"].get("content", "")
                    yield RawPage("wikitext", text, wikipedia_address(page["title"]), page["title"], line=1)


def titles_starting(prefix: str) -> Iterator[str]:
    """The titles of all articles that start so, without redirects."""
    for answer in _query(list="allpages", apprefix=prefix, apfilterredir="nonredirects", aplimit="max"):
        yield from (page["title"] for page in answer.get("allpages", ()))


def _wanted(address: str) -> dict[str, str]:
    """The parameters that name the page, or the revision, at an address."""
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
    except ValueError:
        raise InputError(address, "is not an address") from None
    if parts.hostname not in _HOSTS:
        raise InputError(address, "only pages of en.wikipedia.org are fetched; save this one and give the file")
    query = {name: values[0] for name, values in parse_qs(parts.query).items()}
    for name, parameter in (("oldid", "oldid"), ("curid", "pageid")):
        if query.get(name, "").isdecimal():
            return {parameter: query[name]}
    if title := title_key(unquote(parts.path.partition("/wiki/")[2]) or query.get("title", "")):
        return {"page": title}
    raise InputError(address, "names no page")


def _batches(titles: Iterable[str]) -> Iterator[list[str]]:
    """Sorted, so that asking for the same titles again finds the same requests in the cache."""
    keys = {key for key in map(title_key, titles) if 0 < len(key.encode()) <= _LONGEST_TITLE_BYTES}
    ordered = sorted(key for key in keys if not _NOT_IN_TITLES.search(key))
    return (ordered[start : start + TITLES_AT_ONCE] for start in range(0, len(ordered), TITLES_AT_ONCE))


def _articles(answer: dict[str, Any]) -> list[dict[str, Any]]:
    return [page for page in answer.get("pages", ()) if page.get("ns") == 0 and "missing" not in page]


def _query(**parameters: str) -> Iterator[dict[str, Any]]:
    """Each part of an answer, for as long as the API says how to continue."""
    position: dict[str, str] = {}
    for _ in range(MAX_CONTINUATIONS):
        answer = _call("query", **parameters, **position)
        yield answer.get("query", {})
        if "continue" not in answer:
            return
        if answer["continue"] == position:
            break
        position = answer["continue"]
    raise ServiceError(f"{_api()}: the answer never ends")


def _api() -> str:
    return services.service_address(os.environ.get("NOTABLES_WIKIPEDIA") or API)


def _call(action: str, **parameters: str) -> Any:
    api = _api()
    form = urlencode({"action": action, "format": "json", "formatversion": "2", "maxlag": "5", **parameters})
    return cached(f"{api}?{form}", lambda: services.ask(api, form, _checked, accept="application/json"))


def _checked(answer: Any, headers: Message) -> Any:
    """The API reports its errors with status 200."""
    match answer:
        case {"error": {"code": str(code)}}:
            if code in _NO_SUCH_PAGE:
                raise _NoSuchPage
            problem = f"{code} ({' '.join(str(answer['error'].get('info', '')).split())[:200]})"
            raise services.Busy(problem, headers) if code in _TRY_LATER else ServiceError(problem)
        case {"parse": {"title": str(), "text": str()}} | {"query": dict()} | {"batchcomplete": _}:
            return answer
    raise ServiceError("the answer is not one of MediaWiki's API")
