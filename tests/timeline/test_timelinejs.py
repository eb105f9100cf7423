"""The export opens in TimelineJS itself, which npm fetches once into the user's cache."""

import os
import shutil
import subprocess
import tarfile

import platformdirs
import pytest
from support.rankings import ranking_of

from notables.timeline import timeline_of, write_timeline

VERSION = "3.9.11"
LINES = (
    "In 44 BC {Cato} spoke.",
    "On 10 August 955 {Oda} defeated <img src=x onerror=alert(1)> & {Bruno}.",
    "{Bruno} ruled the abbey from 962 to 970.",
    "In May 1648 {Ida} made peace.",
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    cache = platformdirs.user_cache_path("notables", ensure_exists=True)
    if not (archive := cache / f"knight-lab-timelinejs-{VERSION}.tgz").exists():
        if not shutil.which("npm"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("the test of TimelineJS needs npm")
        subprocess.run(["npm", "pack", "--silent", f"@knight-lab/timelinejs@{VERSION}"], cwd=cache, check=True)
    folder = tmp_path_factory.mktemp("timelinejs")
    with tarfile.open(archive) as package:
        package.extractall(folder, filter="data")
    return folder / "package/dist"


@pytest.mark.parametrize("first", [(), ("Tools were made 2 million years ago.",)], ids=["human", "cosmological"])
def test_timelinejs_shows_every_event_in_order(library, open_page, tmp_path, first):
    timeline = timeline_of(ranking_of(*first, *LINES))
    write_timeline(timeline, tmp_path / "timeline.json")
    (page_file := library / "test.html").write_text(
        '<!doctype html><link rel="stylesheet" href="css/timeline.css"><script src="js/timeline.js"></script>'
        '<div id="here" style="height: 600px"></div>'
    )
    page = open_page(page_file.as_uri(), within=library.as_uri())
    export = (tmp_path / "timeline.json").read_text("utf-8")
    page.evaluate("text => { window.shown = new TL.Timeline('here', JSON.parse(text), {font: null}) }", export)
    page.wait_for_selector(".tl-timemarker", state="attached")
    assert page.evaluate("shown.config.getErrors()") == []
    assert len(timeline.events) == len(first) + len(LINES)
    _title, *dates = page.locator(".tl-slide .tl-headline-date").all_text_contents()
    assert dates == [e.date for e in timeline.events]
    assert page.locator(".tl-timemarker .tl-headline").all_text_contents() == [e.title for e in timeline.events]
    assert "<img src=x onerror=alert(1)> & Bruno" in page.text_content("#here") and page.locator("img").count() == 0
