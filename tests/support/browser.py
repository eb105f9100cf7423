"""Headless Chromium for testing pages. A console error or a request for anything but the page fails the test."""

import os
import shutil
from pathlib import Path

import pytest

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
ONLY_LOOPBACK = ("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")


@pytest.fixture(scope="module")
def chromium():
    """A module at a time, because Playwright keeps an event loop running in this thread."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the tests of pages need Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=ONLY_LOOPBACK)
        yield browser
        browser.close()


def _is_fault(message):
    """A server's refusal is logged as an error too, though the page deals with it."""
    return message.type == "error" and "responded with a status of 400" not in message.text


@pytest.fixture
def open_page(chromium):
    """`open_page(path, viewport=...)` gives a Playwright page that shows the file; options are `new_context`'s.

    For a page that loads others, give the address of a server that the test started or of a file, and as `within`
    the start of the addresses that it may ask for.
    """
    problems, contexts = [], []

    def open_file(path, within=None, **options):
        address = path if within else Path(path).resolve().as_uri()

        def guard(route):
            if route.request.url == address or (within and route.request.url.startswith(within)):
                route.continue_()
            else:
                problems.append(f"request for {route.request.url}")
                route.abort()

        contexts.append(chromium.new_context(offline=not within, **options))
        contexts[-1].route("**/*", guard)
        page = contexts[-1].new_page()
        page.on("console", lambda message: _is_fault(message) and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: (problems.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.goto(address)
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert problems == []
