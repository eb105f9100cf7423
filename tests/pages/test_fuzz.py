"""Whatever the markup, a reader gives a sound page or refuses the file."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notables import InputError
from notables.pages import RawPage, parse, sentences
from notables.pages.timelines import parse_timeline

MARKUP = """{{ }} [[ ]] [ ] | || ! {| |} |- = == * # : ; '' ( ) - , . _ > `` --- &amp; &#2; &#x1e; %02 [1] [edit]
<ref> </ref> <!-- --> <nowiki> </nowiki> <br> <p> <ul> <li> <table> <tr> <td> <th> <h2> <dt> </a> <nav> [[Oda]]
circa| ubl| dts| quote| ill| File: Oda Contents References CHAPTER May BC 930 4 0 ² ٣ Year \x02 \x03 \x04"""
PIECES = [
    *MARKUP.split(),
    *(" ", " ", "\n", "\n", "\n\n", "\t", "\f", "\xad", "\u200b", '<a href="/wiki/Oda">', "<td rowspan=2 colspan=3>"),
    *('<div id="mw-content-text">', "[[Oda|the queen]]", "](https://en.wikipedia.org/wiki/Oda)", "Ida won. "),
]


@pytest.mark.parametrize("format", ["plain", "extracted", "html", "markdown", "wikitext"])
@settings(max_examples=200)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_markup(format, pieces):
    check(RawPage(format, "".join(pieces), "source", "Title"))


def check(raw):
    found = []
    with suppress(InputError):
        found += sentences(parse(raw))
    with suppress(InputError):
        found += parse_timeline(raw).entries
    for part in found:
        assert part.text == part.text.strip() != ""
        assert min(part.text) >= " "
        for start, end, target, _ in part.links:
            assert 0 <= start < end <= len(part.text)
            assert min(target) > " "
