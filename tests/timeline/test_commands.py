import json
from pathlib import Path

import pytest

from notables import InputError
from notables.index import build_index
from notables.timeline import build_timeline

EXAMPLE = Path(__file__).parents[2] / "examples" / "tudor-england.md"
CHAPTERS = {
    "one.md": "# Rise\n\nIn 1515 Thomas Wolsey became Lord Chancellor. Wolsey was rich.",
    "two.md": "# Fall\n\n## Disgrace\n\nCardinal Wolsey died in November 1530.",
}


@pytest.fixture
def book(tmp_path):
    folder = tmp_path / "my bóok"
    folder.mkdir()
    for name, text in CHAPTERS.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def test_the_example(cli):
    rows = [json.loads(line) for line in cli("timeline", EXAMPLE, "-n", 20, "--format", "jsonl").stdout.splitlines()]
    years = [row["year"] for row in rows]
    assert len(rows) == 20 and years == sorted(years) and years[0] < 1490 and years[-1] > 1585
    assert all(row["text"] in EXAMPLE.read_text("utf-8") for row in rows)
    assert any(row["year"] == 1558 and "Elizabeth I" in row["people"] for row in rows)


def test_a_folder_is_one_work(book):
    timeline = build_timeline(book)
    assert timeline.ranking.topic.name == "my bóok"
    assert [(event.date, event.chapter, event.section, event.people) for event in timeline.events] == [
        ("1515", "Rise", "", ("Thomas Wolsey",)),
        ("November 1530", "Fall", "Disgrace", ("Thomas Wolsey",)),
    ]


def test_two_books_of_one_name_stay_apart_in_a_graph(graph, book, tmp_path):
    other = tmp_path / "shelf" / book.name
    other.mkdir(parents=True)
    (other / "a.txt").write_text("In 1588 Francis Drake sailed.")
    (other / "b.txt").write_text("In 1596 Francis Drake died.")
    build_index(book, graph=graph)
    assert [event.year for event in build_timeline(other, graph=graph).events] == [1588, 1596]


def test_a_file_of_many_articles_needs_a_topic(tmp_path):
    page = '<doc id="{0}" url="" title="Year {0}">\nYear {0}\n\nIn {0} King Henry VIII married.\n</doc>\n'
    (tmp_path / "wiki_00").write_text(page.format(1509) + page.format(1533))
    with pytest.raises(InputError, match="--topic"):
        build_timeline(tmp_path / "wiki_00")
    assert [event.year for event in build_timeline(tmp_path / "wiki_00", topic="Wives").events] == [1509, 1533]


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("timeline", "King Henry VIII led 1500 soldiers.", "No dates"),
        ("index", "It rained in 1540.", "No people"),
    ],
)
def test_an_empty_result_says_so(cli, command, text, message):
    result = cli(command, "-", "--format", "jsonl", stdin=text)
    assert result.stdout == "" and message in result.stderr


def test_an_input_is_never_overwritten(cli, book):
    assert "also an input" in cli("index", book, "--out", book / "one.md", ok=False).stderr
    assert (book / "one.md").read_text("utf-8") == CHAPTERS["one.md"]


def test_a_missing_file_leaves_the_older_output(cli, tmp_path):
    (tmp_path / "t.html").write_text("older")
    assert "absent.txt" in cli("timeline", tmp_path / "absent.txt", "--out", tmp_path / "t.html", ok=False).stderr
    assert (tmp_path / "t.html").read_text() == "older"
