import pytest

from notables import InputError
from notables.stream import Followed, read_entities


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return read_entities(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "\ufeff# Mine\r\nIda_Brandt_(pianist)\r\n\r\n Tom King, Jr. \r\nTom_King,_Jr.\r\n"),
        ("list", "- https://en.wikipedia.org/wiki/Ida_Brandt_%28pianist%29#Life\n- Tom King, Jr."),
        ("topics.json", '{"topic_names": ["Ida_Brandt_(pianist)", "Tom_King,_Jr."]}'),
        (
            "t.json",
            '{"targets": [{"target_id": "http://dbpedia.org/page/Ida_Brandt_(pianist)"},'
            ' {"target_id": "Tom_King,_Jr."}]}',
        ),
        ("table.csv", "My people\n\nName;Types\nIda Brandt (pianist);\nTom King, Jr.;\n"),
        ("table.txt", "id\tname\nIda Brandt (pianist)\tIda Brandt\nTom_King,_Jr.\tTom King, Jr.\n"),
    ],
)
def test_every_format_gives_the_same_entities(tmp_path, name, text):
    first, second = read(tmp_path, name, text)
    assert (first, first.qualifier) == (Followed("Ida_Brandt_(pianist)", ("Ida Brandt",)), "pianist")
    assert second == Followed("Tom_King,_Jr.", ("Tom King, Jr.",))


def test_a_table_may_list_words_and_repeat_an_id(tmp_path):
    text = "id,name,aliases,Must,Must not\nk,Kestrel,,ferry|Port Selwyn,nest\nb,Bill,,,\nk,MV Kestrel,,,falcon\n"
    kestrel, bill = read(tmp_path, "e.csv", text)
    assert kestrel == Followed(
        "k", ("Kestrel", "MV Kestrel"), must=("ferry", "Port Selwyn"), must_not=("nest", "falcon")
    )
    assert bill == Followed("b", ("Bill",))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("e.txt", "\n# nothing\n", "names no entity"),
        ("e.csv", "label,alias\nIda,Brandt\n", "no header row with the column name"),
        ("e.txt", "Ida\nTom\tKing\n", "e.txt:2: a list has one title a line"),
        ("e.json", '{"topic_names": [', "e.json:1: not JSON"),
        ("e.json", '{"topics": 3}', "not a KBA topics file"),
        ("e.txt", "x" * 400, "needs names of 1 to 300 characters"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)


def test_the_tracks_topics(data):
    entities = read_entities(data / "kba2012" / "topics.json")
    assert len(entities) == 29
    assert [entity.qualifier for entity in entities if entity.names == ("Basic Element",)] == ["company", "music group"]


def test_a_page_of_another_site_is_called_by_its_last_part():
    [entity] = read_entities(["https://example.org/people/Ida_Brandt"])
    assert (entity.id, entity.names) == ("https://example.org/people/Ida_Brandt", ("Ida Brandt",))


def test_a_title_typed_in_lower_case_also_has_its_capitals():
    assert [e.names for e in read_entities(["ida brandt", "Ida_von_Mark"])] == [
        ("ida brandt", "Ida Brandt"),
        ("Ida von Mark",),
    ]
