from hypothesis import given, settings
from hypothesis import strategies as st

from notables.dates import find_passage_dates, parse_date

WORDS = """In in on from to and between the of c. about early late mid- BC B.C. AD CE ( ) r. Oda – - / , . May Feb.
December 0 00 1 7 14 31 44 99 476 1066 1914 2100 1,500 1.5 990s 1960s 0th 1st 3rd fifth century centuries millennium
million soldiers 1900-02-30 0000-00-00 ٣ ſixth İ"""
PIECES = [*WORDS.split(), "years ago"]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])), max_size=12).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)


def assert_sound(date):
    assert date.first <= date.last and 0 not in (date.first, date.last)
    assert date.month in (None, *range(1, 13)) and date.day in (None, *range(1, 32))
    assert date.label


@settings(max_examples=500)
@given(st.lists(TEXTS, max_size=3))
def test_any_passage_gives_sound_dates_in_order(sentences):
    for text, dates in zip(sentences, find_passage_dates(sentences), strict=True):
        position = 0
        for date in dates:
            assert_sound(date)
            assert position <= date.start < date.end <= len(text)
            position = date.end


@settings(max_examples=500)
@given(TEXTS | st.text(max_size=30))
def test_any_cell_gives_a_sound_date_or_none(cell):
    if date := parse_date(cell):
        assert_sound(date)


@given(st.integers(-9999, 2100).filter(bool), st.integers(1, 12), st.integers(1, 28))
def test_labels_read_back(year, month, day):
    date = parse_date(f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}")
    assert (date.first, date.month, date.day) == (year, month, day)
    assert parse_date(date.label)[2:] == date[2:]
