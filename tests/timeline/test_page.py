from itertools import combinations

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


LONG = [f"In {year} {{{'Oda' if year % 50 else 'Bruno'}}} won at Place{year}." for year in range(1000, 2000, 25)]


def top(page):
    return page.evaluate("document.querySelector('main').scrollTop")


def test_back_and_escape_return_to_the_old_place_and_a_reload_keeps_the_person(show):
    page = show(*LONG)
    page.evaluate("document.querySelector('main').scrollTop = 900")
    for leave in (page.go_back, lambda: page.keyboard.press("Escape")):
        page.click("#people >> text=Bruno")
        page.reload()
        assert visible(page, "#chosen h2") == ["Bruno"] and page.url.endswith("#person-1")
        leave()
        page.wait_for_selector("#chosen", state="hidden")
        assert len(visible(page, ".date")) == 40 and top(page) == 900
    page.goto(f"{page.url}#person-2")
    page.wait_for_selector("#chosen >> text=Oda")


def test_search_knows_numerals_plain_spellings_and_spans(show):
    page = show(
        "In 44 BC {Cato} spoke.",
        "In 978 {Æthelred} was crowned.",
        "In 1515 {Francis I} won.",
        "In 1648 {Queen Victoria of Mark} died.",
        "In 1804 {Napoleon} was crowned.",
        "In 1852 {Napoleon III} was crowned.",
        "In 1990 {Lech Wałęsa} was elected.",
    )
    found = {
        "Napoleon I": ["Napoleon"],
        "napoleon iii": ["Napoleon III"],
        "Napoleon II": [],
        "Walesa": ["Lech Wałęsa"],
        "wałęsa": ["Lech Wałęsa"],
        "Aethelred": ["Æthelred"],
        "Queen Vi": ["Queen Victoria of Mark"],
        "17th century": ["Queen Victoria of Mark"],
        "first century BC": ["Cato"],
        "crowned nineteenth century": ["Napoleon", "Napoleon III"],
        "1850s": ["Napoleon III"],
        "1510-20": ["Francis I"],
    }
    for words, names in found.items():
        page.fill("#search", words)
        assert (visible(page, "#events .text a"), visible(page, ".name")) == (names, names), words


def test_the_list_follows_the_axis(show):
    page = show(*LONG)
    dot = page.locator(".dot").nth(26).bounding_box()
    page.mouse.move(dot["x"], dot["y"] - 100)
    page.mouse.wheel(0, -700)
    page.wait_for_function("document.querySelector('main').scrollTop > 0")
    edge = page.locator("main").bounding_box()["y"]
    first = next(date for date in page.locator(".date").all() if date.bounding_box()["y"] >= edge)
    assert 1550 <= int(first.inner_text()) <= 1650


def test_page_down_scrolls_and_one_link_skips_to_the_people(show):
    page = show(*LONG)
    page.keyboard.press("PageDown")
    assert top(page) > 200
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator("#people button:focus").count() == 1


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_flags_are_whole_and_clear_of_each_other_at_every_step(show, device):
    words = "{Oda of Mark} defeated the confederated Archbishops of Westmoreland and Northumberland"
    page = show(
        *(f"In {year} {words} at Place{year}." for year in (1000, 1001, 1003, *range(1100, 1900, 70))), **device
    )
    boxes = """[...document.querySelectorAll('.flag')].filter(flag => flag.checkVisibility({visibilityProperty: true}))
        .map(flag => flag.getBoundingClientRect().toJSON())"""
    for _ in visible(page, ".date"):
        page.keyboard.press("ArrowRight")
        flags = page.evaluate(boxes)
        assert page.is_visible(".current .flag")
        assert all(flag["left"] >= -1 and flag["right"] <= page.viewport_size["width"] + 1 for flag in flags)
        pairs = [(a, b) for a, b in combinations(flags, 2) if a["top"] == b["top"]]
        assert all(a["right"] <= b["left"] or b["right"] <= a["left"] for a, b in pairs)


def test_print_has_everyone_who_is_shown(show):
    page = show("In 955 {Oda} won.", *(f"{{Monk{number}}} prayed." for number in range(30)))
    page.emulate_media(media="print")
    assert len(visible(page, ".name")) == 31


def test_print_has_all_events_and_no_controls(show):
    page = show(*(f"In {year} {{Oda}} won." for year in range(1500, 1540)))
    page.emulate_media(media="print")
    assert not page.is_visible("#search") and not page.is_visible("#zoom-in")
    assert page.evaluate("(main => main.scrollHeight - main.clientHeight)(document.querySelector('main'))") == 0
    assert len(visible(page, ".date")) == 40
