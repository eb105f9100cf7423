import pytest
from pytest import approx
from support.streams import document, scores

from notables.stream import Followed, Settings
from notables.stream.entities import LinkText
from notables.stream.methods.affixes import Affixes, PrefixSuffix
from notables.stream.methods.base import JudgedDocument
from notables.stream.methods.dictionary import Dictionary
from notables.stream.methods.disambiguator import Disambiguator
from notables.stream.methods.trigrams import LanguageModel, Trigrams

IDA = Followed("ida", ("Ida Brandt",))
PIANIST = Followed("pianist", ("Ida Brandt",), ("Pianists from Kiel", "musician"))
BANKER = Followed("Ida_Brandt_(banker)", ("Ida Brandt",))


def test_affixes_are_those_of_central_documents_less_those_of_the_others():
    examples = [
        JudgedDocument(document("It was Ida Brandt. Not"), {"ida": 2}),
        JudgedDocument(document("This is Ida Brandt, a"), {"ida": 1}),
        JudgedDocument(document("Unjudged as Ida Brandt."), {}),
    ]
    affixes = Affixes.learn([IDA], examples, length=3)
    assert affixes.strings == {"ida": {"as Ida Brandt", "Ida Brandt.", "Ida Brandt. ", "Ida Brandt. N"}}
    method = PrefixSuffix([IDA], Affixes.from_data(affixes.to_data()))
    assert scores(method, "Known as Ida Brandt, she") == {"ida": 1}
    assert scores(method, "He is Ida Brandt's son") == {}


def test_trigram_probabilities_by_hand_and_their_sum():
    trigrams = Trigrams.learn([IDA], [JudgedDocument(document("Ida Brandt plays"), {"ida": 2})])
    unigram = (1 + 3 / 4) / (3 + 3)
    assert trigrams.perplexity("ida", ["ida"]) == approx(1 / ((1 + (1 + unigram) / 2) / 2))
    assert sum(1 / trigrams.perplexity("ida", [word]) for word in ("ida", "brandt", "plays", "unknown")) == approx(1)


def test_a_document_like_the_central_ones_passes_the_perplexity_cut_off():
    examples = [
        JudgedDocument(document("Ida Brandt plays the piano in Kiel"), {"ida": 2}),
        JudgedDocument(document("Ida Brandt sold shares of a bank at some loss"), {"ida": 0}),
    ]
    trigrams = Trigrams.learn([IDA], examples)
    strict, lax = (LanguageModel([IDA, BANKER], trigrams, cut_off) for cut_off in (5, 100))
    like, unlike = "Ida Brandt plays the piano", "Shares of a bank fell, Ida Brandt said"
    assert (list(scores(strict, like)), scores(strict, unlike)) == (["ida"], {})
    assert 1 > scores(lax, like)["ida"] > scores(lax, unlike)["ida"] > 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The musician Ida Brandt", {"pianist": 1 / 6}),
        ("Ida Brandt, banker and musician", {BANKER.id: 1 / 5}),
        ("Ida Brandt from Bonn", {}),
        ("Ida Brandt" + " " * 400 + "banker", {}),
    ],
)
def test_the_namesake_with_the_best_jaccard_wins(text, expected):
    assert scores(Disambiguator([PIANIST, BANKER], 400), text) == approx(expected)


def test_namesakes_that_tie_both_lose_and_others_do_not_compete():
    other = Followed("other", ("Tom King",), ("banker", "author"))
    method = Disambiguator([BANKER, BANKER._replace(id="Ida_Brandt_(author)"), other], 400)
    assert list(scores(method, "Ida Brandt, banker and author, met Tom King")) == ["other"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 0.9 * 0.6),
        ({"probability": "entity"}, 0.9),
        ({"probability": "string"}, 0.6),
        ({"combine": "mean"}, (0.9 * 0.6 + 0.1 * 0.3) / 2),
        ({"combine": "mean", "min_probability": 0.1}, 0.9 * 0.6),
        ({"probability": "entity", "strip": True}, 1.0),
        ({"probability": "string", "combine": "mean", "strip": True}, (0.6 + 0.3) / 2),
    ],
)
def test_the_dictionarys_options(options, expected):
    anchors = LinkText("Ida Brandt", 0.9, 0.6), LinkText("Brandt", 0.1, 0.3), LinkText("ida-brandt", 1.0, 0.1)
    method = Dictionary([IDA._replace(anchors=anchors)], Settings(**options))
    assert scores(method, "Ida Brandt plays") == approx({"ida": expected})
