"""Prose is kept, and what stands around it is left out and counted."""

import pytest
from support.pages import headings, texts

import notables
from notables import InputError, Report
from notables.pages import read_pages

ODA = "In 912 Oda was crowned, and she ruled the Mark for forty years without a war."
IDA = "In 955 Ida Brandt followed her on the throne, and built many roads."
LONG = " ".join([ODA] * 5)
NAMES = ["Abel", "Adam", "Anna", "Bede", "Berg", "Cato", "Dahl", "Eck", "Falk", "Gall", "Holm", "Ott", "Vogt", "Zorn"]


def paragraphs(*parts):
    return "\n\n".join(parts)


@pytest.mark.parametrize(
    "between",
    [
        "References\n\nKing, T. (1955). The Mark.\n\nWeek 2: The second reign",
        "Bibliography\n\nTom King, The Mark (London: Dent, 1900).",
        "See also\n\nTom King",
        "FOOTNOTES:\n\n[1] Tom King was there.\n\n2. THE SECOND REIGN.",
        "INDEX\n\nKing, Tom, 12, 14\nOtt, Tom, 3",
        "Contents\n\nTom King 12\n\nThe end of Tom 14",
    ],
)
def test_prose_after_apparatus_is_read(page, between):
    assert texts(page("a.txt", paragraphs(f"{ODA}[1]", between, IDA))) == [ODA, IDA]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f"{ODA}\n\n    {IDA}"),
        ("a.md", f"{ODA}\n\n## Notes\n\n{IDA}"),
        ("a.md", f"{ODA}\n\n## Notes\n\n1. {IDA}"),
        ("a.md", f"{ODA}\n\n## Sources\n\n{IDA}"),
        ("a.md", f"{ODA}\n\n## Index\n\n{IDA}"),
        ("a.md", f"{ODA}\n\n## Responses\n\n{IDA}"),
        ("a.md", f"{ODA}\n\n## Responses to “The Mark”\n\n{IDA}"),
        ("a.html", f'<p>{ODA}</p><div class="social-history"><p>{IDA}</p></div>'),
        ("a.html", f'<p>{ODA}</p><div id="menu-of-the-feast"><p>{IDA}</p></div>'),
        ("a.html", f'<p>{ODA}</p><section id="comments-on-war"><h2>Comments on war</h2><p>{IDA}</p></section>'),
        ("a.txt", f"{ODA}\n\nNotes\n\n{IDA}"),
        ("a.txt", f'<doc title="A">\n{ODA}\nReferences.\n{IDA}\n</doc>'),
        ("a.html", f'<p>{ODA}</p><section id="social-reform"><h2>Social reform</h2><p>{IDA}</p></section>'),
        ("a.html", f'<p>{ODA}</p><div id="rome-in-ad-64"><h2>Rome in AD 64</h2><p>{IDA}</p></div>'),
    ],
)
def test_a_heading_or_an_id_alone_is_no_evidence(page, name, content):
    assert texts(page(name, content)) == [ODA, IDA]


def test_a_paragraph_that_mentions_a_doi_is_prose_and_a_citation_is_not(page):
    cited = f"{IDA} (doi:10.1000/xyz)"
    assert texts(page("a.txt", paragraphs(cited, "King, T. The Mark. doi:10.1000/xyz"))) == [cited]


@pytest.mark.parametrize(
    "sentence",
    [
        "Oda was crowned in 912, as https://example.org/oda shows (ISBN 978-0-19-285213-7).",
        "This article uses the letters of Ida Brandt to show how she ruled.",
        "Printed by Tom King in 1476, the book sold well.",
    ],
)
def test_a_sentence_that_resembles_a_notice_is_prose(page, sentence):
    assert texts(page("a.txt", paragraphs(ODA, sentence))) == [ODA, sentence]


@pytest.mark.parametrize(
    "rest",
    [
        f'<div class="related-posts"><a href="/ida">Ida</a><p>{IDA}</p></div>',
        f'<div class="author-bio"><p>{IDA}</p></div>',
        f'<div id="reader-comments"><h3>Reader comments</h3><p>{IDA}</p></div>',
        f"<h3>2 Responses</h3><p>{IDA}</p>",
        "<p>Printed by Tom King and Sons, Ulm.</p>",
    ],
)
def test_sentences_around_an_article_are_left_out(page, rest):
    assert texts(page("a.html", f"<p>{LONG}</p>{rest}")) == [LONG]


def test_joined_pages_from_a_browser_are_all_read(page):
    copied = f"From Wikipedia, the free encyclopedia\n{LONG}\nReferences[edit]\n^ King, Tom.\nPrivacy policy\n"
    assert texts(page("a.txt", copied * 3)) == [LONG] * 3


@pytest.mark.parametrize(
    "back",
    [
        "INDEX.\n\nA\n\n" + "\n".join(f"{name}, Tom, 12, 14-17;\n  was born at Ulm, 3" for name in NAMES),
        "INDEX\n\n" + "\n\n".join(f"{name}, Tom; was born; is crowned." for name in NAMES),
        "\n".join(f"{name}, Tom, 12, 14" for name in NAMES),
        "BY THE SAME AUTHOR\n\n" + "\n\n".join(f"{name.upper()}. By Tom King. 8vo, $1.50." for name in NAMES[:4]),
    ],
    ids=["index", "index without pages", "index without heading", "advertisements"],
)
def test_the_back_of_a_book(page, back):
    read = page("a.txt", paragraphs("CHAPTER I", *[LONG] * 12, back))
    assert (headings(read), texts(read)) == ([("CHAPTER I", 2)], [LONG] * 12)


