import csv
import json
from html import escape

import pytest
from support.rankings import ranking_of

from notables import InputError, read_timeline
from notables.timeline import timeline_of, write_timeline

TIMELINE = timeline_of(
    ranking_of(
        "Around 500 BC the town was built.",
        "## =Wars",
        "=SUM(1) said {<b>Oda</b>} & {Jörg} on 7 May 973.",
        "{Jörg} fought from 3 May to 4 June 1040.",
    )
)


def test_json_lines(tmp_path):
    write_timeline(TIMELINE, tmp_path / "t.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text("utf-8").splitlines()]
    assert [(row["year"], row["date"], row["people"]) for row in rows] == [
        (-500, "c. 500 BC", []),
        (973, "7 May 973", ["<b>Oda</b>", "Jörg"]),
        (1040, "3 May – 4 June 1040", ["Jörg"]),
    ]
    assert all(0 < row["score"] < 1 for row in rows)


def test_csv_keeps_formulas_as_text_and_years_as_numbers(tmp_path):
    write_timeline(TIMELINE, tmp_path / "t.CSV")
    first, second, _ = csv.DictReader((tmp_path / "t.CSV").read_text("utf-8-sig").splitlines())
    assert first["year"] == "-500"
    assert (second["text"][:5], second["section"], second["people"]) == ("'=SUM", "'=Wars", "<b>Oda</b>|Jörg")


def test_timelinejs(tmp_path):
    write_timeline(TIMELINE, tmp_path / "t.json")
    document = json.loads((tmp_path / "t.json").read_text("utf-8"))
    assert (document["title"]["text"]["headline"], document["scale"]) == ("The March", "human")
    assert [(slide["start_date"], slide.get("end_date")) for slide in document["events"]] == [
        ({"year": -500}, None),
        ({"year": 973, "month": 5, "day": 7}, None),
        ({"year": 1040, "month": 5, "day": 3}, {"year": 1040, "month": 6, "day": 4}),
    ]
    assert document["events"][1]["text"] == {
        "headline": escape(TIMELINE.events[1].title, quote=False),
        "text": "=SUM(1) said &lt;b&gt;Oda&lt;/b&gt; &amp; Jörg on 7 May 973.",
    }


def test_timelinejs_changes_scale_for_deep_time(capsys):
    write_timeline(timeline_of(ranking_of("{Oda} dug up tools from 2 million years ago.")), format="timelinejs")
    assert json.loads(capsys.readouterr().out)["scale"] == "cosmological"


def test_a_timeline_that_was_read_can_be_written(tmp_path):
    (tmp_path / "read.csv").write_text(
        "date,event\n14 October 1066,William wins at Hastings.\n44 BC,Caesar is killed.\n"
    )
    timeline = read_timeline(tmp_path / "read.csv")
    write_timeline(timeline, tmp_path / "t.html")
    write_timeline(timeline, tmp_path / "t.json")
    slides = json.loads((tmp_path / "t.json").read_text("utf-8"))["events"]
    assert [(slide["start_date"], slide["text"]["headline"]) for slide in slides] == [
        ({"year": -44}, "Caesar is killed"),
        ({"year": 1066, "month": 10, "day": 14}, "William wins at Hastings"),
    ]
    assert "Caesar is killed." in (tmp_path / "t.html").read_text("utf-8")


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.html"):
        write_timeline(TIMELINE, tmp_path / "t.md")
    assert list(tmp_path.iterdir()) == []
