import gzip
import json
import subprocess
import sys

import pytest
from support.cluster import dask_cluster
from support.streams import ENTITIES, NEWS, run_rows, write_stream

from notables import NotablesError, Report
from notables.stream import (
    Filter,
    Followed,
    Settings,
    alerts,
    filter_stream,
    journal,
    read_documents,
    sources,
    write_run,
)
from notables.stream.entities import LinkText

RUN = [sys.executable, "-m", "notables", "stream", "run"]


@pytest.fixture
def long_stream(tmp_path, monkeypatch):
    """Many batches, in two files, with a corrupt record near the start."""
    monkeypatch.setattr(sources, "BATCH_BYTES", 2000)
    monkeypatch.setattr(journal, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    (folder := tmp_path / "stream").mkdir()
    for name in "ab":
        lines = [
            line.replace('"id": "', f'"id": "{name}{n}-') for n in range(8) for line in NEWS.read_text().splitlines()
        ]
        (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(["{", *lines]).encode()))
    return folder


def test_a_run_file_has_the_tracks_header_and_every_pair(cli, tmp_path):
    result = cli("stream", "run", NEWS, "--entities", ENTITIES, "--method", "name", "--out", tmp_path / "run.gz")
    header, *rows = gzip.decompress((tmp_path / "run.gz").read_bytes()).decode().splitlines()
    assert {"task_id", "topic_set_id", "corpus_id", "team_id", "system_id", "run_type"} <= json.loads(header[1:]).keys()
    assert rows[0].split("\t") == ["notables", "name", "1709539200-dd633c87", "Harbour_Savings_Bank", "1000"]
    assert (len(rows), result.stdout, list(tmp_path.iterdir())) == (15, "", [tmp_path / "run.gz"])


def test_words_that_must_and_must_not_occur(tmp_path):
    texts = [
        "Kestrel FERRY, Port-Selwyn",
        "Kestrel ferry",
        "Kestrel ferry nest at Port Selwyn",
        "Kestrel ferry nests, Port Selwyn",
    ]
    kestrel = Followed("k", ("Kestrel",), must=("ferry", "Port Selwyn"), must_not=("nest",))
    assert [alert.id for alert in filter_stream(write_stream(tmp_path / "s", texts), [kestrel], method="name")] == [
        "d0",
        "d3",
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"method": "google_dic_3"}, [250, 1000]),
        ({"method": "google-dic-1"}, [100, 400]),
        ({"method": "google-strip-2"}, [250, 1000, 1000]),
        ({"method": "google-strip-1"}, [100, 400, 400]),
        ({"method": "dictionary", "settings": Settings(scaling="none")}, [10, 40]),
    ],
)
def test_scaling_by_a_highest_score_that_comes_later(tmp_path, options, expected):
    ida = Followed(
        "ida", ("Ida",), anchors=(LinkText("Ida", 0.1, 0.1), LinkText("Brandt", 0.2, 0.2), LinkText("I. B.", 1, 0.7))
    )
    write_run(write_stream(tmp_path / "s", ["Ida", "Brandt", "BRANDT"]), [ida], tmp_path / "run", **options)
    assert [score for _, _, score in run_rows(tmp_path / "run")] == expected


def test_an_alert_has_the_name_and_a_snippet_and_marks_a_copy():
    first, copy = filter_stream(NEWS, read := [Followed("k", ("Kestrel",), must=("ferry",))], method="name")
    assert (first.name, first.copy_of, copy.copy_of) == ("Kestrel", None, first.id)
    assert first.snippet.startswith("Kestrel ferry back in service after repairs | The ferry")
    assert list(filter_stream(NEWS, read, method="name", threshold=1000)) == []


def test_documents_from_a_program_give_the_alerts_of_a_file():
    own = Filter(ENTITIES)
    alerts = [alert for document in read_documents(NEWS) for alert in own.alerts(document)]
    assert alerts == list(filter_stream(NEWS, ENTITIES))
    assert any(alert.copy_of for alert in alerts)


def test_a_stream_with_no_readable_document_fails(cli, tmp_path):
    (tmp_path / "news.csv").write_text("id,text\n1,Ida Brandt\n")
    done = cli("stream", "run", tmp_path / "news.csv", "--entities", ENTITIES, ok=False)
    assert (done.returncode, "no document could be read" in done.stderr) == (1, True)


def test_old_stories_are_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(alerts, "STORIES_REMEMBERED", 2)
    path = write_stream(tmp_path / "s", ["Ida won", "Ida lost", "Ida won", "Ida left", "Ida won"])
    assert [alert.copy_of for alert in filter_stream(path, ["Ida"], method="name")] == [None, None, "d0", None, None]


