import pytest
from hypothesis import given
from hypothesis import strategies as st

from notables.pages import sentence_spans, sentences
from notables.records import Link, Page, Paragraph, Section


def split(text, *links):
    return sentences(Page("", "", (Section("", 1, (Paragraph(text, links),)),)))


@pytest.mark.parametrize(
    "marked",
    [
        "Mr. Pitt met J. R. Oppenheimer c. 912 in St. Louis.|Lt.-Gen. Brandt left.",
        "It passed to Charles V.|Spain grew.",
        "It passed to Charles V.|He ruled.",
        "They chose Ariobarzanes I.|Mithridates then fled to Mithridates IV of Pontus.",
        "Francisco I. Madero met V. I. Lenin and John F. Kennedy.",
        "Olaf II died.|So did Olaf V.|Norway mourned.",
        "The U.S. Army left the U.S.|It never returned.",
        "Tom King Jr. Day came.|It honours Tom King Jr.|He died in 44 B.C.|The end came.",
        "Oda died in 44 B.C.|Olaf won, and in 31 B.C. Ida fled.|When she died in 30 B.C. Tom ruled.",
        'She said "Go."|Ida went.|Why?|Nobody knows... or cares.',
        "It ended in 1810.|1811 was calm.|See No. 4 and pp. 3–5.",
        "Ida left .|Émile stayed, e.g. Émile Roux.",
    ],
)
def test_where_sentences_end(marked):
    assert [sentence.text for sentence in split(marked.replace("|", " "))] == marked.split("|")


def test_a_stop_without_its_space():
    assert [s.text for s in split("It fell in 1810.The war ended at Mark.Com now.")] == [
        "It fell in 1810.",
        "The war ended at Mark.Com now.",
    ]


def test_a_link_is_never_cut_and_moves_with_its_sentence():
    first, second = split("Oda won. She read Stop. Go daily.", Link(0, 3, "Oda"), Link(18, 26, "Book"))
    assert (first.links, second.links, second.offset) == ((Link(0, 3, "Oda"),), (Link(9, 17, "Book"),), 9)


@given(st.lists(st.sampled_from(["Oda", "V.", "won.", "Mr.", "The", "?", '."', "c.", "9", ".", "(", "so"]), min_size=1))
def test_nothing_is_lost(words):
    text = " ".join(words)
    parts = split(text)
    assert " ".join(part.text for part in parts) == text
    assert all(text.startswith(part.text, part.offset) for part in parts)


def test_the_sentences_of_a_plain_text():
    text = "Cn. Pompeius met Leo III. (717-741) there. He left\nMr. Pitt came."
    found = [text[start:end] for start, end in sentence_spans(text)]
    assert found == ["Cn. Pompeius met Leo III. (717-741) there.", "He left", "Mr. Pitt came."]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("12. Fall of Marn, May 3, 1731.--The walls were weak. Oda knew it.", "12. Fall of Marn, May 3, 1731.--"),
        ("Oda II. and Her Sons.— Few queens have been less happy.", "Oda II. and Her Sons.—"),
        (
            "3rd May, 1731.--Rode to Marn and saw the queen. She was well.",
            "3rd May, 1731.--Rode to Marn and saw the queen.",
        ),
        ("The Siege.--Flight of the Queen.--The Peace of Marn", "The Siege.--Flight of the Queen.--The Peace of Marn"),
    ],
)
def test_a_run_in_heading_is_a_sentence_of_its_own_unlike_a_diarys_date_or_a_list_of_contents(text, first):
    assert text[slice(*sentence_spans(text)[0])] == first
