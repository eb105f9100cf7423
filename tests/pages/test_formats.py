"""PDF, EPUB, DOCX and zip files."""

import gzip

import pytest
from support.documents import column, epub, pdf, word, word_paragraph, zipped
from support.pages import by_page, headings, texts

from notables import InputError, Report, files
from notables.pages import read_pages
from notables.tables import read_table

PRINTED = [
    [
        (72, 730, 16, "The Long War"),
        *column(
            " In the spring the queen sent for Napo-",
            "leon, who had served in the Franco-",
            "Prussian War and was not yet old.^1",
            " He came at once, and with him came Ida",
        ),
        *column("^1 See Tom King, Mark, p. 4.", top=100, size=8),
        (300, 50, 10, "41"),
    ],
    [(72, 760, 10, "42 THE MARK"), *column("Brandt, who had built all of the ships.", " Nobody else came.")],
    [(72, 760, 10, "THE LONG WAR 43"), *column(" The war ended in the autumn of the year.")],
]


def test_a_pdf_has_its_paragraphs_and_printed_pages(page):
    report = Report()
    read = page("a.pdf", pdf(PRINTED), report, footnotes=True)
    assert headings(read) == [("The Long War", 2)]
    assert by_page(read) == [
        (
            "41",
            "In the spring the queen sent for Napoleon, who had served in the Franco-Prussian War and was not yet old.",
        ),
        ("41n", "See Tom King, Mark, p. 4."),
        ("41", "He came at once, and with him came Ida"),
        ("42", "Brandt, who had built all of the ships."),
        ("42", "Nobody else came."),
        ("43", "The war ended in the autumn of the year."),
    ]
    assert "Ida Brandt" in texts(read)[2]
    assert report.counts["words left out as running heads"] == 8


def test_the_labels_of_a_pdf_name_its_pages(page):
    labels = "/PageLabels << /Nums [0 << /S /r /St 9 >> 1 << /S /D /St 7 >>] >>"
    read = page("a.pdf", pdf([column("Oda came."), column(" Ida left.")], labels))
    assert [label for label, _ in by_page(read)] == ["ix", "7"]


def test_a_pdf_without_numbers_counts_its_pages_and_takes_an_offset(page):
    read = page("no ending", pdf([column("Oda came."), column("Ida left.")]), page_offset=100)
    assert by_page(read) == [("101", "Oda came."), ("102", "Ida left.")]


def test_two_columns(page):
    left = column(" The queen sent her men", "over the sea, and so Ida")
    right = column("Brandt came to the Mark.", " She was made its ruler.", x=320)
    assert texts(page("a.pdf", pdf([left + right]))) == [
        "The queen sent her men over the sea, and so Ida Brandt came to the Mark.",
        "She was made its ruler.",
    ]


def test_an_epub_follows_its_spine_and_page_list(page):
    book = epub(
        [
            '<section epub:type="titlepage"><p>It was written by Tom King.</p></section>',
            '<h2>Chapter 1</h2><p>Oda came. <a id="x"/>Ida<a epub:type="noteref" href="c2.xhtml#n">1</a> left.</p>',
            '<aside epub:type="footnote" id="n"><p>She was ill.</p></aside><p id="y">Bruno stayed.</p>',
        ],
        '<a href="c1.xhtml">xii</a><a href="c1.xhtml#x">[Pg 1]</a><a href="c2.xhtml#y">2</a>',
    )
    read = page("a.epub", book, footnotes=True)
    assert (read.title, headings(read)) == ("The Mark", [("Chapter 1", 2)])
    assert by_page(read) == [("xii", "Oda came."), ("1", "Ida left."), ("1n", "She was ill."), ("2", "Bruno stayed.")]


def test_a_word_file(page):
    changes = "<w:del><w:r><w:delText>Tom</w:delText></w:r></w:del><w:ins><w:r><w:t>Ida.</w:t></w:r></w:ins>"
    body = [
        word_paragraph("The Mark", "Title"),
        word_paragraph("The war", "Heading1"),
        word_paragraph("Oda met ", more=f'{changes}<w:r><w:footnoteReference w:id="7"/></w:r>'),
        word_paragraph("Tom King sat for this in 1900.", "Caption"),
        f"<w:sdt><w:sdtContent>{word_paragraph('Bruno fled.')}</w:sdtContent></w:sdt>",
        f"<w:tbl><w:tr><w:tc>{word_paragraph('930')}</w:tc><w:tc>{word_paragraph('Oda dies')}</w:tc></w:tr></w:tbl>",
    ]
    file = word("".join(body), f'<w:footnote w:id="7">{word_paragraph("She was ill.")}</w:footnote>')
    read = page("a.docx", file)
    assert (read.title, headings(read)) == ("The Mark", [("The war", 2)])
    assert texts(read) == ["Oda met Ida.", "Bruno fled.", "930: Oda dies"]
    assert texts(page("a.docx", file, footnotes=True))[1] == "She was ill."


def test_a_word_file_without_styles_has_chapters(page):
    read = page("a.docx", word(word_paragraph("Chapter 2") + word_paragraph("Oda came.")))
    assert (headings(read), texts(read)) == ([("Chapter 2", 2)], ["Oda came."])


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<00> <00>]"
DRM = {"META-INF/encryption.xml": '<encryption><CipherReference URI="text/c0.xhtml"/></encryption>'}
BAD = {
    "scan.pdf": (lambda: pdf([[], []]), "has no text, as a scan"),
    "locked.pdf": (lambda: pdf(PRINTED, trailer=LOCK), "is encrypted"),
    "cut.pdf": (lambda: pdf(PRINTED)[:200], "damaged or cut off"),
    "locked.epub": (lambda: epub(["<p>Oda won.</p>"], **DRM), r"encrypted \(DRM\)"),
    "cut.epub": (lambda: epub(["<p>Oda won.</p>"])[:-40], "damaged or cut off"),
    "bomb.epub": (lambda: epub(["a" * 600_000] * 2), "unpacks to more than 1 MB"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0\0\0", "is encrypted, or an old Word file"),
    "other.docx": (lambda: zipped({"a.txt": "Oda won."}), "damaged or cut off"),
    "deep.docx": (lambda: word("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "damaged or cut off"),
    "bomb.docx": (lambda: word(word_paragraph("a" * (2 << 20))), "unpacks to more than 1 MB"),
    "bomb.zip": (lambda: zipped({"a.txt": "a" * (2 << 20)}), "more than 1 MB"),
    "cut.zip": (lambda: zipped({"a.txt": "Oda won."})[:-9], "damaged, cut off"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_line(write, monkeypatch, name):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 1 << 20)
    make, problem = BAD[name]
    with pytest.raises(InputError, match=f"{name}.*{problem}"):
        list(read_pages(write(name, make())))


def test_a_zip_file_is_a_folder(write):
    members = {"b/10.txt": "Ida left.", "b/2.txt.gz": gzip.compress(b"Oda came."), "b/a.png": "", "__MACOSX/b/x": ""}
    path = write("book.zip", zipped(members))
    assert [(p.source, texts(p)) for p in read_pages(path)] == [
        (f"{path}/b/2.txt.gz", ["Oda came."]),
        (f"{path}/b/10.txt", ["Ida left."]),
    ]
    with pytest.raises(InputError, match="is also an input"):
        files.refuse_overwrite(path, [path])


def test_a_zip_file_of_one_member_is_that_member(write):
    assert list(read_table(write("a.zip", zipped({"a.csv": "name\nOda\n"})), ["name"])) == [(2, {"name": "Oda"})]
