"""The workbench in Chromium. A console error, or a request for anything but the test's server, fails a test."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support.workbench import WORK

import notables

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=30_000)


@pytest.fixture
def visit(client, open_page):
    def opened(path="/", device=None, **fields):
        query = urlencode({"work": WORK, **fields, "token": client.token})
        return open_page(f"{client.origin}{path}?{query}", within=f"{client.origin}/", **device or {})

    return opened


def told(page, words):
    expect(page.locator("#message")).to_contain_text(words)
    page.wait_for_load_state()


def test_a_dropped_file_becomes_a_work_and_its_people_are_found(visit):
    page = visit()
    shows_progress = page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["Jörg Wałęsa built a mill in 1610."], "The Mills.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
        return document.querySelector("#progress").checkVisibility();
    }""")
    assert shows_progress
    told(page, "Added 1 work.")
    expect(page.locator(".works h2")).to_have_text(["The Abbeys", "The March", "The Mills"])
    page.keyboard.type("/walesa\n")
    expect(page.locator(".who")).to_have_text(["Jörg Wałęsa"])


def test_a_mention_is_given_to_another_by_keyboard_and_that_is_undone(visit):
    page = visit("/text")
    page.keyboard.type("jj")
    expect(page.locator("#panel:not([inert])")).to_contain_text("“Brandt” was given to")
    expect(page.locator("#panel h2")).to_have_text("Thomas Brandt")
    expect(page.locator("#panel [data-key='1'] b")).to_have_text("Richard Brandt")
    page.keyboard.press("1")
    told(page, "“Brandt” means Richard Brandt here.")
    expect(page.locator("#panel h2")).to_have_text("Richard Brandt")
    page.keyboard.press("u")
    told(page, "Undone")
    expect(page.locator("#panel h2")).to_have_text("Thomas Brandt")
    page.keyboard.type("shark\n")
    expect(page.locator(".picker :focus b")).to_have_text("William Harker")
    page.keyboard.press("Enter")
    told(page, "means William Harker")


def test_selected_words_become_a_name(visit):
    page = visit("/text")
    page.evaluate("""() => {
        const ends = [...document.querySelectorAll("[data-sentence]")].map((sentence) => sentence.lastChild);
        const node = ends.find((end) => /quill/.test(end.data));
        const at = node.data.indexOf("quillwort");
        getSelection().setBaseAndExtent(node, at, node, at + "quillwort ".length);
    }""")
    page.click("text=It is a person")
    told(page, "“quillwort” is a person throughout the work.")
    expect(page.locator("#text .mention", has_text="quillwort")).to_be_visible()


def test_the_review_is_gone_through_by_keyboard(visit, client, tmp_path):
    (tmp_path / "Twins.txt").write_text(
        "Thomas Brandt ruled the town. Richard Brandt led the army.\n\nBrandt was wise.\n\nBrandt died.\n\n"
        "John Carver built a mill. John the Miller ground the corn."
        " Edward the Smith made nails. Edward Marsh sold them."
    )
    notables.load(tmp_path / "Twins.txt", graph=client.graph)
    page = visit("/review", work="Twins")
    count = page.locator("#questions > li").count()
    assert count >= 2
    page.keyboard.type("jk" + "n" * count)
    expect(page.locator("main")).to_contain_text("Nothing is left")
    assert len(client.kinds()) == count and set(client.kinds()) <= {"means", "different"}


def test_a_person_is_renamed_merged_and_split_and_a_companion_leads_on(visit, client):
    page = visit("/person", id=client.people()["Thomas Brandt"].id)
    page.click("#companions >> text=Peter Lindqvist")
    expect(page.locator("h1")).to_have_text("Peter Lindqvist")
    page.click("summary:text('Merge')")
    page.fill(".picker input", "harker")
    page.click(".choice >> text=William Harker")
    told(page, "are one person")
    page.click("summary:text('Split')")
    page.check("[name=variant][value='Lindqvist']")
    page.click("#split button")  # It needs a name.
    page.fill("#split [name=name]", "<b>Nils</b> Lindqvist")
    page.click("#split button")
    expect(page.locator("h1")).to_have_text("<b>Nils</b> Lindqvist")
    page.click("#undo button")
    told(page, "Undone")
    expect(page.locator(".filters")).to_contain_text("William Harker")
    page.click(".bar >> text=Corrections")
    page.click(".correction button")
    told(page, "taken back")
    assert client.kinds() == []


def test_the_timeline_is_edited_and_a_failure_loses_nothing(visit):
    page = visit("/timeline", length=3)
    dates = page.locator("#events .date")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("e")
    page.fill("#edit-event [name=title]", "A new title")
    page.fill("#edit-event [name=date]", "some day")
    page.keyboard.press("Enter")
    expect(page.locator("#edit-event .problem")).to_contain_text("is no date")
    page.fill("#edit-event [name=date]", "1400")
    page.keyboard.press("Enter")
    told(page, "new title and date")
    expect(page.locator("#events [aria-current] .title")).to_have_text("A new title")
    expect(dates.first).to_have_text("1400")
    page.keyboard.press("x")
    told(page, "dropped")
    expect(page.locator("#dropped")).to_contain_text("A new title")
    offered = page.inner_text("#runners-up h3 .note")
    page.click("#runners-up button")
    told(page, "pinned")
    expect(page.locator("#events > li:has(.badge) .date")).to_have_text(offered)
    page.click(".span >> text=Export")
    with page.expect_download() as download:
        page.click("#export-timeline a")
    assert download.value.suggested_filename == "The March - timeline.html"
    assert "3 events" in download.value.path().read_text("utf-8")


def test_every_view_fits_a_phone_in_the_dark_and_keeps_text_as_text(visit, client):
    page, harker = visit(device=PHONE | {"color_scheme": "dark"}), client.people()["William Harker"].id
    for path in ("", "search", "text", "people", "review", "person", "timeline", "export", "corrections"):
        page.goto(f"{client.origin}/{path}?{urlencode({'work': WORK, 'id': harker, 'q': '<img src=x>'})}")
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(27, 25, 23)"
        assert page.locator("img").count() == 0
    page.goto(f"{client.origin}/text?{urlencode({'work': WORK})}")
    page.tap("#text .mention")
    expect(page.locator("#panel h2")).to_be_in_viewport()
