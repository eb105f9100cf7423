"""Following feeds on a server on loopback: conditional requests, the memory of alerts, and Atom."""

import gzip
import json
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import feedparser
import pytest
from support.services import Reply, closed_port, http_server
from support.streams import rss, write_stream

from notables import InputError, NotablesError, Report
from notables.stream import filter_stream, watching, write_run, writing
from notables.stream.memory import open_memory

STORED = Path(__file__).parents[1] / "stored"
RESIGNS = 1, "Tomas Okonedo resigns", "Tomas Okonedo resigned today. Okonedo gave no reason."
WINS = 2, "Ilse Varnhagen wins", "Ilse Varnhagen won the prize. Varnhagen thanked her teacher."
RETURNS = 3, "Okonedo is back", "Tomas Okonedo returned to office on Monday. Okonedo was cheered."
BOTH = ["Tomas_Okonedo", "Ilse_Varnhagen"]
MODIFIED = "Wed, 31 Jan 2018 12:00:00 GMT"


class Site:
    """Serves ``items`` under an ETag, or the ``replies`` first if there are any."""

    def __init__(self):
        self.items, self.replies, self.statuses = [RESIGNS], [], []

    def answer(self, _):
        tag = f'"{hash(tuple(self.items))}"'
        if self.replies:
            reply = self.replies.pop(0)
        elif self.asked[-1].headers.get("If-None-Match") == tag:
            reply = Reply(status=304)
        else:
            headers = ("ETag", tag), ("Last-Modified", MODIFIED), ("Content-Encoding", "gzip")
            reply = Reply(gzip.compress(rss(*self.items)), headers=headers)
        self.statuses.append(reply.status)
        return reply


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    site = Site()
    with http_server(site.answer) as (site.address, site.asked):
        yield site


def between_looks(monkeypatch, *steps):
    """In place of each wait the next step is taken, and after the last the watch is interrupted."""
    left = list(steps)

    class Clock:
        monotonic = staticmethod(watching.time.monotonic)

        def sleep(_):
            if not left:
                raise KeyboardInterrupt
            left.pop(0)()

    monkeypatch.setattr(watching, "time", Clock)


def titles(path):
    if path.suffix == ".atom":
        return [entry.title for entry in reversed(feedparser.parse(path.read_bytes()).entries)]
    return [json.loads(line)["title"] for line in path.read_text().splitlines()]


@pytest.mark.parametrize("name", ["alerts.jsonl", "alerts.atom"])
def test_a_later_run_asks_for_changes_and_adds_only_what_is_new(site, tmp_path, name):
    for items in ([RESIGNS], [RESIGNS], [WINS, RESIGNS], [RETURNS]):
        site.items = items
        write_run(site.address, BOTH, tmp_path / name)
    assert titles(tmp_path / name) == [RESIGNS[1], WINS[1], RETURNS[1]]
    assert site.statuses == [200, 304, 200, 200]
    assert site.asked[1].headers["If-Modified-Since"] == MODIFIED


def test_printed_alerts_are_remembered_too_and_the_user_is_told(site, capsysbinary):
    printed = []
    for memory in (True, False, True):
        write_run(site.address, BOTH, None, memory=memory, report=(report := Report()))
        printed.append(capsysbinary.readouterr().out.count(b"\n"))
    assert (printed, "--no-memory" in report.notices[0]) == ([1, 1, 0], True)


def test_someone_newly_followed_gets_the_stories_of_an_unchanged_feed(site, tmp_path):
    site.items = [RESIGNS, WINS]
    for entities in (BOTH[:1], BOTH):
        write_run(site.address, entities, tmp_path / "a.jsonl")
    assert titles(tmp_path / "a.jsonl") == [RESIGNS[1], WINS[1]]


def test_a_deleted_output_is_filled_again(site, tmp_path):
    write_run(site.address, BOTH, out := tmp_path / "a.jsonl")
    out.unlink()
    write_run(site.address, BOTH, out)
    assert titles(out) == [RESIGNS[1]]


