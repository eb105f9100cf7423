import csv
import json

import pytest
from support.rankings import ranking_of

import notables
from notables import InputError, NotablesError, make_correction, read_timeline_edits, timeline_of, write_timeline

LINES = (
    "In 936 {Oda} was crowned at Aachen.",
    "{Oda} defeated the raiders on 10 August 955.",
    "The harvest failed in 960.",
    "Soon afterwards {Bruno} founded the abbey of Mark.",
    "{Bruno} died in 965, and {Oda} died in 973.",
    "The abbey burnt down on 22 August 1905.",
)
RANKING = ranking_of(*LINES)
IDS = {event.year: event.id for event in timeline_of(RANKING).events}


def edited(*corrections, length=40, **options):
    return timeline_of(RANKING, length, corrections=[make_correction(*words) for words in corrections], **options)


def years(timeline):
    return [event.year for event in timeline.events]


def test_a_dropped_event_gives_way_to_the_first_runner_up():
    plain = edited(length=2)
    timeline = edited(("drop-event", [plain.events[0].id]), length=2)
    assert set(years(timeline)) == {plain.events[1].year, plain.runners_up[0].year}
    assert timeline.dropped == plain.events[:1]


def test_pinned_events_are_kept_even_beyond_the_length():
    assert years(edited(("pin-event", [IDS[960]]), length=1)) == [960]
    timeline = edited(("pin-event", [IDS[960], IDS[1905]]), length=1)
    assert [(event.year, event.edits) for event in timeline.events] == [(960, ("pinned",)), (1905, ("pinned",))]


def test_a_new_title_and_date_move_the_event_and_keep_its_id():
    changes = ("retitle-event", [IDS[960], "Famine"]), ("redate-event", [IDS[960], "3 May 44 BC"])
    first = edited(*changes).events[0]
    assert (first.id, first.title, first.year, first.month, first.text) == (IDS[960], "Famine", -44, 5, LINES[2])
    assert years(edited(*changes, last_year="1 BC")) == [-44]


def test_an_added_event_is_traced_if_it_quotes_the_work():
    added = ("add-event", ["Bruno founded the abbey", "961"]), ("add-event", ["A comet is seen", "962"])
    quoted, own = edited(*added, length=2).events
    assert (quoted.text, quoted.sentence, quoted.people, quoted.edits) == (
        RANKING.topic.sentences[3].text,
        3,
        ("Bruno",),
        ("added",),
    )
    assert (own.title, own.year, own.sentence) == ("A comet is seen", 962, None)
    assert 962 not in years(edited(*added, ("drop-event", [own.id])))


def test_adding_what_the_work_already_dates_does_not_double_it():
    assert years(edited(("add-event", ["harvest failed in 960", "960"]))).count(960) == 1


def test_a_span_of_years_and_one_person():
    assert years(edited(first_year=955, last_year="960s")) == [955, 960, 965]
    assert years(edited(person="oda")) == [936, 955, 973]
    assert "those years" in edited(first_year=2000).why_empty
    with pytest.raises(NotablesError, match="did you mean 'Bruno'"):
        edited(person="Brunno")
    with pytest.raises(NotablesError, match="before it starts"):
        edited(first_year=973, last_year=936)


@pytest.fixture
def work(tmp_path):
    path = tmp_path / "March.txt"
    path.write_text(" ".join(LINES).replace("{", "King ").replace("}", ""))
    return path


def test_an_event_that_exists_only_under_an_era_can_be_corrected(graph, tmp_path):
    (work := tmp_path / "ali.txt").write_text("Ali won in 1258 AD. Mark fell (657). Ali died in 1261 AD.")
    with notables.open_store(graph, write=True) as store:
        inferred = {event.id for event in notables.build_timeline(work, graph=store).events}
        [id] = {event.id for event in notables.build_timeline(work, graph=store, era="AH").events} - inferred
        notables.correct([make_correction("retitle-event", [id, "The fall"])], graph=store)
        assert "The fall" in [event.title for event in notables.build_timeline(work, graph=store, era="AH").events]


