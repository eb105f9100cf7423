"""Words that may be a person or something else."""

import pytest
from support.finding import mentions, names

from notables.people.finding.windows import occur, windows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The army marched from Florence to Lyons in 1494. Lyons opened its gates.", ""),
        ("Napoleon sailed to St. Helena in 1815.", "Napoleon"),
        ("Dandolo was buried in S. Marco.", "Dandolo"),
        ("St. Augustine wrote the Confessions.", "Augustine"),
        ("Graham's law describes the effusion of gases. It was tested by Maxwell.", "Maxwell"),
        ("Robert Boyle studied the air. Boyle's law is named after him.", "Robert Boyle|Boyle"),
        ("Washington crossed the Delaware. Congress moved to Washington in 1800.", "Washington"),
        ("They made Cromwell Protector.", "Cromwell"),
        ("The letter was from the Astronomer Royal Airy, who declined.", "Airy"),
        ("Cicero wrote many books, of which the most read are De Senectute and De Amicitia.", "Cicero"),
        ("Gaius Gracchus died. Marius was young. They chose GAIUS MARIUS.", "Gaius Gracchus|Marius|GAIUS MARIUS"),
        ("Since Wagner the opera has changed.", "Wagner"),
    ],
)
def test_only_the_persons_are_found(text, expected):
    assert "|".join(names(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Richard, the Duke of York, claimed the crown.", "Richard, the Duke of York"),
        ("They met Ida Brandt, the Duke of Milan, and the envoys.", "Ida Brandt|Duke of Milan"),
        ("With the help of King Ferrante, the Duke of Ferrara made peace.", "Ferrante|Duke of Ferrara"),
    ],
)
def test_a_peer_after_a_comma_is_the_same_person_only_in_an_aside(text, expected):
    assert "|".join(names(text)) == expected


def test_an_unclear_use_goes_with_the_other_uses_of_its_word():
    earl, unclear = "The Earl of Holland was beheaded. ", "They hoped for peace with Holland."
    country = "He fled to Holland. They lived in Holland. The ships sailed from Holland. " * 3
    person = "Holland wrote to his wife. Holland said that he was ill. Holland's brother died. " * 3
    assert [mention.name for mention in mentions(earl + country + unclear)] == ["Earl of Holland"]
    assert mentions(earl + person + unclear)[-1].sentence == 10


def test_a_window_has_the_tokens_on_each_side():
    text = "\nThen Leo III. died, at Nicæa.\n"
    found = windows(text, [text.index("Leo")], [text.index(". died")])
    tokens = list(found.tokens)
    assert [tokens[at] for at in found.around[0]] == ["Then", *"\n" * 4, "died", ",", "at", "Nicæa", "."]
    assert occur(["died", "die", "then", "Nicæa"], found.all_tokens).tolist() == [True, False, False, True]
