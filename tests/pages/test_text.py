"""Plain text, books, text copied from a browser, and WikiExtractor's output."""

import json
import textwrap

import pytest
from support.pages import headings, links, texts

LONG = "Oda ruled the Mark for forty years, and in all that time she lost no battle on land or at sea. " * 5
DOCUMENT = """Mark

Queen <a href="Oda%20%26amp%3B%20Ida%23Life">Oda</a> met <a href="wikt%3Aa">a king</a> &amp; won.
[[File:a.jpg|thumb|[[Tom King]]]]
Fall of the monarchy (912–930).
Bruno died.
Ida founded a town.
See also.
Books.
King, Tom.
"""


def test_stray_markup_is_no_part_of_a_name(page):
    read = page("a.txt", f"Ida[12] Brandt[citation needed] met [[Oda of Mark|Oda]][a]. [S]he won. {LONG * 9}")
    assert texts(read)[0].startswith("Ida Brandt met Oda. [S]he won.")
    assert links(read) == [("Oda", "Oda_of_Mark")]


@pytest.mark.parametrize("text", ["Louis XIV", "Jörg Möller, Joerg Moeller", "Brandt died.", "OTTO DIED."])
def test_a_short_text_is_prose(page, text):
    assert texts(page("a.txt", text)) == [text]


def test_headings_and_back_matter(page):
    read = page(
        "History_of_Mark.txt", f"{LONG}\n\nThe long war\n{LONG}\n* Ida fought.\nReferences\nOld books\nKing, Tom."
    )
    assert (read.title, headings(read)) == ("History of Mark", [("The long war", 2)])
    assert texts(read) == [LONG.strip(), LONG.strip(), "Ida fought."]


