"""Whatever the markup, a reader gives a sound page or refuses the file."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.documents import column, epub, pdf, word, word_paragraph

from notables import InputError
from notables.pages import Book, RawPage, parse, sentences
from notables.pages.timelines import parse_timeline

MARKUP = """{{ }} [[ ]] [ ] | || ! {| |} |- = == * # : ; '' ( ) - , . _ > `` --- &amp; &#2; &#x1e; %02 [1] [edit]
<ref> </ref> <!-- --> <nowiki> </nowiki> <br> <p> <ul> <li> <table> <tr> <td> <th> <h2> <dt> </a> <nav> [[Oda]]
circa| ubl| dts| quote| ill| File: Oda Contents References CHAPTER May BC 930 4 0 ² ٣ Year \x02 \x03 \x04"""
PIECES = [
    *MARKUP.split(),
    *(" ", " ", "\n", "\n", "\n\n", "\t", "\f", "\xad", "\u200b", '<a href="/wiki/Oda">', "<td rowspan=2 colspan=3>"),
    *('<div id="mw-content-text">', "[[Oda|the queen]]", "](https://en.wikipedia.org/wiki/Oda)", "Ida won. "),
    *("[Pg 4]", "{5}", "{6}", "[^a]", "[^a]: ", "[Footnote 1: ", "[Sidenote: ", "\nFootnote 1:\n\n  ", "\x05", "\x06"),
    *(
        "&#5;",
        "&#6;",
        "^",
        "¬",
        "CHAPTER I",
        "INDEX",
        "FOOTNOTES",
        "Notes",
        "Abel, 12",
        "*** START OF PROJECT GUTENBERG",
    ),
    *(
        '<span class="pagenum">',
        '<a id="page7">',
        '<div class="footnote" id="f">',
        '<a href="#f">',
        "<sup>",
        "<figure>",
    ),
    *("</span>", "</div>", "</sup>", "<small>", "<pre>", "<article>", "End of Project Gutenberg", "1. "),
]


@pytest.mark.parametrize("format", ["plain", "extracted", "html", "markdown", "wikitext"])
@settings(max_examples=200)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_markup(format, pieces):
    check(RawPage(format, "".join(pieces), "source", "Title", book=Book("source", footnotes=True)))


TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
LINES = st.tuples(
    st.sampled_from([0, 72, 90, 320]),
    st.sampled_from([50, 100, 110, 676, 688, 700, 760]),
    st.sampled_from([0, 6, 8, 10, 10, 16]),
    st.lists(st.sampled_from(["Oda", " won.", " ", "-", "^1", "12", "*", "CHAPTER I", "and", "´e", "•"])).map("".join),
)


@settings(max_examples=150)
@given(pages=st.lists(st.lists(LINES, max_size=8), min_size=1, max_size=4))
def test_any_layout_of_a_pdf(pages):
    check(RawPage("pdf", "", "source", "Title", book=Book("source", footnotes=True), data=pdf(pages)))


@settings(max_examples=100)
@given(bodies=st.lists(TEXTS, max_size=3), label=TEXTS)
def test_any_markup_in_an_epub(bodies, label):
    check(RawPage("epub", "", "source", "Title", data=epub(bodies, f'<a href="c0.xhtml#page7">{label}</a>')))


FILES = {
    "pdf": pdf([column("Oda came.", " Ida left.^1")]),
    "epub": epub(["<p>Oda came.</p>"]),
    "docx": word(word_paragraph("Oda came.")),
}


@pytest.mark.parametrize("format", FILES)
@settings(max_examples=60)
@given(changes=st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=4))
def test_any_damage_to_a_file(format, changes):
    data = bytearray(FILES[format])
    for place, byte in changes:
        data[int(place * len(data))] = byte
    check(RawPage(format, "", "source", "Title", data=bytes(data)))


def check(raw):
    found = []
    with suppress(InputError):
        found += sentences(parse(raw))
    for sentence in found:
        offsets = [offset for offset, _ in sentence.pages]
        assert offsets == sorted(set(offsets))
        assert not offsets or (offsets[0] == 0 and offsets[-1] < len(sentence.text))
        assert all(label.isprintable() and len(label.split()) == 1 and label[0] != "^" for _, label in sentence.pages)
    with suppress(InputError):
        found += parse_timeline(raw).entries
    for part in found:
        assert part.text == part.text.strip() != ""
        assert min(part.text) >= " "
        for start, end, target, _ in part.links:
            assert 0 <= start < end <= len(part.text)
            assert min(target) > " "
