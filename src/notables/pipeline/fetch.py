"""Loading knowledge from live services. Everything is fetched before anything is written."""

import re
from collections.abc import Collection, Iterable, Iterator

from notables import knowledge, pages
from notables.errors import NotablesError, ServiceError
from notables.files import Source
from notables.knowledge import Fact, Records, Says, load_knowledge, page_key, resolve
from notables.records import Page
from notables.report import Report
from notables.store import Store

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
    found = knowledge.find_entities(endpoint, ids, names)
    for text in sorted({*ids, *names} - found.keys()):
        if wanted is None:
            report.count("not found")
        else:
            report.skip(NotablesError(f"{text!r}: {endpoint.name} does not know it"), "not found")
    iris = set().union(*found.values())
    facts = knowledge.fetch_facts(endpoint, iris)
    load_knowledge(store, Records(endpoint.name, facts), languages=languages, report=report)
    if biographies:
        persons = [known.entity for known in resolve(store, map(knowledge.entity_key, iris)).values() if known.person]
        titles = [entity for entity in persons if not _ONLY_AN_ID.match(entity)]
        load_knowledge(store, Records("wikipedia", _biographies(titles, report)), report=report)
    return report


def fetch_named(store: Store, names: Iterable[str], report: Report | None = None) -> None:
    """Look a text's own names up in Wikidata, and load the people and things that go by them. Answers are cached.

    With a report, a failure is noted there and the text can still be ranked. The graph's topics are left stale.
    """
    endpoint = knowledge.Endpoint("wikidata", (), report)
    try:
        found = knowledge.find_entities(endpoint, (), names)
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


def _biographies(titles: Iterable[str], report: Report) -> Iterator[Page]:
    return filter(None, (pages.parse(raw, report) for raw in pages.fetch_wikitext(titles)))
