"""Files, folders, dumps and standard input, and what can be wrong with them."""

import bz2
import gzip
import io
import lzma
import pickle
import sys

import pytest
from support.pages import links, texts

from notables import InputError, Report, files
from notables.pages import parse, read_pages, read_raw, sentences

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Wiki</sitename></siteinfo>
<page><title>Red Oda</title><ns>0</ns><redirect title="Oda of Mark" /><revision><text>#REDIRECT</text></revision></page>
<page><title>Talk:Mark</title><ns>1</ns><revision><text>Tom King</text></revision></page>
<page><title>Mark</title><ns>0</ns><revision><text>Old.</text></revision>
<revision><text xml:space="preserve">[[red_Oda|Oda]] won.&lt;ref&gt;Tom&lt;/ref&gt;</text></revision></page>
</mediawiki>
"""
DOC = '<doc id="1" title="Mark">\nOda won.\n</doc>\n'


@pytest.mark.parametrize(
    ("ending", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)]
)
def test_a_dump(write, ending, pack):
    redirect, mark = read_pages(write(f"dump.xml{ending}", pack(DUMP.encode())))
    assert (redirect.title, redirect.redirect) == ("Red Oda", "Oda_of_Mark")
    assert (texts(mark), links(mark)) == (["Oda won."], [("Oda", "Red_Oda")])


def test_a_bad_page_of_a_dump_is_skipped_and_no_entity_is_expanded(write):
    report = Report()
    dump = '<!DOCTYPE mediawiki [<!ENTITY a "Tom">]>' + DUMP.replace("#REDIRECT", "&a;")
    assert [page.title for page in read_pages(write("d.xml", dump), report)] == ["Mark"]
    assert (report.skipped[0].line, report.failed) == (2, [])


@pytest.mark.parametrize(
    "text",
    [
        "Oda won.",
        "\ufeffOda won.\r\n",
        "<!doctype html><p>Oda won.",
        "<div><p>Oda won.</p></div>",
        "'''Oda''' won.{{cn}}",
        "# Mark\n\n**Oda** won.",
        DOC,
        '{"title": "Mark", "text": "Oda won."}',
        DUMP,
    ],
)
def test_the_format_of_standard_input_is_told_from_its_content(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    page = list(read_pages("-"))[-1]
    assert (page.source, texts(page)) == ("-", ["Oda won."])


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("“René” won.".encode("cp1252"), "“René” won."),
        ("René won.".encode("utf-16"), "René won."),
        ('<meta charset="iso-8859-1"><p>“René” won.'.encode("cp1252"), "“René” won."),
        ('<meta charset="iso-8859-2"><p>Łukasz won.'.encode("iso-8859-2"), "Łukasz won."),
    ],
)
def test_encodings(page, content, text):
    assert texts(page("saved", content)) == [text]


def test_json_lines_under_other_field_names(write):
    pages = read_pages(
        write("a.jsonl", '{"Headline": "Mark", "body": "Oda won."}\n{"docno": 7.0, "contents": "Ida won."}')
    )
    assert [(page.title, texts(page)) for page in pages] == [("Mark", ["Oda won."]), ("7", ["Ida won."])]


def test_two_steps_give_what_one_does(write):
    path = write("docs.txt", DOC * 3000)
    assert [parse(pickle.loads(pickle.dumps(raw))) for raw in read_raw(path)] == list(read_pages(path))
    assert [raw.line for raw in read_raw(path)] == list(range(1, 9000, 3))


BAD = {
    "empty.txt": (b" \n", "empty.txt: is empty"),
    "binary.txt": (b"\x89PNG\r\n\x1a\n\0\0", "is a binary file"),
    "a.ODT": (b"PK\3\4\0", "a .odt file is not read"),
    "people.csv": (b"name,born\nIda Brandt,1900", "a .csv file is not read"),
    "rich.txt": (b"{\\rtf1 Oda won.}", "is rich text"),
    "cut.txt.gz": (gzip.compress(b"Oda won. " * 99)[:-12], "cut off"),
    "cut.html": (b"<html><body><div>\n<p>Oda won.</p><p>Ida", "cut.html:2: the HTML is cut off"),
    "cut.xml": (DUMP[:150].encode(), "cut.xml:2: the dump is cut off"),
    "cut.txt": (DOC[:-5].encode(), "cut.txt:1: this document is cut off"),
    "cut.json": (b'{"title": "Mark", "text": "Od', "cut.json:1: not a whole JSON object"),
    "array.txt": (b'[\n {"text": "Oda won."}\n]', "array.txt:1: not a whole JSON object"),
    "menu.html": (b"<html><nav>Tom King</nav></html>", "holds no prose"),
    "deep.html": (b"<div>" * 100_000, "nested more than"),
    "unmatched.html": (b"<div></b>" * 100_000, "nested more than"),
    "spans.wiki": (b"{|\n| rowspan=9999 | " + b"a" * 100_000 + b"\n|-\n| b" * 300, "a table of more than"),
    "deep.wiki": (b"{{a|" * 100_000, "nested more than"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_line_and_the_others_go_on(write, name):
    content, problem = BAD[name]
    sources, report = [write(name, content), write("good.txt", "Oda won.")], Report()
    assert [page.title for page in read_pages(sources, report)] == ["good"]
    assert [problem in str(failure) and "\n" not in str(failure) for failure in report.failed] == [True]
    with pytest.raises(InputError, match=problem):
        list(read_pages(sources))


def test_folders(write, tmp_path):
    for name in ("book/10.txt", "book/2.html", "book/1.md", "book/.hidden", "book/1.md~", "book/cover.JPG"):
        write(name, "Oda won.")
    write("book/2_files/frame.html", "Tom King")
    (tmp_path / "none").mkdir()
    report = Report()
    pages = read_pages([tmp_path / name for name in ("none", "book", "missing")], report)
    assert [page.title for page in pages] == ["1", "2", "10"]
    assert [fault.problem for fault in report.failed] == ["the folder holds no text files", "No such file or directory"]
    assert report.counts == {"other files passed over": 2, "words read": 6}


@pytest.mark.parametrize("start", ["", "<doc >", '{"text": "', "<mediawiki><page>"])
def test_a_document_without_end_is_refused_at_the_limit(write, monkeypatch, start):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 1 << 20)
    with pytest.raises(InputError, match="more than 1 MB"):
        list(read_pages(write("bomb.gz", gzip.compress(start.encode() + b"a" * (4 << 20)))))


def test_a_name_at_the_end_of_a_long_line(page):
    last = sentences(page("long.txt", "The fleet sailed on. " * 55_000 + "Ida Brandt died."))[-1]
    assert (last.text, last.offset) == ("Ida Brandt died.", 1_155_000)


def test_the_real_articles_hold_no_apparatus(data):
    marks = ("[edit]", "[citation needed]", "Main article:", "Retrieved from", "ISBN ", "[[", "{{", "<a ", "thumb|")
    pages = list(read_pages([data / "history" / "articles", data / "wikipedia" / "parsoid"]))
    assert min(len(sentences(page)) for page in pages) > 80
    assert not [text for page in pages for text in texts(page) if any(mark in text for mark in marks)]
