"""Running the queries of ``graph/sparql`` at an endpoint. An answer is whole, or it is an error."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from email.message import Message
from functools import cache, partial
from http.client import HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

from notables import services
from notables.errors import NotablesError, ServiceError
from notables.knowledge.vocabulary import expand, language_codes
from notables.report import Report
from notables.resources import ROOT

ENDPOINTS = {
    "wikidata": "https://query.wikidata.org/sparql",
    "dbpedia": "https://dbpedia.org/sparql",
    "yago": "https://yago-knowledge.org/sparql/qlever",
}
VALUES_AT_ONCE = 100
PAGE_ROWS = 5000
MAX_SORTED_ROWS = 10_000
"""Virtuoso, which serves DBpedia, refuses an OFFSET and LIMIT that reach further into a sorted result."""
MAX_PAGES = 1000

Row = dict[str, tuple[str, str | None]]
"""Each variable's value and language. As in a `Triple`, the language is None for an IRI."""

_NOT_IN_IRIS = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def iri(address: str) -> str:
    return "<" + _NOT_IN_IRIS.sub(lambda character: quote(character[0]), address) + ">"


def literal(text: str, suffix: str = "") -> str:
    """Some servers decode a backslash and "u" before they parse, so backslashes, which no name has, are left out."""
    return '"' + " ".join(text.replace("\\", " ").split()).replace('"', '\\"') + '"' + suffix


class Endpoint:
    """``service`` is "wikidata", "dbpedia", "yago" or an address. NOTABLES_WIKIDATA and so on move the named ones."""

    def __init__(self, service: str, languages: Iterable[str] = (), report: Report | None = None) -> None:
        if (name := service.lower()) in ENDPOINTS:
            service = os.environ.get(f"NOTABLES_{name.upper()}") or ENDPOINTS[name]
        elif "://" not in service:
            raise NotablesError(f"{service!r} is none of {', '.join(ENDPOINTS)}, nor the address of a SPARQL endpoint")
        self.address = services.service_address(service)
        self.name = name if name in ENDPOINTS else urlsplit(service).netloc
        self.languages = language_codes(languages)
        self._report = report or Report()

    def select(self, query: str, values: Iterable[str]) -> Iterator[Row]:
        """The rows of ``graph/sparql/<query>.rq`` for these values, which `iri` or `literal` has written."""
        text = _query(query).replace('"mul"', ", ".join(map(literal, ["mul", *self.languages])))
        ordered = sorted(set(values))
        for start in range(0, len(ordered), VALUES_AT_ONCE):
            batch = ordered[start : start + VALUES_AT_ONCE]
            for binding in services.cached("\n".join([self.address, text, *batch]), partial(self._whole, text, batch)):
                if all(term["type"] != "bnode" for term in binding.values()):
                    yield {name: _term(term) for name, term in binding.items()}

    def _whole(self, text: str, values: Sequence[str]) -> list[Any]:
        query = text.replace("UNDEF", " ".join(values))
        rows: list[Any] = []
        for _ in range(MAX_PAGES):
            if len(rows) + PAGE_ROWS > MAX_SORTED_ROWS and (half := len(values) // 2):
                return self._whole(text, values[:half]) + self._whole(text, values[half:])
            page, capped = services.ask(
                self.address, partial(self._send, f"{query}LIMIT {PAGE_ROWS} OFFSET {len(rows)}"), _page
            )
            self._report.count("queries sent")
            if page and page == rows[-len(page) :]:
                break
            rows += page
            # A round number of rows is our own limit, or a cap that the server did not announce.
            if not page or not (capped or len(page) % 100 == 0):
                return rows
        raise ServiceError(f"{self.address}: the answer is capped, and paging does not reach its end")

    def _send(self, query: str) -> HTTPResponse:
        from SPARQLWrapper import JSON, POST, SPARQLWrapper
        from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

        client = SPARQLWrapper(self.address, returnFormat=JSON, agent=services.user_agent())
        client.setMethod(POST)
        client.setOnlyConneg(True)
        client.addCustomHttpHeader("Accept-Encoding", "gzip")
        client.timeout = services.time_out()  # type: ignore[assignment]  # setTimeout would round a fraction down to none.
        client.setQuery(query)
        try:
            response: HTTPResponse = client.query().response
        except SPARQLWrapperException as error:
            # It stands in for an HTTP error, whose status and headers tell whether to try again.
            raise error.__context__ if isinstance(error.__context__, HTTPError) else ServiceError(error.msg) from None
        return response


@cache
def _query(name: str) -> str:
    lines = (ROOT / "graph" / "sparql" / f"{name}.rq").read_text("utf-8").splitlines(keepends=True)
    text = "".join(line for line in lines if not line.startswith("#"))
    prefixes = sorted(set(re.findall(r"\b([a-z]+):[A-Za-z]", text)))
    return "".join(f"PREFIX {prefix}: <{expand(prefix + ':')}>\n" for prefix in prefixes) + text


def _page(answer: Any, headers: Message) -> tuple[list[Any], bool]:
    """The rows, and whether the server says that it has more. Virtuoso gives what it has so far when time runs out."""
    if "X-SQL-State" in headers:
        raise ServiceError(f"only a partial answer (state {headers['X-SQL-State']}); try again later")
    match answer:
        case {"results": {"bindings": list(rows)}} if all(map(_is_row, rows)):
            return rows, "X-SPARQL-MaxRows" in headers
    raise ServiceError("the answer is not a SPARQL result")


def _is_row(row: Any) -> bool:
    terms = row.values() if isinstance(row, dict) and "s" in row else [None]
    return all(isinstance(term, dict) and "type" in term and isinstance(term.get("value"), str) for term in terms)


def _term(term: dict[str, str]) -> tuple[str, str | None]:
    return term["value"], None if term["type"] == "uri" else term.get("xml:lang", "").lower()
