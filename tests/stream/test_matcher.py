import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notables.stream.matcher import Matcher


def found(names, text, loose=False):
    return sorted(text[start:end] for start, end, _ in Matcher(((name, name) for name in names), loose).find(text))


@pytest.mark.parametrize(
    ("name", "text", "seen"),
    [
        ("Iran", "Iranian, Tirana and iran", []),
        ("Iran", "“Iran”—Iran’s", ["Iran", "Iran"]),
        ("Ida Brandt", "😀 Ida\nBrandt, Ida\xa0Brandt, Ida-Brandt", ["Ida\nBrandt", "Ida\xa0Brandt"]),
        ("O'Neill", "O’Neill", ["O’Neill"]),
        ("Yahoo!", "Yahoo! and Yahoo.", ["Yahoo!"]),
        ("Jo\u0308rg", "Jörg, Jorg, Jörgen", ["Jörg"]),
        ("Путин", "Путин и Путина", ["Путин"]),
        ("王家衛", "导演王家衛说", ["王家衛"]),
    ],
)
def test_a_name_stands_as_a_whole_word_and_as_it_is_written(name, text, seen):
    assert found([name], text) == seen


def test_names_may_overlap_and_entities_may_share_one():
    matcher = Matcher([("New York", 1), ("York", 2), ("York", 3)])
    assert sorted(pickle.loads(pickle.dumps(matcher)).find("New York")) == [(0, 8, [1]), (4, 8, [2, 3])]


def test_a_loose_matcher_ignores_case_accents_and_punctuation():
    names = ["Al Jazeera", "A. J. Söder", "путин", "!!!"]
    assert found(names, "On al-Jazeera,  A.J. Soder met ПУТИН!!!", loose=True) == ["A.J. Soder", "al-Jazeera", "ПУТИН"]


def test_letters_that_share_a_byte_are_told_apart():
    assert found(["王家"], chr(ord("王") + 128) + "家", loose=True) == []


_TEXT = st.text("abÉé ,—😀", max_size=30)


@given(st.lists(st.text("abÉé ,", min_size=1, max_size=3), min_size=1, max_size=4, unique=True), _TEXT)
def test_it_finds_what_a_regular_expression_would(names, text):
    expected = [name for name in names for _ in re.finditer(rf"(?<!\w)(?={re.escape(name)}(?!\w))", text)]
    assert found(names, text) == sorted(expected)
