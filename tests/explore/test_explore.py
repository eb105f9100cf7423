from dataclasses import replace
from itertools import combinations

import pytest
from support import sample_graph

import notables
from notables import InputError, NotablesError
from notables.explore import neighbourhood, write_neighbourhood
from notables.store import open_store

MARKUP = "</script><img src=x onerror=alert(1)><!--"
CAPTIONS = """(words) => words.map((each) =>
  ({ ...each.getBoundingClientRect().toJSON(), size: parseFloat(getComputedStyle(each).fontSize) }))"""


def captions(drawing, label):
    return {spot.caption for spot in drawing.spots.values() if spot.label == label}


def companions(drawing, bearer):
    lines = (line for line in drawing.lines.values() if line.type == "APPEARS_WITH" and line.source == bearer.key)
    return {drawing.spots[line.target].caption: line.properties for line in lines}


def test_a_person_of_two_topics_is_drawn_once_with_types_and_companions(tudors):
    drawing = neighbourhood("thomas CROMWELL", tudors)
    [bearer] = drawing.bearers
    assert (bearer.label, bearer.caption, bearer.properties["born"]) == ("Person", "Thomas Cromwell", 1485)
    assert captions(drawing, "Topic") == set(sample_graph.TOPICS)
    assert captions(drawing, "Type") == {"human", "statesman"}
    assert "Cromwell" in companions(drawing, bearer)["Thomas Cranmer"]["example"] and not drawing.capped


def test_an_alias_draws_what_the_name_draws(tudors):
    by_name = neighbourhood("Henry VIII", tudors)
    assert replace(neighbourhood("henry viii, of England", tudors), name="Henry VIII") == by_name


def test_someone_whom_only_knowledge_has_is_drawn(tudors, tmp_path):
    drawing = neighbourhood("Frederick Barbarossa", tudors)
    assert "Frederick I" in captions(drawing, "Form") and not captions(drawing, "NameSet")
    write_neighbourhood(drawing, tmp_path / "page.html")
    assert "No topic names this person" in (tmp_path / "page.html").read_text("utf-8")


def test_every_bearer_has_their_own_companions_and_every_shared_sentence(write):
    surnames = ["Adler", "Brandt", "Conrad", "Dorn", "Eckert", "Falk", "Graf", "Hahn", "Imhof", "Jung", "Lorenz"]
    text = " ".join(f"In 1900 Anna {name} met Count Otto Weber." for name in surnames)
    more = ["Anna Lorenz wrote to Otto Weber in 1901.", "Otto Weber visited Anna Lorenz in 1902."]
    with open_store(None) as store:
        notables.load(write(" ".join([text, *more])), graph=store)
        drawing = neighbourhood("Anna", store, limit=1)
    assert len(drawing.bearers) == len(surnames) and not drawing.capped
    assert all(companions(drawing, bearer).keys() == {"Otto Weber"} for bearer in drawing.bearers)
    shared = companions(drawing, drawing.bearers[0])["Otto Weber"]
    assert shared["sentences"] == 3 and [each["text"] for each in shared["quotations"][1:]] == more


def test_a_limit_says_what_it_left_out_and_what_would_show_it(tudors, cli, tmp_path):
    whole, cut = (neighbourhood("Henry VIII", tudors, limit=limit) for limit in (25, 3))
    count = len(companions(whole, whole.bearers[0]))
    assert len(companions(cut, cut.bearers[0])) == 3 and list(cut.left_out.values()) == [{"companions": count - 3}]
    assert not neighbourhood("Henry VIII", tudors, limit=count).capped
    result = cli("explore", "Henry VIII", "--graph", tudors, "--out", tmp_path / "page.html", "--limit", 3)
    assert f"the longest has {count}" in result.stderr
    assert f"<code>--limit {count}</code> shows them" in (tmp_path / "page.html").read_text("utf-8")
    with pytest.raises(NotablesError, match="from 1 to 200"):
        neighbourhood("Henry VIII", tudors, limit=10_000)


def test_an_unknown_name_gets_suggestions_and_no_file(tudors, cli, tmp_path):
    result = cli("explore", "Thomas Cromwel", "--graph", tudors, "--out", tmp_path / "page.html", ok=False)
    assert "nobody in the graph goes by 'Thomas Cromwel'; try Thomas Cromwell" in result.stderr
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InputError, match=r"must be \.html"):
        write_neighbourhood(neighbourhood("Luther", tudors), tmp_path / "article.txt")


def test_the_page_answers_to_keyboard_reload_and_back(tudors, tmp_path, open_page):
    write_neighbourhood(neighbourhood("Henry", tudors), tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert page.locator("h2:visible").all_inner_texts() == ["Henry VIII"]
    page.locator(".network-spot", has_text="Jane Seymour").press("Enter")
    assert "spouse" in page.inner_text("li:target") and "married Jane Seymour" in page.inner_text("li:target")

    page.select_option("#chooser", value=page.get_attribute("option:has-text('Henry VII,')", "value"))
    page.locator(".network-spot:visible", has_text="Richard III").wait_for()
    page.reload()
    assert page.locator("h2:visible").all_inner_texts() == ["Henry VII"]
    page.go_back()
    page.locator("[aria-current]:visible", has_text="Jane Seymour").wait_for()


@pytest.mark.parametrize("width", [1280, 360])
def test_captions_are_legible_and_apart(tudors, tmp_path, open_page, width):
    write_neighbourhood(neighbourhood("Henry VIII", tudors), tmp_path / "page.html")
    page = open_page(tmp_path / "page.html", viewport={"width": width, "height": 800})
    boxes = page.locator(".network-words, .network-centre").evaluate_all(CAPTIONS)
    assert len(boxes) > 10 and all(box["size"] >= 14 and 0 <= box["left"] < box["right"] <= width for box in boxes)
    for one, other in combinations(boxes, 2):
        beside = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_markup_stays_text_and_a_phone_does_not_scroll_sideways(tmp_path, write, open_page):
    with open_store(None) as store:
        notables.load(write("King Olaf Haraldsson met Queen Ida Brandt in 1020."), graph=store)
        for label, column in (("Sentence", "text"), ("Person", "name")):
            store.merge(label, [row | {column: MARKUP} for row in store.read(f"MATCH (n:{label}) RETURN n.id AS id")])
        drawing = neighbourhood("Ida Brandt", store)
    drawing.name = MARKUP
    write_neighbourhood(drawing, tmp_path / "page.html")
    page = open_page(tmp_path / "page.html", viewport={"width": 360, "height": 700})
    assert page.inner_text("h1") == page.inner_text(".network-centre") == MARKUP
    assert MARKUP in page.inner_text("blockquote")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
