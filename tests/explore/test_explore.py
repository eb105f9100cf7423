import pytest
from support import sample_graph

import notables
from notables import InputError, NotablesError
from notables.explore import neighbourhood, write_neighbourhood
from notables.store import open_store

MARKUP = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    sample_graph.build(folder := tmp_path_factory.mktemp("sample"))
    return folder


def captions(drawing, label):
    return {spot.caption for spot in drawing.spots.values() if spot.label == label}


def test_a_person_has_topics_types_and_companions(sample):
    drawing = neighbourhood("thomas CROMWELL", sample)
    assert captions(drawing, "Topic") == set(sample_graph.TOPICS)
    assert captions(drawing, "Type") == {"human", "statesman"}
    assert {spot.caption for spot in drawing.spots.values() if spot.asked} == {"Thomas Cromwell"}
    assert "Thomas Cranmer" in captions(drawing, "NameSet") and not drawing.capped
    examples = [line.properties["example"] for line in drawing.lines.values() if line.type == "APPEARS_WITH"]
    assert examples and all("Cromwell" in example for example in examples)


def test_someone_whom_only_knowledge_has_is_drawn(sample):
    drawing = neighbourhood("Frederick Barbarossa", sample)
    assert "Frederick I" in captions(drawing, "Form") and not captions(drawing, "NameSet")


def test_an_alias_that_only_the_knowledge_has_finds_the_person_in_the_articles(store, tmp_path):
    (tmp_path / "a.csv").write_text("name,aliases,types\nIda Brandt,The Fox,human\n")
    (tmp_path / "Fleet.txt").write_text("Admiral Ida Brandt sailed with Captain Tom King in 1900.")
    notables.load_knowledge(tmp_path / "a.csv", graph=store)
    notables.load(tmp_path / "Fleet.txt", graph=store)
    assert [row["variant"] for row in notables.query("variants", store, {"name": "the fox"})] == ["Ida Brandt"]
    assert captions(neighbourhood("the fox", store), "NameSet") == {"Ida Brandt", "Tom King"}


def test_a_hub_is_capped_and_says_so(sample):
    drawing = neighbourhood("Henry VIII", sample, limit=3)
    assert sum(line.type == "APPEARS_WITH" for line in drawing.lines.values()) == 3 and drawing.capped
    with pytest.raises(NotablesError, match="from 1 to 200"):
        neighbourhood("Henry VIII", sample, limit=10_000)


def test_an_unknown_name_gets_suggestions_and_no_file(sample, cli, tmp_path):
    result = cli("explore", "Thomas Cromwel", "--graph", sample, "--out", tmp_path / "page.html", ok=False)
    assert "nobody in the graph goes by 'Thomas Cromwel'; try Thomas Cromwell" in result.stderr
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InputError, match=r"must be \.html"):
        write_neighbourhood(neighbourhood("Luther", sample), tmp_path / "article.txt")


def test_the_page_is_drawn_and_answers_to_mouse_and_keyboard(sample, cli, tmp_path, open_page):
    cli("explore", "Thomas Cromwell", "--graph", sample, "--out", tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert page.inner_text("#details h2") == "Thomas Cromwell"
    assert page.evaluate("network.nodes().length") == len(neighbourhood("Thomas Cromwell", sample).spots)

    spot = page.evaluate("network.nodes('[caption = \"statesman\"]').renderedPosition()")
    page.click("#drawing", position=spot)
    assert page.inner_text("#details h2") == "statesman"
    page.locator("#details button").first.press("Enter")
    assert "1485" in page.inner_text("#details dl")
    page.get_by_label("Type (2)").uncheck()
    assert page.evaluate("network.nodes('.hidden').length") == 2

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.wait_for_function("() => document.getElementById('printed').naturalWidth > 0")
    assert page.is_visible("#printed") and not page.is_visible("#fit")


def test_markup_stays_text_and_a_phone_does_not_scroll_sideways(tmp_path, write, open_page):
    with open_store(None) as store:
        notables.load(write("King Olaf Haraldsson met Queen Ida Brandt in 1020."), graph=store)
        sentences = store.read("MATCH (s:Sentence) RETURN s.id AS id")
        store.merge("Sentence", [row | {"text": MARKUP} for row in sentences])
        drawing = neighbourhood("Ida Brandt", store)
    drawing.name = MARKUP
    write_neighbourhood(drawing, tmp_path / "page.html")
    page = open_page(tmp_path / "page.html", viewport={"width": 360, "height": 700})
    assert page.inner_text("h1") == page.inner_text("#details small") == MARKUP
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
