"""What the shipped ranker makes of small texts, and the reasons that it gives."""

from dataclasses import replace

import numpy as np
from support.corpus import topic_of

import notables
from notables.features import Recipe, describe_topics
from notables.features.vectors import Vector, vectors
from notables.ranking import Ranker
from notables.ranking.methods import RankerKind
from notables.ranking.ranker import load_ranker
from notables.ranking.reasons import Involvement, reasons
from notables.records import Sentence, Tie


def ranked(tmp_path, text):
    (tmp_path / "a.md").write_text(text, "utf-8")
    return notables.rank(tmp_path / "a.md")


def test_a_ruler_is_above_a_scholar_named_as_often(tmp_path):
    ruler, scholar = ranked(
        tmp_path,
        'The historian Tom Lind argues that "trade was weak". Lind also notes some gaps in the sources.\n\n'
        "King Olaf Brandt was crowned on 4 May 930. Brandt founded the capital in 935.",
    )
    assert ruler.reasons[:2] == ("named twice", "figures in 2 events, 930–935")
    assert "cited as a scholar" in scholar.reasons
    assert 1 > ruler.score > scholar.score > 0


def test_the_subject_is_above_a_king_who_is_named_more(tmp_path):
    text = "Ada Lind (1801–1870) was a poet. " + "".join(f"King Olaf Brandt won a war in {y}. " for y in (1830, 1840))
    assert ranked(tmp_path, f"# The North\n\nIt was cold. {text}")[0].name == "Olaf Brandt"
    best = ranked(tmp_path, f"# Ada Lind\n\n{text}")[0]
    assert (best.name, best.reasons[1]) == ("Ada Lind", "the subject of the text")


def test_a_book_goes_by_how_much_of_it_names_the_person():
    def scores(length):
        sentences = [Sentence("Time passed in the usual way.", paragraph=number) for number in range(length)]
        for number in range(0, 800, 100):
            sentences[number] = Sentence("Oda wrote.", paragraph=number)
        sentences[1] = Sentence("King Olaf ruled.", paragraph=1)
        topic = topic_of(sentences, "Oda", "Olaf")
        ranker = Ranker(RankerKind.BLEND, Recipe(("spread", "cues")), {"cues.ruler": 2.0})
        found = vectors(topic, describe_topics(None, [topic], ranker.recipe)[0], *ranker.recipe[1:3])
        return replace(ranker, book_share=load_ranker(None).book_share).raw_scores(topic, found)

    assert (scores(1000).argmax(), scores(2500).argmax()) == (1, 0)


def test_knowledge_of_nobody_in_the_topic_changes_no_score():
    topic = topic_of(["Oda met Olaf."], "Oda", "Olaf")
    ranker = Ranker(RankerKind.BLEND, Recipe(()), {"cues.ruler": 1.0}, knowledge={"cues.ruler": -0.5})

    def scores(model, sitelinks):
        found = [Vector("", 0, "", {"knowledge.sitelinks": sitelinks}), Vector("", 1, "", {"cues.ruler": 1})]
        return model.raw_scores(topic, found)

    assert np.array_equal(scores(ranker, 0), scores(replace(ranker, knowledge={}), 0))
    assert scores(ranker, 9)[1] < scores(ranker, 0)[1]


def test_reasons_leave_out_a_polite_title_and_a_stray_year(tmp_path):
    [person] = ranked(tmp_path, "In 1862 Mr. Brandt ruled. In 1890 Brandt left. A 1981 book on Brandt sold well.")
    assert person.reasons[:2] == ("named 3 times", "figures in 2 events, 1862–1890")
    assert not any("mr" in reason for reason in person.reasons)


def test_a_reason_that_many_share_gives_way_to_what_sets_a_person_apart():
    names = ["Oda", "Olaf", "Ida", "Bruno", "Ada", "Tom"]
    topic = replace(topic_of([" ".join(names)], *names), ties=(Tie("Oda", "successor", "Olaf", 0),))
    values = [{"cues.ruling": 1, "ties.married": 0} for _ in names]
    values[2] = {"cues.dying": 1}
    events = {"Oda": [Involvement(2, 930, "Battle of Varn"), Involvement(1, 935, ""), Involvement(9, 1337, "Long War")]}
    assert reasons(topic, values, range(6), events)[:4] == [
        ("named once", "figures in the Battle of Varn (930) and one other event"),
        ("named once", "succeeded Oda"),
        ("named once", "near words of a death"),
        ("named once",),
    ]
