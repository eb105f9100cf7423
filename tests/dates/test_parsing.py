from hypothesis import given
from hypothesis import strategies as st

from notables.dates.events.parsing import parse

SENTENCE = ["The", "king", ",", "who", "was", "old", ",", "left", "Rome", "in", "1850", "."]


def test_a_subject_is_found_across_an_aside():
    [(tags, heads, relations, _)] = parse([SENTENCE])
    verb = SENTENCE.index("left")
    below = {relations[at]: word for at, word in enumerate(SENTENCE) if heads[at] == verb and word.isalpha()}
    assert tags[verb] == "VBD" and below == {"ROOT": "left", "nsubj": "king", "dobj": "Rome", "prep": "in"}


def test_a_parse_does_not_depend_on_the_pieces_beside_it():
    assert parse([["Go"], SENTENCE * 3, SENTENCE])[2][:3] == parse([SENTENCE])[0][:3]


@given(st.lists(st.sampled_from([*SENTENCE, "and", "of", "Xyzzy", "--"]), min_size=1, max_size=30))
def test_the_heads_of_any_words_lead_to_a_root(words):
    [own] = parse([words])
    for start in range(len(words)):
        word = start
        for _ in words:
            word = own.heads[word]
        assert own.relations[word] == "ROOT"