def test_corrections_survive_edits_to_the_text(graph, work):
    with notables.open_store(graph, write=True) as store:
        ids = {event.year: event.id for event in notables.build_timeline(work, graph=store).events}
        words = ("drop-event", [ids[955]]), ("retitle-event", [ids[973], "The end"]), ("drop-event", [ids[960]])
        notables.correct([make_correction(*each) for each in words], graph=store)
        text = work.read_text().replace("the raiders", "the wild raiders").replace("failed in 960", "was good in 961")
        work.write_text(f"The town was built in 900. {text}")
        timeline = notables.build_timeline(work, graph=store)
        assert years(timeline) == [900, 936, 961, 965, 973, 1905]
        assert (timeline.events[4].id, timeline.events[4].title) == (ids[973], "The end")
        assert [correction.names for correction in timeline.unapplied] == [(ids[960],)]
        assert notables.stored_timeline(graph=store).events == timeline.events

        notables.correct([make_correction("drop-event", [timeline.dropped[0].id])], graph=store, undo=True)
        assert 955 in years(notables.stored_timeline("March", graph=store))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("drop-event", ["e123"]), "no event with the id"),
        (("add-event", ["A comet", "soon"]), "is no date"),
        (("add-event", ["A comet", "962"], "", "Marsh"), "did you mean 'March'"),
    ],
)
def test_a_mistaken_correction_is_refused(work, words, message):
    with notables.open_store(None, write=True) as store:
        notables.load(work, graph=store)
        with pytest.raises(NotablesError, match=message):
            notables.correct([make_correction(*words)], graph=store)
        assert notables.corrections(graph=store) == []


def export(path, change, timeline=None, **dialect):
    """Write the timeline as CSV, and save it again with its rows changed. They are keyed by year."""
    if timeline:
        write_timeline(timeline, path)
    reader = csv.DictReader(path.read_text("utf-8").splitlines())
    rows = {int(row["year"]): row for row in reader}
    change(rows)
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, reader.fieldnames, **dialect)
        writer.writeheader()
        writer.writerows(rows.values())
    return path


def test_an_edited_export_is_read_back_once(tmp_path):
    def change(rows):
        del rows[936]
        rows[955]["title"], rows[960]["date"], rows[965]["year"], rows[973]["pin"] = "Victory", "May 961", "966", "x"
        rows[0] = {"date": "962", "title": "Comet", "text": "A comet is seen."}

    path = export(tmp_path / "t.csv", change, edited(), delimiter=";")
    timeline = timeline_of(RANKING, corrections=read_timeline_edits(path, edited()))
    assert [(event.date, event.edits) for event in timeline.events] == [
        ("10 August 955", ("retitled",)),
        ("May 961", ("redated",)),
        ("962", ("added", "retitled")),
        ("966", ("redated",)),
        ("973", ("pinned",)),
        ("22 August 1905", ()),
    ]
    assert read_timeline_edits(path, timeline) == []


def test_events_that_a_short_export_never_had_are_not_dropped(tmp_path):
    assert read_timeline_edits(export(tmp_path / "t.csv", len, edited(length=2)), edited()) == []


@pytest.mark.parametrize("saved", ["22-Aug-05", "8/22/1905", "1905-08-22", "22.08.1905", "August 22, 1905"])
def test_a_date_that_a_spreadsheet_respelt_is_no_edit(tmp_path, saved):
    path = export(tmp_path / "t.csv", lambda rows: rows[1905].update(date=saved), edited())
    assert read_timeline_edits(path, edited()) == []


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"date": "soon"}, "no date"),
        ({"id": "e1"}, "no event"),
        ({"id": IDS[936]}, "twice"),
        ({"month": "13"}, "no date"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, cells, message):
    with pytest.raises(InputError, match=message) as raised:
        read_timeline_edits(export(tmp_path / "t.csv", lambda rows: rows[955].update(cells), edited()), edited())
    assert raised.value.line == 3


def test_the_command_keeps_the_edits_of_an_export(cli, work, tmp_path):
    graph = "--graph", tmp_path / "graph"
    cli("timeline", work, *graph, "--out", tmp_path / "t.csv")
    cli("timeline", *graph, "--edits", export(tmp_path / "t.csv", lambda rows: rows.pop(955)))
    shown = cli("timeline", *graph, "--from", 950, "--to", 965, "--format", "jsonl").stdout
    assert [json.loads(line)["year"] for line in shown.splitlines()] == [960, 965]
