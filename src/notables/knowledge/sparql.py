"""Running the queries of ``graph/sparql`` at an endpoint. An answer is whole, or it is an error."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from email.message import Message
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from notables import answer_cache, services
from notables.errors import NotablesError, ServiceError
from notables.knowledge.keys import YAGO
from notables.knowledge.vocabulary import expand, language_codes, predicates_of
from notables.report import Report
from notables.resources import ROOT

ENDPOINTS = {
    "wikidata": ("https://query-next.wikidata.org/sparql", "https://query.wikidata.org/sparql"),
    "dbpedia": ("https://dbpedia.org/sparql",),
    "yago": ("https://yago-knowledge.org/sparql/qlever",),
}
"""Each service's addresses, in the order in which they are tried. Wikidata is moving from the second to the first."""
VALUES_AT_ONCE = 100
PAGE_ROWS = 5000
BULK_VALUES, BULK_ROWS = 500, 50_000
MAX_SORTED_PAGES = 2
"""Virtuoso, which serves DBpedia, refuses an OFFSET and LIMIT that reach more than 10,000 rows into a sorted result."""
MAX_PAGES = 1000

Row = dict[str, tuple[str, str | None]]
"""Each variable's value and language. As in a `Triple`, the language is None for an IRI."""

_RESULTS = "application/sparql-results+json"
_NOT_IN_IRIS = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def iri(address: str) -> str:
    return "<" + _NOT_IN_IRIS.sub(lambda character: quote(character[0]), address) + ">"


def literal(text: str, suffix: str = "") -> str:
    """Some servers decode a backslash and "u" before they parse, so backslashes, which no name has, are left out."""
    return '"' + " ".join(text.replace("\\", " ").split()).replace('"', '\\"') + '"' + suffix


