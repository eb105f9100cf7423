"""Printed pages, footnotes, and positions where there are no pages."""

import json

import pytest
from support.pages import by_page, headings, texts
from typer.testing import CliRunner

import notables
from notables.cli import app
from notables.pages import sentences
from notables.pages.places import positions_of
from notables.pages.stored import Text, read_text, write_text
from notables.store import open_store

TURNS = {
    "a.txt": ["{%s} ", "[Pg %s]", "\n[Pg %s]\n", "\n\n{%s}\n\n"],
    "a.md": ["{%s} "],
    "a.html": [
        '<span class="pagenum"><a id="Page_9">[Pg %s]</a></span>',
        '<span class="pageno" style="display:none">%s</span> ',
        '<a name="page_0%s"></a>',
        '<span role="doc-pagebreak" aria-label="%s"></span>',
    ],
}


@pytest.mark.parametrize(("name", "turn"), [(name, turn) for name, turns in TURNS.items() for turn in turns])
def test_a_sentence_spans_pages(page, name, turn):
    read = page(name, f"Oda came. For years Ida {turn % 12}fought with {turn % 13}queen Oda. She won.")
    assert by_page(read) == [("11", "Oda came. For years Ida"), ("12", "fought with"), ("13", "queen Oda. She won.")]
    first, second, third = sentences(read)
    assert [second.page(character) for character in (10, 14, 32)] == ["11", "12", "13"]
    assert (first.page(), third.page()) == ("11", "13")


def test_roman_numerals_stay_and_take_no_offset(page):
    read = page("a.txt", "[Pg xii]Oda came.\n\n[Pg 14]Ida left.", page_offset=-13)
    assert by_page(read) == [("xii", "Oda came."), ("1", "Ida left.")]


@pytest.mark.parametrize("text", ["Oda came.{1} Ida left.{2}\n\n{1} Tom.\n\n{2} Ott.", "Oda came [p. 4]. So [p. 5]."])
def test_footnotes_and_citations_are_no_pages(page, text):
    assert by_page(page("a.txt", text)) == []


def test_a_page_turn_in_a_caption_or_a_link_counts(page):
    link = '<a href="https://en.wikipedia.org/wiki/Oda">Oda</a>'
    read = page("a.html", f"<p>[Pg 4]{link} came.</p><figure>[Pg 5]Tom</figure><p>{link} saw [Pg 6]Ida.</p>")
    assert by_page(read) == [("4", "Oda came."), ("5", "Oda saw"), ("6", "Ida.")]


def test_form_feeds_take_the_numbers_that_are_printed(page):
    printed = "CHAPTER I\n\nOda came.\n\f" + "".join(f"THE MARK {n}\n\nIt was year {n} then.\n\f" for n in (8, 9, 10))
    assert [label for label, _ in by_page(page("a.txt", printed))] == ["7", "8", "9", "10"]


CALL = '<a href="#Footnote_1" class="fnanchor">[1]</a>'
NOTE = '<div class="footnote"><p><a id="Footnote_1"></a><span class="label">[1]</span> Bruno saw it.</p></div>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "[Pg 4]Oda came.[1]\n\n[Pg 5]Ida left.\n\n[1] Bruno saw it."),
        ("a.txt", "[Pg 4]Oda came.[1]\n\n[Pg 5]Ida left.\n\n[Footnote 1: Bruno\nsaw it.]"),
        ("a.txt", "[Pg 4]Oda came.[1]\n\n[Pg 5]Ida left.\n\nFootnote 1:\n\n  Bruno saw it.\n"),
        ("a.txt", "[Pg 4]Oda came.[Footnote: Bruno saw it.]\n\n[Pg 5]Ida left."),
        ("a.md", "[Pg 4]Oda came.[^a]\n\n[Pg 5]Ida left.\n\n[^a]: Bruno saw it."),
        ("a.html", f"<p>[Pg 4]Oda came.{CALL}<p>[Pg 5]Ida left.<h3>FOOTNOTES:</h3>{NOTE}"),
        ("a.html", "<p>[Pg 4]Oda came.<sup>1</sup><p>[Pg 5]Ida left.<blockquote><sup>1</sup> Bruno saw it."),
    ],
)
def test_a_footnote_stands_where_it_is_called(page, name, content):
    assert texts(page(name, content)) == ["Oda came.", "Ida left."]
    assert by_page(page(name, content, footnotes=True)) == [
        ("4", "Oda came."),
        ("4n", "Bruno saw it."),
        ("5", "Ida left."),
    ]


def test_the_graph_keeps_pages_and_notes(page, tmp_path):
    text = Text.of(page("a.txt", "[Pg xii]Oda came [Pg 1]home.[1]\n\n[1] Bruno saw it.", footnotes=True))
    with open_store(tmp_path / "graph", write=True) as store:
        write_text(store, {"a": text})
        assert read_text(store, ["a"])["a"].sentences == text.sentences


def test_the_command_line_takes_the_options(write):
    path = write(
        "a.txt", "[Pg 4]Tom King was here.\n\nCHAPTER I\n\nIn 912 Ida Brandt was crowned.[1]\n\n[1] Karl Vogt saw it."
    )
    options = "--starts-at", "chapter i", "--page-offset", "10", "--footnotes", "--show-left-out", "--workers", "1"
    result = CliRunner().invoke(app, ["index", str(path), "--format", "jsonl", *options])
    rows = map(json.loads, result.stdout.splitlines())
    assert {(row["name"], row["page"].rstrip("n")) for row in rows} == {("Ida Brandt", "14"), ("Karl Vogt", "14")}
    assert "left out as outside the work: Tom King was here." in result.stderr
    assert "words read: 12" in result.stderr
    assert "words left out: 4 (outside the work 4)" in result.stderr


@pytest.mark.parametrize(
    "html", ["<h2>CHAPTER II<br>THE WAR</h2>", "<h2>CHAPTER II.</h2><h3>THE WAR.</h3>", "<h3>CHAPTER II</h3>THE WAR"]
)
def test_a_chapter_has_its_title(page, html):
    assert [title for title, _ in headings(page("a.html", f"{html}<p>Oda came."))] == ["CHAPTER II. THE WAR"]


@pytest.mark.parametrize(
    ("markdown", "positions"),
    [
        (
            "## Chapter 1\n\nIt was. It is.\n\n### I\n\nIt was.\n\n## Appendix\n\nIt was.",
            ["Chapter 1, para. 1", "Chapter 1, para. 1", "Chapter 1, para. 2", "Appendix, para. 1"],
        ),
        (
            "It was.\n\n## War\n\nIt was.\n\nIt is.\n\n## Peace\n\nIt was.",
            ["a, para. 1", "War, para. 1", "War, para. 2", "Peace, para. 1"],
        ),
        ("## Oda\n\n### I\n\nIt was.\n\n## Ida\n\nIt was.", ["Oda › I, para. 1", "Ida, para. 1"]),
    ],
)
def test_without_pages_a_sentence_has_its_chapter_and_paragraph(write, markdown, positions):
    (ranking,) = notables.rank_sources([write("a.md", markdown)], model="frequency", workers=1)
    assert [str(position) for position in positions_of(ranking.topic)] == positions
