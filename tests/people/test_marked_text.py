from dataclasses import replace

from support.rankings import ranking_of

from notables.people.marked_text import SENTENCES_IN_A_PART, MarkedText
from notables.records import PageStart


def with_sentences(topic, change):
    return MarkedText(replace(topic, sentences=tuple(change(*pair) for pair in enumerate(topic.sentences))))


def test_a_sentence_is_cut_at_its_names_and_where_a_page_turns():
    topic = ranking_of("{Oda} won the war.", "Then {Ida Brandt} made peace.").topic
    pages = [(PageStart(0, "xii"), PageStart(8, "1")), (PageStart(0, "1"), PageStart(9, "2"))]
    text = with_sentences(topic, lambda at, sentence: sentence._replace(pages=pages[at]))
    cut = [
        [(each.text, each.marked and each.marked.person.name, each.page) for each in text.stretches(at)]
        for at in (0, 1)
    ]
    assert cut == [
        [("Oda", "Oda", "xii"), (" won ", None, None), ("the war.", None, "1")],
        [("Then ", None, None), ("Ida Brandt", "Ida Brandt", None), (" made peace.", None, "2")],
    ]
    assert [text.first_on_page(label) for label in ("XII", "2", "3")] == [0, 1, None]


def test_parts_are_chapters_and_a_long_one_is_cut_between_paragraphs():
    long = ["It rained."] * (SENTENCES_IN_A_PART * 3 // 2)
    topic = ranking_of("# One", "It began.", "## Wars", "It went on.", "# Two", *long).topic
    text = with_sentences(topic, lambda at, sentence: sentence._replace(paragraph=at // 7))
    assert [(part.title, part.sentences.start) for part in text.parts] == [("One", 0), ("Two (1)", 2), ("Two (2)", 504)]
    assert [at for part in text.parts for at in part.sentences] == list(range(len(topic.sentences)))
    assert [text.part_of(at) for at in (-1, 1, 503, 504, 9999)] == [0, 0, 1, 2, 2]
    assert {at: heading.title for at, heading in text.headings(text.parts[0]).items()} == {1: "Wars"}


def test_who_else_it_could_be_are_namesakes_with_the_nearest_first():
    topic = ranking_of("{Ida Brandt} won.", "{Oda} lost.", "{Jo Brandt} ran.", "{Brandt|Max Brandt} hid.").topic
    text = MarkedText(topic)
    assert [person.name for person in text.could_mean(text.mention_at(3, 0).mention)] == ["Jo Brandt", "Ida Brandt"]
