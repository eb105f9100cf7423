import pytest

import notables


def description(write, text, name="Otto Berger"):
    people = next(notables.rank_sources(write(text), model="frequency")).topic.name_sets
    return next(person.description for person in people if person.name == name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Otto Berger (1601–1665) was a Danish admiral who fought the Swedes.", "Danish admiral (1601–1665)"),
        ("Otto Berger (1601–1665) was a poet, historian and statesman.", "poet, historian and statesman (1601–1665)"),
        ("In 1653 Otto Berger became Lord Protector of England for life.", "Lord Protector of England, 1653"),
        ("They asked Otto Berger, the Bishop of Ely, for help.", "Bishop of Ely"),
        ("They wrote to the new bishop of Ely, Otto Berger, for help.", "bishop of Ely"),
        ("It was built by the Dutch engineer Otto Berger.", "Dutch engineer"),
        ("Otto Berger, the illustrious Scotch geologist, disagreed.", "Scotch geologist"),
        ("Parliament appointed Otto Berger general in 1645.", "general, 1645"),
        ("Otto Berger was King of Denmark from 1588 until 1648.", "King of Denmark, 1588–1648"),
        ("Colonel Otto Berger fought well. Otto Berger became king.", "king"),
        ("In 1643 Otto Berger, the Lord-Lieutenant, concluded a truce.", "Lord-Lieutenant"),
        ("It was signed by Otto Berger, the Minister for Foreign Affairs.", "Minister for Foreign Affairs"),
        ("In 1640 Otto Berger succeeded Karl Vogt as Bishop of Ely.", "Bishop of Ely, 1640"),
        ("Otto Berger's second administration fell.", "head of government"),
        ("It was built in the reign of Otto Berger.", "ruler"),
        ("As a mathematician Otto Berger is best known.", "mathematician"),
        ("It was built in the reign of Otto Berger. Otto Berger was a poet.", "poet"),
        ("Otto Berger, the greatest poet of the last century, agreed.", "poet"),
        ("Otto Berger was the son of Karl Vogt.", "son of Karl Vogt"),
    ],
)
def test_a_description_is_in_the_words_of_the_text(write, text, expected):
    assert description(write, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Otto Berger, leaving the King, met Karl Vogt in 1640.",
        "In 1640 Mr. Otto Berger met Karl Vogt.",
        "In 1640, when Karl Vogt pressed him to betray Otto Berger, the Moorish king at last agreed.",
        "In 1640 Karl Vogt met Otto Berger, the King, and the council.",
        "In 1640 Otto Berger was the chief author, said Karl Vogt.",
        "In 1640 Otto Berger, the mighty sovereign of the men of letters, met Karl Vogt.",
    ],
)
def test_what_is_no_role_of_theirs_gives_only_their_company(write, text):
    assert description(write, text).startswith("mentioned with Karl Vogt")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Otto Berger was born at Kiel on May 3, 1601, and died in Rome in 1665.", "1601–1665"),
        ("Otto Berger, born about 340 B.C., and died in 290 B.C., wrote on rivers.", "c. 340–290 BC"),
        ("Otto Berger, a Dane, was born in 1601 at Kiel. In 1665 Berger died.", "1601–1665"),
        ("The poet Otto Berger was beheaded at Kiel in 1665.", "poet (died 1665)"),
        ("It was a work of Otto Berger (d. 1665).", "died 1665"),
        ("It was painted by Otto Berger (1601?-1665).", "c. 1601–1665"),
        ("It was painted by Otto Berger (1851-).", "born 1851"),
        ("It was painted by Otto Berger (?-1665).", "died 1665"),
    ],
)
def test_the_years_of_a_life_are_read_from_prose_and_from_open_spans(write, text, expected):
    assert description(write, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The land went to a nephew of Otto Berger, who died in 1665.",
        "Otto Berger died before the peace was made in 1665.",
        "Otto Berger died in 1665. Otto Berger died in 1667.",
        "Otto Berger died in 1665. In 1690 Otto Berger sailed. In 1691 Otto Berger returned.",
    ],
)
def test_a_death_that_may_be_anothers_is_not_given(write, text):
    assert "died" not in description(write, text)


def test_years_are_those_of_their_deeds_and_not_of_a_passage_that_recalls_them(write):
    recalled = "In 1840 Karl Vogt read Otto Berger again. "
    assert description(write, recalled) == "mentioned with Karl Vogt"
    assert description(write, recalled + "In 1640 Otto Berger sailed.") == "mentioned with Karl Vogt around 1640"


def test_a_throne_is_held_until_death_unless_it_is_lost(write):
    text = "Otto Berger was installed as Lord Protector in 1653. {}Otto Berger died in 1658."
    assert description(write, text.format("")) == "Lord Protector, 1653–58"
    assert description(write, text.format("Otto Berger was deposed. ")) == "Lord Protector, 1653 (died 1658)"
    assert description(write, text.format("In 1655 Karl Vogt became Protector. ")) == "Lord Protector, 1653 (died 1658)"


def test_the_year_of_another_clause_does_not_date_an_office(write):
    text = "In 1652 a union was agreed, but it was still unsettled when Otto Berger became Protector."
    assert description(write, text) == "Protector"


def test_one_stray_title_does_not_describe_someone_who_is_often_named(write):
    text = "Otto Berger sailed. " + "Berger fought. " * 30 + "He dined with the poet Berger."
    assert "poet" not in description(write, text)


def test_a_numbered_ruler_is_what_the_sentences_about_him_say(write):
    assert description(write, "Olaf II sailed.", "Olaf II") == "ruler"
    assert description(write, "Olaf II sailed, and the king was glad. " * 3, "Olaf II") == "king"
    assert description(write, "Pius IX fled to Gaeta.", "Pius IX") == "pope"


def test_a_relative_is_called_by_the_word_of_the_text(write):
    text = "Otto Berger ruled. Otto Berger wrote to his sister Caroline. Caroline answered. Otto Berger died."
    assert description(write, text, "Caroline") == "sister of Otto Berger"
