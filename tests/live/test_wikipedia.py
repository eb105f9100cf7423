import csv
import json

import pytest
from support.services import Reply, mediawiki

from notables import InputError, Report, ServiceError
from notables.knowledge import resolve
from notables.pages import fetch_corpus, fetch_wikitext, read_pages, read_timeline, resolve_titles, wikipedia_address
from notables.pipeline.fetch import fetch_linked
from notables.records import Link

HISTORY = """<p>Queen <a href="/wiki/Red_Oda">Oda</a> took <a href="/wiki/Port_Brandt">Port Brandt</a> in 912.
Oda made peace with <a href="/wiki/Bruno">Bruno</a>.</p>"""
EVENTS = {"html": "<ul><li>912: Oda is crowned.</li></ul>"}
PROSE = {"html": "<p>Much happened.</p>"}
PAGES = {
    "History of Mark": {"html": HISTORY},
    "Oda of Mark": {"item": "Q901"},
    "Port Brandt": {"item": "Q903"},
    "Timeline of Markish history": EVENTS,
    "Timeline of Mark (1900–1950)": EVENTS,
    "Timeline of salt and ice/snow": EVENTS,
    "Timeline of salt": EVENTS,
    "Timeline of nothing": EVENTS,
    "Timeline of fog": PROSE,
    "History of salt": PROSE,
    "Ice/snow": PROSE,
    "Fog": PROSE,
}
REDIRECTS = {"Red Oda": "Oda of Mark", "Markish history": "History of Mark", "Bruno": "Oda of Mark#Family"}
MARK = "https://en.wikipedia.org/wiki/History_of_Mark"


@pytest.fixture
def wiki(serve):
    return serve("wikipedia", mediawiki(PAGES, REDIRECTS))


def test_an_address_is_spelt_as_wikipedia_does():
    assert wikipedia_address("côte d'Or (1914?)") == "https://en.wikipedia.org/wiki/C%C3%B4te_d%27Or_(1914%3F)"


@pytest.mark.parametrize(
    "address",
    [
        MARK,
        "https://en.m.wikipedia.org/wiki/Markish%20history?wprov=x#Lead",
        "https://en.wikipedia.org/w/index.php?title=History_of_Mark",
        "en.wikipedia.org/wiki/history_of_Mark",
    ],
)
def test_a_page_comes_with_its_links(wiki, address):
    (page,) = read_pages([address])
    assert (page.title, page.source) == ("History of Mark", address)
    assert page.lead[0].links[0] == Link(6, 9, "Red_Oda")
    assert wiki[0].headers["User-Agent"].startswith("notables/")


def test_a_missing_page_or_another_site_does_not_stop_the_rest(wiki):
    report = Report()
    sources = [wikipedia_address("No such"), "https://example.invalid/wiki/Mark", MARK]
    assert [page.title for page in read_pages(sources, report)] == ["History of Mark"]
    assert [problem.problem.split(";")[0] for problem in report.failed] == [
        "Wikipedia has no such page",
        "only pages of en.wikipedia.org are fetched",
    ]


def test_a_lagging_wiki_is_asked_again(serve):
    replies = [Reply({"error": {"code": "maxlag", "info": "Waiting"}}, headers=[("Retry-After", "0")])]
    asked = serve("wikipedia", lambda form: replies.pop() if replies else mediawiki(PAGES)(form))
    assert next(read_pages(MARK)).title == "History of Mark"
    assert len(asked) == 2


@pytest.mark.parametrize("body", [b"<html>Sorry</html>", {"error": {"code": "internal_api_error"}}, {"parse": {}}, []])
def test_an_error_with_status_200_is_not_cached(serve, tmp_path, body):
    serve("wikipedia", lambda _: Reply(body))
    with pytest.raises(ServiceError):
        next(read_pages(MARK))
    assert not list(tmp_path.glob("cache/*"))


def test_titles_go_fifty_to_a_request_however_long(wiki):
    titles = ["red Oda", "A|B", *(f"{'Ж' * 100} {number}" for number in range(119))]
    assert {title: target.wikidata for title, target in resolve_titles(titles).items()} == {"Red_Oda": "Q901"}
    assert len(wiki) == 3


def test_contents_are_continued_to_the_end(wiki):
    assert sorted(raw.title for raw in fetch_wikitext(PAGES)) == sorted(PAGES)


def test_a_continuation_that_stands_still_ends(serve):
    serve("wikipedia", lambda _: Reply({"query": {}, "continue": {"continue": "||"}}))
    with pytest.raises(ServiceError, match="never ends"):
        resolve_titles(["Mark"])


def test_linked_entities_are_loaded_through_redirects(endpoints, wiki, store):
    fetch_linked(store, [MARK, "a file.txt"])
    known = resolve(store, ["Red_Oda", "Port_Brandt", "Bruno"])
    assert {title: (meaning.entity, meaning.person) for title, meaning in known.items()} == {
        "Red_Oda": ("Oda_of_Mark", True),
        "Port_Brandt": ("Port_Brandt", False),
    }


def test_without_wikidata_the_failure_is_reported_and_nothing_is_loaded(wiki, store):
    report = Report()
    fetch_linked(store, [MARK], report)
    assert "names and types are missing" in str(report.failed[0])
    assert not store.read("MATCH (e:Entity) RETURN e.id")


def test_rank_takes_a_title(endpoints, wiki, cli):
    lines = cli("rank", "--title", "History of Mark", "--format", "jsonl").stdout.splitlines()
    people = {person["name"]: person["entity"] for person in map(json.loads, lines)}
    assert people["Oda"] == "Oda_of_Mark"
    assert "Port Brandt" not in people


def test_a_corpus_pairs_timelines_with_histories_or_main_articles(wiki, tmp_path):
    report = Report()
    manifest = fetch_corpus(tmp_path / "corpus", report=report)
    rows = list(csv.reader(manifest.read_text("utf-8").splitlines()))
    assert rows[1:] == [
        [
            *("History of Mark", "History of Mark", "articles/History_of_Mark.html"),
            "timelines/Timeline_of_Mark_(1900–1950).html|timelines/Timeline_of_Markish_history.html",
        ],
        ["History of salt", "History of salt", "articles/History_of_salt.html", "timelines/Timeline_of_salt.html"],
        [
            *("History of salt and Ice/snow", "History of salt"),
            *("articles/History_of_salt.html|articles/Ice-snow.html", "timelines/Timeline_of_salt_and_ice-snow.html"),
        ],
    ]
    assert report.counts["timelines without an article"] == report.counts["pages skipped"] == 1
    assert read_timeline(manifest.parent / rows[2][3]).entries[0].year == 912
    assert next(read_pages(manifest.parent / "articles/Ice-snow.html")).title == "Ice/snow"
    with pytest.raises(InputError, match="exists already"):
        fetch_corpus(tmp_path / "corpus")


def test_the_corpus_command_takes_subjects_and_a_limit(wiki, cli, tmp_path):
    manifest = cli("corpus", "fetch", "salt", "Markish history", "--limit", 1, "--out", tmp_path / "corpus").stdout
    assert manifest.strip() == str(tmp_path / "corpus" / "pairs.csv")
    assert len(list(tmp_path.glob("corpus/*/*.html"))) == 2
