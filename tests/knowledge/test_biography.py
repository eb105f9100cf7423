import pytest

from notables.knowledge import page_facts
from notables.records import Page, Paragraph, Section


def said(text):
    page = Page("Oda", "oda.txt", (Section("", 1, (Paragraph(text),)),))
    return {fact.says.value: fact.value or fact.number for fact in page_facts(page)}


@pytest.mark.parametrize(
    ("dates", "born", "died"),
    [
        ("(3 May 912 – 7 June 973)", 912, 973),
        ('(Greek: "Ὄδα"; c. 100 – 44 BC)', -100, -44),
        ("(20 March 43 BC – AD 17)", -43, 17),
        ("(5 April 191215 November 1983)", 1912, 1983),
        ("(born 8 April 1938)", 1938, None),
        ("(died 655)", None, 655),
        ("(reigned 642–617 BC)", None, None),
    ],
)
def test_life_dates(dates, born, died):
    facts = said(f"Oda {dates} was a queen of Mark. She ruled with her son.")
    assert (facts["person"], facts.get("born"), facts.get("died")) == (1, born, died)


def test_the_full_name_and_what_she_was():
    facts = said('Oda Maria "Red" Brandt (1850–1910) was a Danish painter, who lived in Rome.')
    assert (facts["alias"], facts["description"]) == ("Oda Maria Brandt", "Danish painter")


@pytest.mark.parametrize(
    "text",
    [
        "Oda (1964–1991) was a British racehorse who won his first ten races.",
        "Oda was a destroyer built for the navy. She sank in 1916 with her crew, and her wreck was never found.",
        "Oda is a novel by Ida Brandt (1767–1849). She wrote it for her son.",
        "The Oda Wars (1618–1648) were fought in Mark.",
        "Oda may refer to: a queen, a town.",
    ],
)
def test_things_with_dates_or_pronouns_are_no_persons(text):
    assert said(text) == {"same": "Oda", "person": 0}
