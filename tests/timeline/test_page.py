import pytest
from support.rankings import ranking_of

from notables.timeline import timeline_of, write_timeline

LINES = (
    "In 936 {Oda of Mark} was crowned.",
    "{Oda|Oda of Mark} was wise.",
    "## Wars",
    "On 10 August 955 {Oda|Oda of Mark} defeated {Jörg Möller}.",
    "In 962 {Bruno} founded the abbey.",
    "{Möller|Jörg Möller} died in 990.",
)
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def show(open_page, tmp_path):
    def opened(*lines, name="The March", **options):
        write_timeline(timeline_of(ranking_of(*lines, name=name)), tmp_path / "page.html")
        return open_page(tmp_path / "page.html", **options)

    return opened


def visible(page, selector):
    return [text.strip() for text in page.locator(f"{selector}:visible").all_text_contents()]


def test_events_and_ranked_people(show):
    page = show(*LINES)
    assert visible(page, ".date") == ["936", "10 August 955", "962", "990"]
    assert visible(page, ".name") == ["Oda of Mark", "Jörg Möller", "Bruno"]
    assert visible(page, "#people .variants") == ["Also Oda", "Also Möller"]
    assert visible(page, "#people .reasons") == ["reason 1", "reason 2", "reason 3"]


def test_a_click_on_a_person_shows_their_events_and_mentions(show):
    page = show(*LINES)
    page.click("#people >> text=Oda of Mark")
    assert visible(page, ".date") == ["936", "10 August 955"]
    assert visible(page, "#mentions h3") == ["Introduction", "Wars"]
    assert visible(page, "#mentions .text")[1] == "Oda was wise."
    page.click("#mentions >> text=Jörg Möller")
    assert visible(page, ".date") == ["10 August 955", "990"]
    page.click("#everyone")
    assert len(visible(page, ".date")) == 4 and visible(page, "#mentions") == []


def test_search_ignores_accents_and_knows_variants(show):
    page = show(*LINES)
    page.fill("#search", "JORG")
    assert visible(page, ".date") == ["10 August 955", "990"]
    assert visible(page, ".name") == ["Jörg Möller"]
    assert page.locator(".mark.dim").count() == 2


def test_keyboard(show):
    page = show(*LINES)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert visible(page, "[aria-current] .date") == ["10 August 955"]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert visible(page, "#chosen h2") == ["Oda of Mark"]
    page.keyboard.press("Escape")
    page.keyboard.type("/abbey")
    assert visible(page, ".date") == ["962"]


def test_the_axis_zooms_down_to_days_and_back(show):
    page = show(*LINES)
    whole = visible(page, ".tick span")
    assert {"940", "990"} <= set(whole)
    page.click(".flag >> text=955")
    assert visible(page, "[aria-current] .date") == ["10 August 955"]
    page.keyboard.type("+" * 12)
    assert any(label.endswith(" Aug 955") for label in visible(page, ".tick span"))
    page.click("#zoom-all")
    assert visible(page, ".tick span") == whole


def test_the_wheel_zooms_and_dragging_pans(show):
    page = show(*LINES)
    whole, box = visible(page, ".tick span"), page.locator("#plot").bounding_box()
    page.mouse.move(600, box["y"] + 5)
    page.mouse.wheel(0, -400)
    page.wait_for_selector(f".tick >> text={whole[0]}", state="detached")
    zoomed = visible(page, ".tick span")
    page.mouse.down()
    page.mouse.move(200, box["y"] + 5)
    page.mouse.up()
    assert int(visible(page, ".tick span")[0]) > int(zoomed[0])


def test_prehistory_leaves_room_for_history(show):
    page = show("Tools were made 2 million years ago.", *(f"In {year} {{Oda}} won." for year in range(1500, 2001, 100)))
    places = [dot.bounding_box()["x"] for dot in page.locator(".dot").all()]
    assert places == sorted(places) and places[-1] - places[1] > 150
    assert page.is_visible("#scale-note")


def test_markup_stays_text(show):
    name, sentence = "<img src=x onerror=alert(1)>", "</script><!-- <script>alert(2)</script> & ((x)) won in 955."
    page = show("## <h1>Wars", f"{{{name}}} {sentence}", name="</title><i>A")
    page.click("#people button")
    assert visible(page, ".text") == [f"{name} {sentence}"] * 2
    assert visible(page, "h1") == ["</title><i>A"] and len(visible(page, ".flag")) == 1
    assert page.locator("img, i").count() == 0


def test_an_empty_page_says_so(show):
    page = show("{Oda} won.")
    page.keyboard.type("+-0/x")
    assert "No dates were found" in page.inner_text("#status")
    assert show("In 955 it rained.").inner_text("#nobody") == "Nobody was found."


def test_a_phone_has_tabs_and_no_sideways_scrolling(show):
    page = show(*LINES, **PHONE)
    assert visible(page, ".name") == []
    page.tap(".tabs >> text=People")
    page.tap("#people >> text=Bruno")
    assert visible(page, ".date") == ["962"]
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_print_has_all_events_and_no_controls(show):
    page = show(*(f"In {year} {{Oda}} won." for year in range(1500, 1540)))
    page.emulate_media(media="print")
    assert not page.is_visible("#search") and not page.is_visible("#zoom-in")
    assert page.evaluate("(main => main.scrollHeight - main.clientHeight)(document.querySelector('main'))") == 0
    assert len(visible(page, ".date")) == 40
