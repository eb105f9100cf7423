"""The index as it is printed: pages, ranges, glosses and the formats."""

import docx
import pytest

import notables
from notables.index.references import Spot, page_range, references
from notables.index.sort_names import sort_name

BOOK = """{iv} General Otto Berger wrote the preface. {v} Otto Berger thanked Dr. Anna Holm.

{203} It rained. {204} Otto Berger marched. Otto Berger fought. {205} Otto Berger won. Otto Berger rested.
{206} Otto Berger's son Karl Berger was born. {207} Otto Berger wept. {208} It snowed. {209} Otto Berger died.
"""


@pytest.mark.parametrize("expected", ["204–7", "98–103", "114–16", "10–12", "119–20", "199–201", "100–1", "xii–xiv"])
def test_page_ranges(expected):
    first, last = expected.split("–")
    assert page_range(first, first[: max(0, len(first) - len(last))] + last) == expected


def test_a_footnote_is_listed_where_its_page_is_not():
    spots = [Spot("", "11"), Spot("", "11", True), Spot("", "12", True), Spot("", "13"), Spot("", "xi"), Spot("", "x")]
    assert [reference.label for reference in references(spots)] == ["x–xi", "11", "12n", "13"]


def test_a_royal_title_keeps_a_name_in_its_order():
    assert sort_name("Ida Holm", titles=["Queen"]) == "Ida Holm"
    assert sort_name("Ida Holm", titles=["Dr."]) == "Holm, Ida"


@pytest.fixture
def index(write):
    return notables.build_index(write(BOOK, "book/Life.txt"))


def test_markdown(index, capsys):
    notables.write_index(index)
    assert [line for line in capsys.readouterr().out.splitlines() if line.startswith(("-", "Num"))] == [
        "Numbers refer to pages. Those in bold mark the main discussion.",
        "- Berger, Karl (son of Otto), 206",
        "- Berger, Otto (General), iv–v, **204–7**, 209",
        "- Holm, Anna, v",
    ]


def test_word_html_and_tabs(index, tmp_path):
    for ending in ("docx", "html", "tsv"):
        notables.write_index(index, tmp_path / f"book/index.{ending}")
    [otto] = [p for p in docx.Document(tmp_path / "book/index.docx").paragraphs if p.text.startswith("Berger, Otto")]
    assert (otto.style.name, [run.text for run in otto.runs if run.bold]) == ("Index 1", ["204–7"])
    assert "<p>Berger, Otto (General), iv–v, <b>204–7</b>, 209</p>" in (tmp_path / "book/index.html").read_text("utf-8")
    assert "Berger, Otto (General)\t204-7" in (tmp_path / "book/index.tsv").read_text("utf-8").splitlines()
    assert notables.build_index(tmp_path / "book").entries == index.entries


def test_minor_persons_can_be_left_out(write):
    assert [entry.name for entry in notables.build_index(write(BOOK), min_mentions=2).entries] == ["Otto Berger"]


def test_volumes_whose_pages_start_again_are_named(write):
    volumes = [write("{1} Dr. Anna Holm wrote. {2} It rained. {3} Anna Holm read.", f"Vol {n}.txt") for n in (1, 2)]
    [entry] = notables.build_index(volumes).entries
    assert [reference[:2] for reference in entry.references] == [(f"Vol {n}", page) for n in (1, 2) for page in "13"]


def test_a_name_stays_text_in_html(write, tmp_path):
    with notables.open_store(None, write=True) as store:
        notables.load(source := write(BOOK), graph=store)
        notables.correct([notables.make_correction("show", ["Anna Holm", "<img/src=x>"])], graph=store)
        notables.write_index(notables.build_index(source, graph=store), tmp_path / "index.html")
    assert "<p>&lt;img/src=x&gt;" in (tmp_path / "index.html").read_text("utf-8")
