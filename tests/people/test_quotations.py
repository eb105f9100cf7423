import pytest
from hypothesis import given
from hypothesis import strategies as st

from notables.people.quotations import Quotations
from notables.records import Article, Heading, Mention, Sentence, Topic

TEXT = [
    (1, "Otto met Otto at the “Red Mill”."),
    (1, "Then Otto slept."),
    (2, "Otto woke."),
    (3, "Then Otto slept."),
]


def topic_of(lines):
    sections = (Heading(0, "", 1), Heading(0, "CHAPTER I. Youth", 2), Heading(0, "At school", 3), Heading(0, "Age", 2))
    sentences = tuple(Sentence(text, section=section) for section, text in lines)
    mentions = [
        Mention(at, start, start + 4, "Otto")
        for at, sentence in enumerate(sentences)
        for start in range(len(sentence.text))
        if sentence.text.startswith("Otto", start)
    ]
    return Topic("Life", "Life", "Life", (Article("a", "A life", "a.md"),), sections, sentences), mentions


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("life", [0, 1, 2, 3, 4]),
        ("Chapter I", [0, 1, 2, 3]),
        ("at school", [3]),
        ("Age", [4]),
        ("met Otto", [1]),
        ("[[Otto]] met Otto", [0]),
        ('the "red  mill"', [0, 1]),
        ("Red Mill ... woke", [2, 3]),
        ("Chapter II", []),
    ],
)
def test_the_mentions_in_a_place(place, expected):
    topic, mentions = topic_of(TEXT)
    assert Quotations(topic).select(place, mentions) == [mentions[at] for at in expected]


@given(
    st.lists(st.sampled_from(["Then Otto slept.", "Otto met Otto.", "İt was Otto | or not.", "It rained."]), max_size=9)
)
def test_a_quotation_means_its_mention_and_no_other(lines):
    topic, mentions = topic_of([(1, line) for line in ["It began.", *lines, "It ended."]])
    quotations = Quotations(topic)
    assert [quotations.select(quotations.quote(m), mentions) for m in mentions] == [[m] for m in mentions]