def test_contents_with_the_titles_and_summaries_of_parts(page):
    entries = ["Oda . . . . . . 1", "## Second Period", IDA, "Tom King . . . . . . 9", "Tom Ott . . . . . . 12"]
    assert texts(page("a.md", paragraphs("## Contents", *entries, "## Chapter I", LONG))) == [LONG]


def test_notes_under_the_headings_of_their_chapters_are_no_chapters(page):
    body = [f"Chapter 1\n\n{LONG}", f"Chapter 2\n\n{LONG}", "Endnotes"]
    read = page("a.txt", paragraphs(*body, "Chapter 1", "1. Tom King said so.", "Chapter 2", "1. Tom Ott said so."))
    assert (len(headings(read)), texts(read)) == (2, [LONG, LONG])


HEADER = "The Project Gutenberg EBook of The Mark, by Tom King\n\nRelease Date: March 3, 2011"
START, END = (f"*** {word} OF THIS PROJECT GUTENBERG EBOOK THE MARK ***" for word in ("START", "END"))
LICENCE = "Tom Hart began Project Gutenberg in 1971.\n\nWrite to Tom Newby, who has more."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", paragraphs(HEADER, START, "Produced by Tom Ott", ODA, END, LICENCE)),
        ("a.txt", paragraphs(HEADER, "*END*THE SMALL PRINT! FOR ETEXTS*END*", ODA, "End of Project Gutenberg's Mark")),
        ("a.html", f"<pre>{HEADER}\n\n{START}</pre><p>{ODA}</p><pre>{END}\n\n{LICENCE}</pre>"),
        ("a.html", f"<p>Title: The Mark</p><div>{START}</div><p>{ODA}</p><div>{END}</div><h2>Tom</h2><p>{LICENCE}"),
    ],
)
def test_project_gutenberg(page, name, content):
    read = page(name, content)
    assert (read.title, texts(read)) == ("The Mark", [ODA])


def test_joined_books_and_what_follows_them_are_all_read(page):
    book = paragraphs(HEADER, START, IDA, END, "Tom Hart began Project Gutenberg in 1971.")
    assert texts(page("a.txt", paragraphs(book, book, *[LONG] * 9))) == [IDA, IDA, *[LONG] * 9]


def test_what_is_left_out_is_counted_and_can_be_shown(page):
    html = (
        f'<p>{ODA}</p><figure><figcaption>Tom in 1900</figcaption></figure><div class="commentList">Tom is wrong</div>'
    )
    report = Report()
    read = page("a.html", f"{html}<h2>References</h2><ul><li>King, Tom</ul>", report, show_left_out=True)
    assert report.counts == {
        "words read": 16,
        "words left out as captions": 3,
        "words left out as comments": 3,
        "words left out as references": 3,
    }
    assert report.left_out[0] == (read.source, "captions", "Tom in 1900")


def test_the_user_says_where_the_work_starts_and_ends(page):
    book = paragraphs("Chapter one was lost.", "CHAPTER ONE", ODA, "CHAPTER TWO", IDA, "Tom King wrote this.")
    assert texts(page("a.txt", book, starts_at="Chapter one", ends_before="tom king")) == [ODA, IDA]
    with pytest.raises(InputError, match=r"a\.txt: no heading or paragraph of the work opens with 'Preface'"):
        page("a.txt", book, starts_at="Preface")


def test_of_several_files_those_without_the_start_are_read_whole(write):
    write("b/1.txt", paragraphs(IDA, "Chapter 1", ODA))
    report, folder = Report(), write("b/2.txt", IDA).parent
    assert list(map(texts, read_pages(notables.Book(folder, starts_at="Chapter 1"), report))) == [[ODA], [IDA]]
    assert report.counts["articles without 'Chapter 1'"] == 1


def test_a_paragraph_in_a_table_is_read(page):
    assert texts(page("a.html", f"<table><tr><td>Oda<td>{LONG}<tr><td>Tom<td>King</table>")) == [LONG]


def test_earlier_results_in_a_folder_are_passed_over(write):
    folder = write("b/1.txt", paragraphs(ODA, IDA)).parent
    index, timeline = notables.build_index(folder, workers=1), notables.build_timeline(folder, workers=1)
    for ending in ("md", "jsonl", "txt"):
        notables.write_index(index, folder / f"index.{ending}")
    for ending in ("html", "json", "jsonl", "txt"):
        notables.write_timeline(timeline, folder / f"timeline.{ending}")
    report = Report()
    assert [page.title for page in read_pages(folder, report)] == ["1"]
    assert report.counts["earlier results passed over"] == 7


def test_the_real_books_hold_no_licence_or_index(data):
    for book in read_pages([data / "books" / name for name in ("akbar.htm", "science.htm", "text/wells.txt")]):
        assert not [text for text in texts(book) if "Gutenberg" in text or text.count(", 1") > 20]
        assert len({label for s in book.sections for p in s.paragraphs for _, label in p.pages}) > 190


def test_a_series_of_titles_with_their_authors_is_no_prose(page):
    series = ["MARLAND. Ida Brandt.", "THE NORTH. Prof. Karl Vogt.", "OLD KIEL. Anna Holm. Two vols."]
    assert texts(page("a.txt", paragraphs("CHAPTER I", *[LONG] * 30, *series))) == [LONG] * 30
