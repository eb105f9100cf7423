import re

import pytest

from notables.people.chains import resolve_pronouns
from notables.records import Mention, NameSet, Sentence


def meant(*texts):
    people = []
    for name in ("Bruno", "Olaf", "Oda"):
        found = [(n, match) for n, text in enumerate(texts) for match in re.finditer(name, text)]
        people.append(NameSet(name, name, (name,), tuple(Mention(n, *match.span(), name) for n, match in found)))
    pronouns = resolve_pronouns([Sentence(text) for text in texts], people)
    return [f"{texts[p.sentence][p.start : p.end]} {people[p.person].name}" for p in pronouns]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Bruno wrote to Olaf.", "He then left."], ["He Bruno"]),
        (["After the death of Bruno, Olaf ruled.", "His reign was long."], ["His Olaf"]),
        (["Bruno fled.", "Olaf caught him."], ["him Bruno"]),
        (["Queen Oda met Bruno.", "He bowed, and she smiled."], ["He Bruno", "she Oda"]),
        (["Bruno sailed in his ship.", "She sank."], ["his Bruno"]),
        (["He came first.", "Bruno heard the hero here."], []),
        (["Bruno ruled.", *["Time passed."] * 4, "He died."], []),
        (["Bruno ruled.", *["Time passed.", "He waited."] * 3], ["He Bruno"] * 3),
    ],
)
def test_a_pronoun_goes_to_the_person_in_mind(texts, expected):
    assert meant(*texts) == expected