def test_an_edited_story_is_not_new_and_a_copy_is_known_in_a_later_run(site, tmp_path):
    def run(*items):
        site.items = list(items)
        return [(alert.id, alert.copy_of) for alert in filter_stream(site.address, BOTH, memory=tmp_path / "m")]

    assert run(RESIGNS) == [("https://example.org/1", None)]
    assert run((1, *RETURNS[1:]), (9, *RESIGNS[1:])) == [("https://example.org/9", "https://example.org/1")]


def test_another_story_under_a_used_id_is_new(tmp_path):
    for story, expected in ((RESIGNS, 1), (RESIGNS, 0), (RETURNS, 1)):
        stream = write_stream(tmp_path / "today.jsonl", [story[2]])
        assert len(list(filter_stream(stream, BOTH, method="name", memory=tmp_path / "m"))) == expected


def test_an_alert_that_was_not_taken_comes_again(site, tmp_path):
    site.items = [RESIGNS, WINS]
    alerts = filter_stream(site.address, BOTH, memory=tmp_path / "m")
    next(alerts)
    alerts.close()
    assert WINS[1] in [alert.title for alert in filter_stream(site.address, BOTH, memory=tmp_path / "m")]


def test_a_watch_outlives_faults_and_tells_each_once(site, tmp_path, monkeypatch):
    def fail():
        site.replies += [Reply(status=500)]

    def cut():
        site.items, site.replies = [WINS], [Reply(rss(WINS)[:-60], headers=[("ETag", f'"{hash((WINS,))}"')])]

    between_looks(monkeypatch, fail, fail, cut, lambda: None, lambda: None)
    with pytest.raises(KeyboardInterrupt):
        write_run(site.address, BOTH, tmp_path / "a.atom", watch=60, report=(report := Report()))
    assert titles(tmp_path / "a.atom") == [RESIGNS[1], WINS[1]]
    assert site.statuses == [200, 500, 500, 200, 200, 304]
    assert [notice.split(": ")[1] for notice in report.notices] == [
        "status 500 (Internal Server Error)",
        "the feed is cut off",
    ]


def test_a_server_that_asks_for_a_wait_gets_it(site, tmp_path, monkeypatch):
    site.replies = [Reply(status=429, headers=[("Retry-After", "3600")])]
    between_looks(monkeypatch, lambda: None, lambda: None)
    with pytest.raises(KeyboardInterrupt):
        write_run(site.address, BOTH, tmp_path / "a.jsonl", watch=1, report=Report())
    assert site.statuses == [429]


def test_a_watched_folder_is_read_as_it_fills(tmp_path, monkeypatch):
    (folder := tmp_path / "in").mkdir()
    feeds = [rss(RESIGNS), rss(WINS, RESIGNS)]
    between_looks(monkeypatch, *[lambda: (folder / "f.rss").write_bytes(feeds.pop(0))] * 2, lambda: None)
    with pytest.raises(KeyboardInterrupt):
        write_run(folder, BOTH, tmp_path / "a.jsonl", watch=1, workers=1, report=(report := Report()))
    assert (titles(tmp_path / "a.jsonl"), report.counts["documents read"]) == ([RESIGNS[1], WINS[1]], 3)


def test_the_command_watches_and_tells_of_a_fault_at_once(site, tmp_path):
    (tmp_path / "list.txt").write_text("\n".join(BOTH))
    site.replies = [Reply(status=404)]
    words = "stream", "run", site.address, "--entities", tmp_path / "list.txt", "--every", "1"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.
    with subprocess.Popen([sys.executable, "-m", "notables", *words], preexec_fn=heed, **pipes) as process:
        try:
            assert "status 404" in process.stderr.readline()
            assert json.loads(process.stdout.readline())["link"] == "https://example.org/1"
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()


