"""Loading knowledge from live services. Everything is fetched before anything is written."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from notables import knowledge, pages
from notables.errors import NotablesError, ServiceError
from notables.files import Source
from notables.knowledge import Fact, Records, Says, load_knowledge, page_key, resolve
from notables.knowledge.keys import WIKIDATA_ID
from notables.records import Page
from notables.report import Report
from notables.store import Store
from notables.text import title_key

_LINKED = "MATCH (:Topic)<-[:COVERS]-(:Article)-[:LINKS_TO]->(e:Entity) RETURN DISTINCT e.id AS wanted"
_NAMED = "MATCH (n:Name) RETURN DISTINCT n.text AS wanted"
_ONLY_AN_ID = re.compile(r"Q[0-9]+$|[a-z]+:\S")


def fetch_knowledge(
    store: Store,
    wanted: Iterable[str] | None = None,
    *,
    service: str = "wikidata",
    biographies: bool = False,
    languages: Collection[str] = (),
    report: Report | None = None,
) -> Report:
    """Load names and types from "wikidata", "dbpedia", "yago" or the address of a SPARQL endpoint.

    ``wanted`` holds names, Wikipedia titles, Wikidata ids or IRIs; without it, whatever the graph's articles name or
    link to is fetched. With ``biographies``, the persons' Wikipedia pages follow. The graph's topics are left stale.
    """
    report = report or Report()
    endpoint = knowledge.Endpoint(service, languages, report)
    if wanted is None:
        ids, names = ([row["wanted"] for row in store.read(query)] for query in (_LINKED, _NAMED))
    else:
        ids = [wanted] if isinstance(wanted, str) else [text.strip() for text in wanted if text.strip()]
        names = [text for text in ids if not _ONLY_AN_ID.match(text)]
    if not ids and not names:
        raise NotablesError("nothing to fetch: give some names, or load articles first")
    by_id, by_name = knowledge.find_ids(endpoint, ids), knowledge.find_names(endpoint, names)
    redirects = list(_merged_items(by_id))
    if endpoint.name in ("wikidata", "yago"):  # DBpedia has Wikipedia's redirects itself.
        moved = _moved_pages({*ids} - by_id.keys() - by_name.keys(), report)
        targets = knowledge.find_ids(endpoint, moved.values())
        moved = {given: title for given, title in moved.items() if title in targets}
        by_id |= {given: targets[title] for given, title in moved.items()}
        redirects += (Fact(_title(given), Says.REDIRECT, page_key(title)) for given, title in moved.items())
    for text in sorted({*ids, *names} - by_id.keys() - by_name.keys()):
        if wanted is None:
            report.count("not found")
        else:
            report.skip(NotablesError(f"{text!r}: {endpoint.name} does not know it"), "not found")
    iris = set().union(*by_id.values(), *by_name.values())
    facts = [*knowledge.fetch_facts(endpoint, iris), *redirects]
    load_knowledge(store, Records(endpoint.name, facts), languages=languages, report=report)
    if biographies:
        persons = [known.entity for known in resolve(store, map(knowledge.entity_key, iris)).values() if known.person]
        titles = [entity for entity in persons if not _ONLY_AN_ID.match(entity)]
        load_knowledge(store, Records("wikipedia", _biographies(titles, report)), report=report)
    return report


def fetch_people(
    store: Store,
    count: int,
    *,
    service: str = "wikidata",
    languages: Collection[str] = (),
    report: Report | None = None,
) -> Report:
    """Load the ``count`` best-known people of Wikidata, or of a copy of it at an address.

    Nothing is written until all have come, and a second run goes on from the cache. The graph's topics are left stale.
    """
    if service.lower() in ("dbpedia", "yago") or count < 1:
        raise NotablesError("the best-known people are one or more, from wikidata or from the address of a copy of it")
    counted = report or Report()
    endpoint = knowledge.Endpoint(service, languages, counted, bulk=True)
    people = Records(endpoint.name, knowledge.best_known_facts(endpoint, count, counted))
    # Only persons are kept, so that a tie to someone less well known makes no entity.
    load_knowledge(store, people, people_only=True, languages=languages, report=counted)
    if report is None and counted.failed:
        raise counted.failed[0]
    return counted


def fetch_named(store: Store, names: Iterable[str], report: Report | None = None) -> None:
    """Look a text's own names up in Wikidata, and load the people and things that go by them. Answers are cached.

    With a report, a failure is noted there and the text can still be ranked. The graph's topics are left stale.
    """
    endpoint = knowledge.Endpoint("wikidata", (), report)
    try:
        found = knowledge.find_names(endpoint, names)
        facts = knowledge.fetch_facts(endpoint, set().union(*found.values()))
    except ServiceError as problem:
        if report is None:
            raise
        report.fail(ServiceError(f"{problem}; the names were not looked up"))
        return
    if facts:
        load_knowledge(store, Records(endpoint.name, facts), report=report)


def fetch_linked(store: Store, sources: Iterable[Source], report: Report | None = None) -> None:
    """Load the names and types of what the Wikipedia addresses among ``sources`` link to. Other sources cost nothing.

    With a report, a failure is noted there and the pages can still be ranked. The graph's topics are left stale.
    """
    # A page that cannot be had is reported by whoever reads it next.
    fetched = pages.read_pages(filter(pages.is_address, sources), Report())
    titles = {
        link.target for page in fetched for part in page.sections for text in part.paragraphs for link in text.links
    }
    if not titles:
        return
    try:
        targets = {title: target for title, target in pages.resolve_titles(titles).items() if not target.in_section}
        items = {target.wikidata: page_key(target.title) for target in targets.values() if target.wikidata}
        facts = knowledge.fetch_facts(
            knowledge.Endpoint("wikidata", (), report), [knowledge.ITEM + item for item in items]
        )
    except ServiceError as problem:
        if report is None:
            raise
        report.fail(ServiceError(f"{problem}; the linked pages' names and types are missing"))
        return
    described = {fact.subject for fact in facts}
    facts += (Fact(item, Says.SAME, key) for item, key in items.items() if item in described)
    facts += (
        Fact(page_key(title), Says.REDIRECT, page_key(to.title)) for title, to in targets.items() if title != to.title
    )
    load_knowledge(store, Records("wikidata", facts), report=report)


def _title(given: str) -> str:
    return knowledge.entity_key(given) if "://" in given else page_key(given)


def _merged_items(found: Mapping[str, set[str]]) -> Iterator[Fact]:
    """A Wikidata id that led to another item has been merged into it."""
    for given, iris in found.items():
        if WIKIDATA_ID.fullmatch(old := knowledge.entity_key(given)):
            items = (key for key in map(knowledge.entity_key, iris) if WIKIDATA_ID.fullmatch(key))
            yield from (Fact(old, Says.REDIRECT, item) for item in items if item != old)


def _moved_pages(ids: Iterable[str], report: Report) -> dict[str, str]:
    """The title to which Wikipedia redirects each of these titles or addresses, where it does."""
    titles = {
        given: title for given in ids if not _ONLY_AN_ID.match(title := _title(given) if "://" in given else given)
    }
    try:
        targets = pages.resolve_titles(titles.values())
    except ServiceError as problem:
        report.skip(ServiceError(f"following Wikipedia's redirects: {problem}"), "failed look-ups")
        return {}
    leads_to = {given: targets.get(title_key(title)) for given, title in titles.items()}
    return {given: to.title for given, to in leads_to.items() if to and not (to.in_section or to.disambiguation)}


def _biographies(titles: Iterable[str], report: Report) -> Iterator[Page]:
    return filter(None, (pages.parse(raw, report) for raw in pages.fetch_wikitext(titles)))
