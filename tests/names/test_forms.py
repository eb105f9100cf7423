import pytest
from hypothesis import given
from hypothesis import strategies as st

from notables.names.forms import forms
from notables.names.parts import Parts, cannot_be_one, parse
from notables.names.rules import SHORTENINGS, VETOES
from notables.names.sex import marital_title, sex_of
from notables.text import fold, title_key


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Louis XIV of France", Parts(("louis",), ("xiv",), realm=("france",))),
        ("Charles the First", Parts(("charles",), ("i",))),
        ("Friedrich I.", Parts(("friedrich",), ("i",))),
        ("Isidor I. Rabi", Parts(("isidor", "i", "rabi"))),
        ("Zhu Xi", Parts(("zhu", "xi"))),
        ("James VI & I", Parts(("james",), ("vi", "i"))),
        ("John III Sobieski", Parts(("john",), ("iii",), ("sobieski",))),
        ("Catherine the Great of Russia", Parts(("catherine",), epithet=("great",), realm=("russia",))),
        ("Tom King, Jr.", Parts(("tom", "king"), generation="jr")),
        ("John Holm, 1st Duke of York", Parts(("john", "holm"), realm=("york",), rank="duke", succession="1")),
        ("Robert, third Earl of Essex", Parts(("robert",), realm=("essex",), rank="earl", succession="3")),
        ('Abraham "Bram" Stoker', Parts(("abraham", "stoker"), nickname="bram")),
        ("James Hutton FRSE", Parts(("james", "hutton"))),
        ("Cn. Pompeius", Parts(("gnaeus", "pompeius"))),
        ("Henri, comte de Chambord", Parts(("henri",), realm=("chambord",), rank="comte")),
        ("Duke of Guise", Parts((), realm=("guise",), rank="duke")),
    ],
)
def test_a_name_is_taken_apart(name, parts):
    assert parse(name) == parts


@pytest.mark.parametrize(("name", "size"), [("de Gaulle", 1), ("Al Smith", 2), ("Charles de Gaulle", 2), ("Otto I", 2)])
def test_particles_tell_nothing_about_a_person(name, size):
    assert parse(name).size == size


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        ("James VI & I", "James I", False),
        ("Charles the Bald", "Charles the Bold", True),
        ("Louis the Pious", "Louis I", False),
        ("Tom King Jr.", "Tom King Sr.", True),
        ("Ada King", "Tom King", True),
        ("George E. Smith", "George W. Smith", True),
        ("J. R. Dunning", "John Ray Dunning", False),
        ("Kim Il-sung", "Kim Jong-il", True),
        ("Dae Jo-yeong", "Dae Joyeong", False),
        ("C. Marius", "Gaius Marius", False),
        ("C. Scipio", "Cn. Scipio", True),
        ("John Holm, 1st Duke of York", "John Holm, 5th Earl of York", False),
        *((*veto.example, True) for veto in VETOES),
    ],
)
def test_names_that_cannot_be_one_person(first, second, clash):
    assert cannot_be_one(parse(first), parse(second)) == cannot_be_one(parse(second), parse(first)) == clash


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("Jörg Möller", ("jorg moller", "diacritics", True)),
        ("Jörg Möller", ("joerg moeller", "umlauts", True)),
        ("Richard, Duke of Gloucester", ("richard of gloucester", "titles", True)),
        ("Charles the First", ("charles i", "number", True)),
        ("David William Cameron", ("david cameron", "two words", False)),
        ("David William Cameron", ("cameron", "surname", False)),
        ("Caius Papius Mutilus", ("c papius mutilus", "initials", False)),
        ("Hugo Rafael Chávez Frías", ("hugo chavez", "inner words", False)),
        ('Abraham "Bram" Stoker', ("bram stoker", "nickname", False)),
        ("Mao Zedong", ("mao", "first name", False)),
        ("Ghiyath al-Kashi", ("kashi", "surname", False)),
        ("Edward Seymour, 1st Duke of Somerset", ("somerset", "surname", False)),
    ],
)
def test_forms_carry_their_rule(name, form):
    assert form in forms(name)


def test_a_king_is_not_called_by_his_realm_nor_a_son_by_his_suffix():
    assert "navarre" not in {form.id for form in forms("Henry, King of Navarre")}
    assert "jr" not in {form.id for form in forms("Tom King Jr.")}


@pytest.mark.parametrize(
    ("name", "title", "sex"),
    [
        ("Jane Austen", "", "female"),
        ("Henry VIII", "", "male"),
        ("George Austen", "Mrs.", "female"),
        ("Duchess of Kent", "", "female"),
        ("Tarleton", "Rev. Mr.", "male"),
        ("Tarleton", "Mr. and Mrs.", ""),
        ("James", "President", ""),
    ],
)
def test_titles_and_given_names_tell_the_sex(name, title, sex):
    assert sex_of(name, title) == sex


def test_mrs_is_not_miss():
    assert list(map(marital_title, ["Mrs.", "Miss", "Lady", "Mr. and Mrs."])) == ["married", "unmarried", "", ""]


def test_titles_compare_as_mediawiki_does():
    assert title_key(" red  Oda#Life") == title_key("Red_Oda") != title_key("Red oda")


WORDS = [
    "Oda",
    "of",
    "the",
    "de",
    "I",
    "I.",
    "XIV",
    ",",
    "King",
    "Duke",
    "1st",
    "Jr.",
    "al-",
    "é",
    "&",
    "First",
    "毛",
    ".",
]
NAMES = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join) | st.text(max_size=30)


@given(NAMES, NAMES)
def test_any_string_has_distinct_forms_and_clashes_symmetrically(name, other):
    ids = [form.id for form in forms(name)]
    assert len(set(ids)) == len(ids)
    assert all(form.whole != (form.rule in SHORTENINGS) for form in forms(name))
    assert (fold(name) in ids) == bool(fold(name))
    assert not cannot_be_one(parse(name), parse(name))
    assert cannot_be_one(parse(name), parse(other)) == cannot_be_one(parse(other), parse(name))