@pytest.mark.parametrize("width", [30, 45, 72, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\n    "])
def test_wrapping_changes_nothing(page, width, gap):
    paragraph = "Mr. Pitt met Charles the First and Ida Brandt on 4 June 1640 at Port Brandt. Nobody came. " * 9
    wrapped = gap.join([textwrap.fill(paragraph, width)] * 3)
    assert texts(page("a.txt", wrapped)) == [paragraph.strip()] * 3


@pytest.mark.parametrize("width", range(50, 80, 3))
def test_wrapping_at_hyphens_and_before_dashes_changes_nothing(page, width):
    prose = "The well-known queen – Oda – ruled from 912 — 950, a war-weary age. " * 20 + "She died."
    assert texts(page("a.txt", textwrap.fill(prose, width))) == [prose]


def test_a_text_that_breaks_only_at_hyphens_keeps_those_of_rare_words(page):
    text = "Her war-weary men were all war-\nweary. " * 3 + "Oda had twenty-\ntwo ships."
    assert texts(page("a.txt", text)) == [text.replace("\n", "")]


def test_the_hyphens_of_a_scan(page):
    assert texts(page("a.txt", "It went to Ida Bran¬\ndenburg, the Franco¬\nPrussian.")) == [
        "It went to Ida Brandenburg, the Franco-Prussian."
    ]


def test_a_typesetters_hyphen_at_the_end_of_a_line(page):
    assert texts(page("a.txt", "It went to Ida Bran\u2010\ndenburg.")) == ["It went to Ida Brandenburg."]


def test_a_book(page):
    book = """By Tom King
*** START OF THE PROJECT GUTENBERG EBOOK MARK ***

CHAPTER I.

THE LONG WAR.

The war was well-known to all who had sailed with Napo-
leon in the _Ida_, and to the veterans of the Franco-
Prussian War, among whom its story was once more well-
known than any other.

[Illustration: Tom King
in 1900.]

NOTES

King, Tom. Mark.

Chapter 2: Peace

Oda rested.

*** END OF THE PROJECT GUTENBERG EBOOK MARK ***
Tom King"""
    read = page("a.txt", book)
    assert [title for title, _ in headings(read)] == ["CHAPTER I. THE LONG WAR", "Chapter 2: Peace"]
    assert texts(read) == [
        "The war was well-known to all who had sailed with Napoleon in the Ida, and to the veterans of the "
        "Franco-Prussian War, among whom its story was once more well-known than any other.",
        "Oda rested.",
    ]


def test_what_stands_around_the_chapters_of_a_book_is_no_prose(page):
    book = f"""Title: The Mark\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\nProduced by Tom King\n
THE MARK\n\nBY TOM KING\n\n1907\n\nCopyright, 1895, by Tom King\n\nCONTENTS.\n
CHAPTER I.\n\nThe rise of the queen--Her war with the king--The peace that was made at the end of it.\n
CHAPTER II.\n\nDeath of Tom King, 1066 . . . 17\n
CHAPTER I.\n\nOda came.[1]\n\n{LONG}\n\n[1] Tom King, _Mark_, published in 1867.\n\nTHE FLEET\n\nIt sank."""
    read = page("pg12.txt", book)
    assert (read.title, headings(read)) == ("The Mark", [("CHAPTER I", 2), ("THE FLEET", 3)])
    assert texts(read) == ["Oda came.", LONG.strip(), "It sank."]


def test_dated_notes_above_a_chapter_are_no_title_page(page):
    assert texts(page("a.txt", "955: Siege of Mark\n\nPart 2\n\n960: Death of Oda"))[0] == "955: Siege of Mark"


def test_numbered_paragraphs_are_no_footnotes(page):
    assert texts(page("a.txt", "[1] Oda came.\n\n[2] She won.")) == ["Oda came.", "She won."]


def test_text_from_a_pdf_loses_its_running_heads_and_page_numbers(page):
    words = LONG.split()
    parts = [textwrap.fill(" ".join(words[at : at + 25])) for at in range(0, len(words), 25)]
    printed = "".join(f"{n} TOM KING\n\n{part}\n\n- {n} -\n\f" for n, part in enumerate(parts, 12))
    assert texts(page("a.txt", printed)) == [LONG.strip()]


@pytest.mark.parametrize(
    "mark", [".12", ".¹²", ".[3]: 45", " (King 1986, p. 24).", " (see King et al., 2003; Ott 1990).", "[ [update]]."]
)
def test_a_citation_is_no_part_of_a_sentence(page, mark):
    assert texts(page("a.txt", f"Oda fled{mark} Ida won (Mark, 1815).")) == ["Oda fled. Ida won (Mark, 1815)."]


def test_a_page_copied_from_the_newest_skin(page):
    read = page("a.txt", "Oda ruled the Mark.[1]\n\nWar\n[edit]\n\nTom King in 1900\nIda fought.")
    assert (headings(read), texts(read)) == ([("War", 2)], ["Oda ruled the Mark.", "Ida fought."])


def test_a_note_that_explains_is_prose_and_one_that_cites_is_not(page):
    assert texts(page("a.wiki", f"Oda won.\n== Notes ==\n{LONG}")) == ["Oda won.", LONG.strip()]
    assert texts(page("a.wiki", "Oda won.\n== Notes ==\nKing, Tom. Mark, p. 4.")) == ["Oda won."]


def test_a_table_of_contents_ends_where_prose_starts(page):
    assert texts(page("a.txt", f"Contents\n\n1. Tom King\n\n{LONG}")) == [LONG.strip()]


def test_a_page_copied_with_its_menus_and_without_edit_links(page):
    menus = "Please give to Tom King, who needs it more than ever.\nContents hide\n(Top)\nWar\nSee also\n"
    top = "From Wikipedia, the free encyclopedia\nThis article is about a land. Or see Mark.\nSee also\n"
    read = page("a.txt", f"{menus}{top}{LONG}\n\nWar\n{LONG}\n\nReferences\nKing, Tom, wrote this book.")
    assert (headings(read), texts(read)) == ([("War", 2)], [LONG.strip()] * 2)


def test_a_page_copied_from_a_browser(page):
    copied = f"""For other uses, see Tom King.\n\n\nKing\nTom King\n\n\nSee also\n\n\n{LONG}[1]\n{LONG}
\nContents\n\n1 War\n1.1 Fleet\n2 See also\n\n\nWar[edit]\nMain article: Tom King
\n\n\nTom King won this prize in 1900.\n
\nIda fought.\nFleet[edit]\nTom King\n4,000\n{LONG}\nSee also[edit]\nTom King was here as well.\n^ King, Tom."""
    read = page("a.txt", copied)
    assert headings(read) == [("War", 2), ("Fleet", 3)]
    assert texts(read) == [LONG.strip(), LONG.strip(), "Ida fought.", LONG.strip()]


@pytest.mark.parametrize(
    "content",
    [f'<doc id="1" url="u" title="Mark">\n{DOCUMENT}</doc>\n', json.dumps({"title": "Mark", "text": DOCUMENT}) + "\n"],
    ids=["doc", "json"],
)
def test_wikiextractor(page, content):
    read = page("wiki_00", content)
    assert (read.title, headings(read)) == ("Mark", [("Fall of the monarchy (912–930)", 2)])
    assert texts(read) == ["Queen Oda met a king & won.", "Bruno died.", "Ida founded a town."]
    assert links(read) == [("Oda", "Oda_&_Ida")]


def test_a_chronologys_cells_for_year_and_day_make_one_date(page):
    rows = "<tr><td>1731,<td>Dec. 16<td>Oda was born.<tr><td>1750<td>Jan.<td>Oda wed.<tr><td>1760<td>Marn<td>Oda died."
    found = texts(page("a.html", f"<p>Oda ruled Marn for many years, and ruled it well.</p><table>{rows}</table>"))
    assert found[1:] == ["Dec. 16, 1731: Oda was born.", "Jan. 1750: Oda wed.", "1760: Marn – Oda died."]
