"""Whom a story means, as someone who follows people would judge it."""

import pytest
from support.streams import document

from notables.stream import Filter, Followed


def person(name, description="", *aliases):
    return Followed(name, (name, *aliases), ("human",), description)


def alerted(entities, title, text):
    return {alert.entity for alert in Filter(entities).alerts(document(text, title))}


FAMILY = ["Barack_Obama", "Michelle_Obama"]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Obama signs the law", "Obama signed the law on Monday. Obama said that it was overdue.", FAMILY[:1]),
        (
            "Obama signs the law",
            "President Obama signed the law. Obama called it overdue. Obama then left. Michelle Obama came too.",
            FAMILY[:1],
        ),
        ("Obama opens a garden", "Michelle Obama opened a garden on Monday. Obama said that she loves it.", FAMILY[1:]),
        ("Obama opens a garden", "Peter Obama opened a garden on Monday. Obama said that he loves it.", []),
        ("Obama returns", "Barack H. Obama returned on Monday. Obama said that he had missed the town.", FAMILY[:1]),
    ],
)
def test_a_shared_surname_goes_to_the_one_who_is_meant(title, text, expected):
    assert alerted(FAMILY, title, text) == set(expected)


@pytest.mark.parametrize(("later", "found"), [("Ida Varnhagen", False), ("President Ida Varnhagen", True)])
def test_someone_who_is_brought_in_by_an_office_is_not_a_later_bearer_without_it(later, found):
    text = f"President Varnhagen vetoed the bill. Varnhagen said that it cost too much. Varnhagen left. {later} smiled."
    assert bool(alerted(["Ida_Varnhagen"], "Varnhagen vetoes bill", text)) == found


def test_a_title_tells_the_sex():
    text = "Mrs Clinton spoke in Leeds on Monday. Mrs Clinton said that she would not run. Mrs Clinton left at noon."
    assert alerted(["Bill_Clinton"], "Mrs Clinton will not run", text) == set()


def test_an_office_tells_which_bearer_of_a_common_surname_is_meant():
    senator, wife = person("Ida Smith", "senator for Ohio"), person("Rita Smith", "wife of a senator")
    text = "Senator Smith resigned on Monday. Smith said that the election had been lost. Voters will choose in May."
    assert alerted([senator, wife], "Smith resigns", text) == {"Ida Smith"}


@pytest.mark.parametrize(
    ("entity", "title", "text"),
    [
        ("Michael_Jordan", "Jordan closes its border", "Jordan closed its border on Monday. Jordan fears more raids."),
        ("Whitney_Houston", "Houston is flooded", "Rain flooded Houston on Monday. Schools in Houston are shut."),
        ("Theresa_May", "May was wet", "It rained all through May. Farmers say that May was the wettest month."),
        ("Taylor_Swift", "Swift action saves a ship", "Swift action saved a ship on Monday. The crew is well."),
        ("John_Smith", "Smith resigns", "Smith resigned on Monday. Smith gave no reason."),
    ],
)
def test_a_surname_alone_is_not_enough_for_everyone(entity, title, text):
    assert alerted([entity], title, text) == set()


@pytest.mark.parametrize("followed", [person("Michael Jordan", "American basketball player"), "Michael_Jordan"])
def test_a_namesake_of_another_calling_raises_no_alert(followed):
    wrong = (
        "Michael Jordan, a professor of chemistry, won the prize for his research on proteins. Jordan teaches in Ohio."
    )
    right = "Michael Jordan scored 45 points as his team won the final game of the season. Jordan thanked the coach."
    assert [len(alerted([followed], "Jordan wins", text)) for text in (wrong, right)] == [0, 1]


def test_a_rare_name_alerts_whatever_the_subject():
    text = "Ilse Varnhagen was fined on Monday for parking her car on a bridge. Varnhagen will appeal to the court."
    assert alerted([person("Ilse Varnhagen", "pianist")], "Varnhagen fined", text) == {"Ilse Varnhagen"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John Smith led the party in parliament until the election. Smith opposed the new tax.", "politician"),
        ("John Smith released an album of songs, and plans a concert tour. Smith plays the piano.", "singer"),
        ("John Smith scored twice as his club won the league match. Smith joined the team in May.", "footballer"),
    ],
)
def test_the_storys_words_choose_among_namesakes(text, expected):
    smiths = [person("John Smith", id)._replace(id=id) for id in ("politician", "singer", "footballer", "explorer")]
    assert alerted(smiths, "John Smith in the news", text) == {expected}


@pytest.mark.parametrize(
    ("followed", "written", "found"),
    [
        ("Hillary_Rodham_Clinton", "Secretary of State Hillary Clinton", True),
        ("Ida_Varnhagen", "Ida M. Varnhagen", True),
        ("Theodore_Roosevelt", "Theodore Roosevelt IV", False),
        ("George_H._W._Bush", "George W. Bush", False),
        (person("Ida Varnhagen", "", "Ida Marie Varnhagen"), "Ida B. Varnhagen", False),
    ],
)
def test_other_spellings_of_a_name(followed, written, found):
    assert bool(alerted([followed], "", f"{written} resigned today, and gave no reason for it.")) == found


def test_a_name_on_every_line_of_a_long_document_fits_in_memory():
    assert alerted(FAMILY, "Obama speaks", "Barack Obama spoke. Obama left. " * 30_000) == {"Barack_Obama"}


def test_a_document_scores_the_same_in_any_batch():
    texts = ["Obama spoke. Michelle Obama", "", "Obama, a", "Jordan", "Michael", "President Obama said no.", "Mr."]
    method = Filter([*FAMILY, "Michael_Jordan", "Canada"]).job.method
    documents = [document(text, title) for text in texts for title in ("", "Canadians hear Barack Obama")]
    together = [hit for hits in method.score(documents) for hit in hits]
    assert together == [pytest.approx(hit) for one in documents for hit in method.score([one])[0]]
    assert len(together) > len(texts)
