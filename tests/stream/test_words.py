"""The default method's arrays, against plain Python."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from notables.stream.learned.arrays import HashTable
from notables.stream.learned.words import Phrases, Places, WordArrays, hashes_of
from notables.stream.matcher import words_of

_TEXTS = st.lists(st.text("abxÉé ,\n—😀", max_size=30), max_size=5)


@given(_TEXTS)
def test_words_know_their_texts_and_places(texts):
    words = WordArrays(texts)
    for number, text in enumerate(texts):
        own = range(*words.bounds[number : number + 2])
        assert [words_of(words.written(at, at))[0] for at in own] == words_of(text)
        assert all(words.owners[at] == number for at in own)


def test_only_equal_words_have_equal_hashes():
    same = hashes_of(["Söderling", "SODERLING", "soderling!"])
    different = hashes_of(["international", "internationals", "internationel", "internat", "王", chr(ord("王") + 128)])
    assert (len(set(same)), len(set(different))) == (1, 6)


@given(_TEXTS, _TEXTS)
def test_phrases_are_found_within_each_text(phrases, texts):
    words = WordArrays(texts)
    found = zip(*Phrases(WordArrays(phrases), np.arange(len(phrases))).find(words), strict=True)
    expected = [
        (number, start + at, start + at + len(phrase) - 1)
        for number, phrase in enumerate(map(words_of, phrases))
        for start, text in zip(words.bounds, map(words_of, texts), strict=False)
        for at in range(len(text))
        if phrase and text[at : at + len(phrase)] == phrase
    ]
    assert sorted(found) == sorted(expected)


def test_a_name_is_found_in_text_without_spaces():
    words = WordArrays(["导演王家衛说"])
    _, first, last = Phrases(WordArrays(["王家衛"]), np.arange(1)).find(words)
    assert [words.written(*span) for span in zip(first, last, strict=True)] == ["王家衛"]


@given(st.text("abc ", max_size=40), st.integers(0, 12), st.integers(0, 12))
def test_a_word_is_counted_in_a_range(text, start, size):
    count = Places(WordArrays([text]).hashes).count(
        hashes_of(["a"]), np.array([1 + start]), np.array([1 + start + size])
    )
    assert count.tolist() == [text.split()[start : start + size].count("a")]


_NUMBERS = st.lists(st.integers(-5, 5) | st.integers(-(2**63), 2**63 - 1), max_size=20)


@given(_NUMBERS, _NUMBERS)
def test_a_hash_table_finds_the_first_equal_key(keys, others):
    found = HashTable(np.array(keys, np.int64)).find(np.array(keys + others, np.int64))
    assert found.tolist() == [keys.index(key) if key in keys else -1 for key in keys + others]