class Endpoint:
    """``service`` is "wikidata", "dbpedia", "yago" or an address. NOTABLES_WIKIDATA and so on move the named ones.

    A ``bulk`` endpoint asks for many values at once, as only Wikidata's servers allow.
    """

    def __init__(
        self, service: str, languages: Iterable[str] = (), report: Report | None = None, *, bulk: bool = False
    ) -> None:
        addresses = [service]
        if (name := service.lower()) in ENDPOINTS:
            addresses = os.environ.get(f"NOTABLES_{name.upper()}", "").split() or list(ENDPOINTS[name])
        elif "://" not in service:
            raise NotablesError(f"{service!r} is none of {', '.join(ENDPOINTS)}, nor the address of a SPARQL endpoint")
        self._addresses = list(map(services.service_address, addresses))
        self.name = name if name in ENDPOINTS else urlsplit(service).netloc
        self.languages = language_codes(languages)
        self.identity = " ".join([*addresses, *self.languages])
        """Equal for two endpoints whose answers are the same, and so the start of a key in the cache."""
        self._report = report or Report()
        self._most_values, self._page_rows = (BULK_VALUES, BULK_ROWS) if bulk else (VALUES_AT_ONCE, PAGE_ROWS)
        self._smaller_batches: dict[str, int] = {}

    def select(
        self, query: str, values: Iterable[str], write: Callable[[str], str] = iri, *, cache: bool = True
    ) -> list[Row]:
        """The rows of ``graph/sparql/<query>.rq`` for these values, which ``write`` turns into terms.

        Each value's rows are cached apart, so only new values are asked for. Raises `ServiceError`.
        """
        ordered = sorted(set(values))
        text = _query(query).replace('"mul")', ", ".join(map(literal, ["mul", *self.languages])) + ")")
        # Wikidata and YAGO tag every label, and QLever uses its index of languages only if no filter lists "".
        if not all(value.startswith((expand("wd:"), YAGO)) for value in ordered):
            text = text.replace('IN ("en"', 'IN ("", "eng", "en"')

        def filled(batch: Sequence[str]) -> str:
            return text.replace("UNDEF", " ".join(map(write, batch)))

        keys = {value: f"{self.identity} {text} {value}" for value in ordered} if cache else {}
        kept = answer_cache.recall(keys.values())
        rows = [row for answer in kept.values() for row in answer]
        missing = [value for value in ordered if keys.get(value) not in kept]
        for batch, answer in self._answers(query, missing, filled):
            rows += answer
            if cache:
                answer_cache.keep({keys[value]: own for value, own in _by_value(batch, answer).items()})
        return [{name: (value, language) for name, (value, language) in row.items()} for row in rows] if kept else rows

    def _answers(
        self, query: str, values: Sequence[str], filled: Callable[[Sequence[str]], str]
    ) -> Iterator[tuple[Sequence[str], list[Row]]]:
        """A batch that times out or has too many rows is halved, and the next few stay smaller."""
        start = 0
        while batch := values[start : start + self._smaller_batches.get(query, self._most_values)]:
            try:
                rows = self._whole(filled(batch), may_split=len(batch) > 1)
            except services.TooSlow:
                if len(batch) == 1:
                    raise
                rows = None
            if rows is None:
                self._smaller_batches[query] = len(batch) // 2
                self._report.count("batches halved")
                continue
            if query in self._smaller_batches:
                self._smaller_batches[query] = min(self._smaller_batches[query] * 21 // 20 + 1, self._most_values)
            start += len(batch)
            yield batch, rows

    def _whole(self, query: str, may_split: bool) -> list[Row] | None:
        """All pages of an answer, or None if it has so many that fewer values should be asked for."""
        rows: list[Any] = []
        for _ in range(MAX_PAGES):
            if may_split and len(rows) > (MAX_SORTED_PAGES - 1) * self._page_rows:
                return None
            page, capped = self._ask(f"{query}LIMIT {self._page_rows} OFFSET {len(rows)}")
            self._report.count("queries sent")
            if page and page == rows[-len(page) :]:
                break
            rows += page
            # A round number of rows is our own limit, or a cap that the server did not announce.
            if not page or not (capped or len(page) % 100 == 0):
                named = (row for row in rows if all(term["type"] != "bnode" for term in row.values()))
                return [{name: _term(term) for name, term in row.items()} for row in named]
        raise ServiceError(f"{self._addresses[0]}: the answer is capped, and paging does not reach its end")

    def _ask(self, query: str) -> tuple[list[Any], bool]:
        """Where an address fails, the service's next one takes over for good. A limit on requests is not evaded."""
        form, problems = urlencode({"query": query}), []
        while True:
            try:
                return services.ask(self._addresses[0], form, _page, accept=_RESULTS, repeat_slow=False)
            except (services.TooSlow, services.Throttled):
                raise
            except ServiceError as problem:
                problems.append(str(problem))
                if len(self._addresses) == 1:
                    raise ServiceError("; ".join(problems)) from None
                del self._addresses[0]


def _by_value(batch: Sequence[str], rows: Iterable[Row]) -> dict[str, list[Row]]:
    """A row answers the value in its ``?id``, or else in its ``?s``. Values that are written alike share their rows."""
    own = defaultdict(list)
    for row in rows:
        own[_as_sent(row.get("id", row["s"])[0])].append(row)
    asked = set(map(_as_sent, batch))
    strays = [row for value in own.keys() - asked for row in own[value]]
    return {value: own[_as_sent(value)] + (strays if value == batch[0] else []) for value in batch}


def _as_sent(value: str) -> str:
    return iri(value) if "://" in value else literal(value)


@cache
def _query(name: str) -> str:
    lines = (ROOT / "graph" / "sparql" / f"{name}.rq").read_text("utf-8").splitlines(keepends=True)
    text = "".join(line for line in lines if not line.lstrip().startswith("#"))
    text = re.sub(r"RULES\((.+?)\)", lambda rules: ", ".join(predicates_of(rules[1].split())), text)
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
