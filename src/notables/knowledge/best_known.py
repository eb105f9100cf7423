"""Wikidata's best-known people: those about whom the most Wikimedia sites have a page."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from notables.answer_cache import cached
from notables.knowledge.live import hierarchy_facts, own_facts
from notables.knowledge.records import Facts, Says
from notables.knowledge.sparql import BULK_VALUES, Endpoint
from notables.report import Report

# Sorting all humans by their sitelinks times out, so each count is asked for by itself, the rare high ones together.
_COUNTS = (range(999, 99, -1), range(99, 49, -1), range(49, 29, -1), *([count] for count in range(29, 0, -1)))


def best_known_facts(endpoint: Endpoint, count: int, report: Report) -> Iterator[Facts]:
    """The names, years, occupations, ties and sitelinks of so many people, a batch at a time.

    Every batch is cached, so a run that is cut off goes on where it stopped. Raises `ServiceError`.
    """
    people, types = _best_known(endpoint, count, report), set()
    for start in range(0, len(people), BULK_VALUES):
        batch = people[start : start + BULK_VALUES]
        columns, own_types = cached(" ".join([endpoint.identity, "people", *batch]), partial(_fetch, endpoint, batch))
        subjects, says, values, numbers = columns
        types.update(own_types)
        report.count("people fetched", len(batch))
        yield Facts(subjects, list(map(Says, says)), values, numbers)
    yield Facts.of(hierarchy_facts(endpoint, types))


def _best_known(endpoint: Endpoint, count: int, report: Report) -> list[str]:
    """Their IRIs, best known first. Among equals, the older item comes first."""
    people: dict[str, None] = {}
    for counts in _COUNTS:
        before = len(people)
        if before >= count:
            break
        rows = [row for row in endpoint.select("best_known", map(str, counts), str) if "id" in row]
        rows.sort(key=lambda row: (-int(row["id"][0]), len(row["s"][0]), row["s"][0]))
        people |= dict.fromkeys(row["s"][0] for row in rows)
        report.count("people found", min(len(people), count) - before)
    return list(people)[:count]


def _fetch(endpoint: Endpoint, people: Sequence[str]) -> list[Any]:
    facts, types = own_facts(endpoint, people, cache=False)
    return [list(Facts.of(facts)), sorted(types)]
