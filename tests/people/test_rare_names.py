"""Names that a long text gives once or twice, and the name to show. Names are marked as [title|name]."""

import pytest
from support.marked_names import marked, people

from notables.people.meant import who_is_meant
from notables.people.shown_names import name_to_show
from notables.records import Mention

PAUSE = ["The harvest was poor."] * 40


def test_a_princess_named_once_does_not_take_a_queens_pages():
    reign = ["[Queen|Matilda] called a council.", *["[Matilda] made peace."] * 8, "[Queen|Matilda] died."]
    found = people("He married [Princess|Matilda of Kent].", *PAUSE, *reign)
    assert found == {"Matilda of Kent": [0], "Matilda": list(range(41, 51))}


def test_nor_the_queens_title_close_by():
    found = people("[Queen|Matilda] met [Princess|Matilda of Kent].", *PAUSE, *["[Queen|Matilda] made peace."] * 8)
    assert found["Matilda of Kent"] == [0]


def test_a_stranger_named_once_does_not_take_a_given_name_far_away():
    found = people("A letter came from [Mary Brandvold].", *PAUSE, *["[Mary] wrote home."] * 10)
    assert found["Mary Brandvold"] == [0]


def test_one_of_the_family_does():
    found = people("[Edwin Holm] had a sister, [Mary Holm].", *PAUSE, *["[Mary] wrote home."] * 10)
    assert len(found["Mary Holm"]) == 11


def test_a_sovereign_is_shown_by_the_name_of_her_reign():
    uses = ["[Queen|Victoria] opened it.", *["[Victoria] wrote a letter."] * 12]
    assert list(people("She was christened [Alexandrina Victoria].", *uses)) == ["Victoria"]


def test_a_peer_is_shown_as_the_text_nearly_always_calls_him():
    opening = "[Edwin Holm], afterwards [Earl of Ravensby], was born."
    assert list(people(opening, *["[Holm] wrote a letter."] * 12, "[Ravensby] died.")) == ["Edwin Holm"]
    assert "Ravensby" in "".join(people(opening, *["[Lord|Ravensby] wrote a letter."] * 12))
    assert list(people(*["[Lord|Ravensby] wrote a letter."] * 3)) == ["Lord Ravensby"]


def test_a_commoner_keeps_a_full_name_that_is_given_once():
    assert list(people("[Edwin Holm] was born.", *["[Holm] wrote a letter."] * 13)) == ["Edwin Holm"]


def test_a_word_that_stands_before_a_name_by_chance_is_not_shown():
    mentions = [Mention(at, 0, 8, "Clinias Pericles" if at == 12 else "Pericles", "") for at in range(15)]
    assert name_to_show(mentions, []) == "Pericles"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[Princess|Royal of Prussia]", "Princess Royal of Prussia"),
        ("[Anne Queen of England]", "Anne, Queen of England"),
        ("[John Holm, 4th Duke of Kent]", "John Holm, 4th Duke of Kent"),
        ("[d'Eugène Delacroix]", "Eugène Delacroix"),
    ],
)
def test_a_name_is_shown_as_a_reader_would_write_it(written, shown):
    assert list(people(f"{written} came.")) == [shown]


def test_a_second_surname_that_comes_late_parts_nobody():
    found = people("[Salvador Allende] won.", "[Salvador Allende] spoke.", *PAUSE, "[Salvador Allende Gossens] died.")
    assert found == {"Salvador Allende": [0, 1, 42]}


def test_an_heirs_longer_name_does():
    found = people("[Julius Caesar] won.", "[Julius Caesar] spoke.", *PAUSE, "[Julius Caesar Octavianus] came.")
    assert found == {"Julius Caesar": [0, 1], "Julius Caesar Octavianus": [42]}


STYLES = [
    "[Borso, Duke of Modena] sent envoys.",
    *PAUSE,
    *["[Borso Holm] built a palace.", "[Duke|Borso] loved it."] * 4,
    *PAUSE,
    "[Borso, Duke of Modena] died.",
]


def test_a_surname_and_a_realm_are_one_persons_if_he_is_called_by_the_rank():
    assert [len(sentences) for sentences in people(*STYLES).values()] == [10]


def test_not_if_another_of_the_name_has_a_realm():
    assert {"Borso Holm", "Borso, Duke of Modena"} <= set(people(*STYLES, "[Borso of Naples] came."))


def test_a_knight_is_not_the_king_of_his_name():
    found = people("[Henry VIII] closed the abbeys.", "[Henry] sold them.", "[Sir|Henry] bought one from the king.")
    assert found == {"Henry VIII": [0, 1], "Henry": [2]}


def test_an_arabic_article_may_be_spelt_by_its_sound():
    assert len(people("[Abd al-Rahman III] ruled.", "[Abd ar-Rahman III] built a palace.")) == 1


def test_one_dated_deed_in_another_age_is_another_rulers():
    text = "[Olaf II] was crowned in 1220.", "[Olaf II] died in 1250.", "[Olaf II] invaded Silesia in 1740."
    assert [len(person.mentions) for person in who_is_meant(*marked(*text))] == [2, 1]


def test_of_two_names_that_are_used_alike_the_pet_name_is_not_shown():
    assert list(people("[Teddy Holm] charged.", "[Theodore Holm] became president.")) == ["Theodore Holm"]
