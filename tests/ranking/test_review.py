from dataclasses import replace

from support.rankings import ranking_of

from notables import Corrector, review
from notables.records import Choice


def doubting(ranking, **choices):
    """Give the mentions of each bare name a choice, and each sentence a paragraph of its own."""
    topic = ranking.topic
    sets = [replace(s, choices=tuple(choices.get(m.name, Choice("name")) for m in s.mentions)) for s in topic.name_sets]
    sentences = tuple(sentence._replace(paragraph=at) for at, sentence in enumerate(topic.sentences))
    return replace(ranking, topic=replace(topic, name_sets=tuple(sets), sentences=sentences))


def test_doubts_about_those_who_matter_come_first_and_a_paragraph_is_one_question():
    ranking = ranking_of(
        "{Ida Brandt} and {Max Brandt} ruled, and {Max Brandt} built.",
        "{Jo Holt} and {Tom Holt} farmed, as did {Eva Marsh} and {Rolf Marsh}.",
        "{Holt|Jo Holt} sowed.",
        "{Brandt|Ida Brandt} won, and {Brandt|Ida Brandt} was glad.",
        "{Marsh|Eva Marsh} reaped.",
    )
    choices = {
        "Holt": Choice("context", 0.6, "Tom Holt"),
        "Brandt": Choice("context", 0.6, "Max Brandt"),
        "Marsh": Choice("context", 0.97, "Rolf Marsh"),
    }
    questions = review(doubting(ranking, **choices))
    assert [(q.person.name, q.other.name, len(q.mentions), q.chance) for q in questions] == [
        ("Ida Brandt", "Max Brandt", 2, 0.4),
        ("Jo Holt", "Tom Holt", 1, 0.4),
    ]


def test_a_pair_that_was_kept_apart_is_not_asked_about_again():
    ranking = ranking_of("{Ida Maria Brandt} ruled.", "{Ida Brandt} won.", "{Ida Brandt} died.")
    [question] = review(ranking)
    assert (question.person.name, question.other.name, question.mentions) == ("Ida Brandt", "Ida Maria Brandt", ())
    [answer] = Corrector(ranking.topic).keep_apart(question.person, question.other)
    assert review(ranking, [answer]) == []
    assert review(ranking, [answer._replace(topic="Another work")]) == [question]