def test_an_alert_comes_while_standard_input_is_still_open():
    with subprocess.Popen(
        [*RUN, "-", "--entities", ENTITIES], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for line, entity in zip(NEWS.read_bytes().splitlines(True)[4::4], [None, "Tomas_Okonedo"], strict=True):
            process.stdin.write(line)
            process.stdin.flush()
            assert entity is None or json.loads(process.stdout.readline())["entity"] == entity


@pytest.mark.parametrize(("out", "method"), [("run", "default"), ("run", "dictionary"), ("alerts.jsonl", "name")])
def test_a_stopped_run_goes_on_without_losing_or_repeating_a_row(long_stream, tmp_path, out, method):
    def stop_at(count):
        def on_progress(report):
            if report.counts["documents read"] > count:
                raise KeyboardInterrupt

        return Report(on_progress=on_progress)

    whole, out, options = tmp_path / f"whole.{out}", tmp_path / out, {"method": method, "workers": 1}
    write_run(long_stream, ENTITIES, whole, report=(undisturbed := Report()), **options)
    for count in (30, 100):
        with pytest.raises(KeyboardInterrupt):
            write_run(long_stream, ENTITIES, out, report=stop_at(count), **options)
        assert not out.exists()
        with (journal.folder_for(out) / "rows").open("ab") as rows:
            rows.write(b"half a row")
    write_run(long_stream, ENTITIES, out, report=(report := Report()), **options)
    assert out.read_bytes() == whole.read_bytes()
    assert report.counts["documents from the stopped run"] > 72
    assert list(map(str, report.skipped)) == list(map(str, undisturbed.skipped)) != []
    assert not journal.folder_for(out).exists()


KILLED_MIDWAY = """
import os, signal, sys
from notables import Report
from notables.stream import write_run
stop = lambda report: report.counts["documents read"] > 500 and os.kill(os.getpid(), signal.SIGKILL)
write_run(*sys.argv[1:], workers=1, report=Report(on_progress=stop))
"""


@pytest.mark.parametrize("changed", [[], ["--method", "name"]])
def test_a_killed_run_goes_on_only_if_nothing_has_changed(cli, tmp_path, changed):
    stream = write_stream(tmp_path / "s.jsonl", [f"Tomas Okonedo spoke. {'onandonandonandon ' * 120}"] * 700)
    out = tmp_path / "run"
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, stream, ENTITIES, out]).returncode < 0
    done = cli("stream", "run", stream, "--entities", ENTITIES, "--out", out, "--workers", "1", *changed)
    assert ("from the stopped run" in done.stderr) == (not changed)
    assert [id for id, _, _ in run_rows(out)] == [f"d{number}" for number in range(700)]


def test_two_runs_cannot_write_one_output(cli, tmp_path):
    with journal.open_journal(journal.folder_for(tmp_path / "run"), "other"):
        result = cli("stream", "run", NEWS, "--entities", ENTITIES, "--out", tmp_path / "run", ok=False)
    assert "another run is writing" in result.stderr


def test_processes_and_a_cluster_that_loses_a_worker_write_what_one_process_does(long_stream, tmp_path):
    write_run(long_stream, ENTITIES, tmp_path / "one", workers=1, report=Report())
    write_run(long_stream, ENTITIES, tmp_path / "two", workers=2, report=Report())
    with dask_cluster(tmp_path) as (address, workers):
        report = Report(on_progress=lambda report: report.counts["documents read"] > 30 and workers[0].kill())
        write_run(long_stream, ENTITIES, tmp_path / "cluster", scheduler=address, report=report)
        assert [worker.poll() is None for worker in workers] == [False, True]
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes() == (tmp_path / "cluster").read_bytes()
    assert len(run_rows(tmp_path / "one")) == 16 * 15


def test_a_cut_off_file_fails_the_command_and_marks_the_run(cli, tmp_path):
    (tmp_path / "cut.jsonl").write_bytes(NEWS.read_bytes()[:-30])
    result = cli("stream", "run", tmp_path / "cut.jsonl", "--entities", ENTITIES, "--out", tmp_path / "run", ok=False)
    assert "cut.jsonl:9: the file is cut off" in result.stderr
    assert "cut.jsonl:9" in json.loads((tmp_path / "run").read_text().splitlines()[0][1:])["incomplete"][0]
    scored = cli("stream", "score", tmp_path / "run", "--judgments", NEWS.with_name("judgments.txt"), ok=False)
    assert "may lack rows" in scored.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "s.jsonl"}, "is also an input"),
        ({"out": "nowhere/run"}, "its folder does not exist"),
        ({"documents": "missing.jsonl"}, "no such file"),
        ({"documents": "junk.jsonl", "report": Report()}, "no document could be read"),
        ({"method": "magic"}, "must be one of default, name"),
        ({"method": "trigram"}, "run `stream train`"),
        ({"model": "s.jsonl"}, "not a notables model"),
        ({"settings": Settings(strip=True)}, "--strip is an option of the method dictionary"),
        ({"threshold": 500}, "--threshold is for alerts"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    write_stream(tmp_path / "s.jsonl", ["Ida"])
    (tmp_path / "junk.jsonl").write_text("junk\n")
    with pytest.raises(NotablesError, match=message):
        write_run(**{"documents": "s.jsonl", "entities": ["Ida"], "out": "run"} | options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["junk.jsonl", "s.jsonl"]