def test_one_failed_feed_does_not_stop_the_others(site):
    with closed_port() as closed:
        alerts = list(filter_stream([closed, site.address], BOTH, report=(report := Report())))
    assert (len(alerts), [str(fault) for fault in report.failed]) == (
        1,
        [f"{closed}: cannot be fetched (Connection refused)"],
    )


def test_a_redirect_is_followed_but_not_to_a_file(site, tmp_path):
    site.replies = [Reply(status=301, headers=[("Location", f"{site.address}?new")])]
    assert len(list(filter_stream(site.address, BOTH))) == 1
    (tmp_path / "f.rss").write_bytes(rss(RESIGNS))
    site.replies = [Reply(status=302, headers=[("Location", (tmp_path / "f.rss").as_uri())])]
    with pytest.raises(InputError, match="status 302"):
        list(filter_stream(site.address, BOTH))


def test_an_address_of_a_web_page_is_refused(site):
    site.replies = [Reply(b"<html><p>Tomas Okonedo</p></html>")]
    with pytest.raises(InputError, match="is not an RSS or Atom feed"):
        list(filter_stream(site.address, BOTH))


def test_an_atom_entry_holds_a_story_as_text(tmp_path):
    record = {"id": "a", "time": 1.3e9, "title": "<b>Ida</b> &\x01 Tom", "text": "Ida met Tom.", "url": "javascript:x"}
    (tmp_path / "s.jsonl").write_text(json.dumps(record))
    write_run(tmp_path / "s.jsonl", ["Ida", "Tom"], tmp_path / "a.atom", method="name")
    feed = feedparser.parse((tmp_path / "a.atom").read_bytes())
    [entry] = feed.entries
    assert (feed.version, feed.bozo, entry.title_detail.type) == ("atom10", False, "text/plain")
    assert (entry.title, entry.published, entry.get("links", [])) == ("<b>Ida</b> &  Tom", "2011-03-13T07:06:40Z", [])
    assert [tag.term for tag in entry.tags] == ["Ida", "Tom"]


def test_an_atom_feed_drops_old_stories_and_no_new_one(site, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "STORIES_IN_A_FEED", 1)
    for items in ([RESIGNS], [WINS, RETURNS]):
        site.items = items
        write_run(site.address, BOTH, tmp_path / "a.atom")
    assert titles(tmp_path / "a.atom") == [WINS[1], RETURNS[1]]


def test_a_memory_is_one_runs_at_a_time_and_no_other_file_is_taken_for_one(site, tmp_path):
    with open_memory(tmp_path / "m", ""), pytest.raises(InputError, match="another run is using it"):
        list(filter_stream(site.address, BOTH, memory=tmp_path / "m"))
    (tmp_path / "notes").write_text("My notes. " * 20)
    with pytest.raises(InputError, match="cannot be used as the memory"):
        list(filter_stream(site.address, BOTH, memory=tmp_path / "notes"))
    assert (tmp_path / "notes").read_text() == "My notes. " * 20


def test_a_stored_memory_of_format_1_still_works(site, tmp_path):
    (tmp_path / "m").write_bytes(gzip.decompress((STORED / "stream-memory.sqlite.gz").read_bytes()))
    site.items = [RESIGNS, WINS]
    assert [alert.title for alert in filter_stream(site.address, BOTH, memory=tmp_path / "m")] == [WINS[1]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "a.run", "watch": 5}, "--watch is for alerts"),
        ({"out": None, "atom": True, "watch": 5}, "needs --out"),
        ({"watch": 0}, "at least 1"),
        ({"documents": "-", "watch": 5}, "drop --watch"),
        ({"documents": ".", "watch": 5}, "lies in a watched folder"),
        ({"memory": "a.jsonl"}, "is also the memory"),
    ],
)
def test_a_mistake_is_named(site, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NotablesError, match=message):
        write_run(**{"documents": site.address, "entities": BOTH, "out": "a.jsonl"} | options)
