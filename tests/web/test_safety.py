"""Who is let in, what is read from the disk, and dropped files. Every request goes to the test's own server."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.workbench import TEXT, WORK, Client

import notables
from notables.web import Workbench
from notables.web.uploads import MAX_UPLOAD_BYTES, safe_name
from notables.web.views import library


@pytest.mark.parametrize("path", ["/", "/text", "/assets/workbench.js", "/export/people.csv", "/progress", "/nowhere"])
def test_nothing_is_served_without_the_token(client, path):
    for cookie in (None, f"notables-{client.port}=wrong", f"notables-{client.port}=\u00e9"):
        answer = client.get(path, {"Cookie": cookie}, token="wröng")
        assert answer.status == 403 and "Brandt" not in answer.text and client.token not in answer.text


def test_the_token_moves_from_the_address_to_a_cookie(client):
    answer = client.get("/text", {"Cookie": None}, token=client.token)
    assert (answer.status, answer.headers["Location"]) == (303, "/text?work=The+March")
    assert client.token in answer.headers["Set-Cookie"] and "HttpOnly" in answer.headers["Set-Cookie"]


def test_another_host_or_origin_is_refused(client):
    assert client.get("/", {"Host": f"localhost:{client.port}"}).status == 200
    for host in (f"elsewhere.invalid:{client.port}", "127.0.0.1:1", "127.0.0.1"):
        assert client.get("/", {"Host": host}).status == 403
    assert client.get("/", {"Origin": "http://elsewhere.invalid"}).status == 403
    for origin in (None, "null", "http://elsewhere.invalid", "http://127.0.0.1:1"):
        assert client.post("/timeline/add", {"Origin": origin}, title="A lie", date="1500").status == 403
    assert client.kinds() == []


def test_a_request_names_no_path(client):
    source = str(Path(client.graph).with_name("march.md"))
    assert "has no topic" in client.get("/text", work=source).text
    assert client.post("/remove", work=source).status == 409
    assert client.post("/add", files=source).status == 400
    for path in ("/assets/..%2fapp.py", "/assets/keys.js", "/export/..%2f..%2fmarch.md", "/export/people.py"):
        assert client.get(path).status == 404
    assert client.works() == {WORK, "The Abbeys"}


def test_a_bug_gives_a_plain_message(client, monkeypatch):
    monkeypatch.setattr(library, "slice_of", None)
    answer = client.get("/")
    assert answer.status == 500 and "Your work is kept" in answer.text and "NoneType" not in answer.text


@pytest.mark.parametrize("fields", [{"at": -5}, {"at": 10**30}, {"start": -1}, {"start": "x"}, {"length": "x"}])
def test_an_odd_address_shows_the_nearest_thing(client, fields):
    assert {client.get(path, **fields).status for path in ("/text", "/people", "/review", "/timeline")} == {200}


def test_too_large_a_drop_is_refused_before_it_is_read(client):
    assert client.send("POST", "/add", b"", {"Content-Length": str(2 * MAX_UPLOAD_BYTES)}).status == 413


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("../../etc/x.txt", "x.txt"),
        ("C:\\books\\Łódź, 1905.htm", "Łódź, 1905.htm"),
        ("..", "untitled.txt"),
        (".hidden.md", "hidden.md"),
        ("NUL.txt", "_NUL.txt"),
        ("a\0<b>.txt", "a__b_.txt"),
        ("é" * 300 + ".txt", "é" * 73 + ".txt"),
    ],
)
def test_safe_names(given, kept):
    assert safe_name(given) == kept


def loaded(client, *files, **options):
    assert client.upload(*files, **options).status == 200
    while not (progress := client.get("/progress").json)["done"]:
        time.sleep(0.05)
    return progress


def copies(client):
    return sorted(path.name for path in Path(client.graph, "uploads").rglob("*") if path.is_file())


def test_a_bad_file_is_named_and_the_others_are_kept_until_their_work_is_removed(client):
    progress = loaded(client, ("../Mills.txt", b"John Carver built a mill in 1610."), ("empty.txt", b""))
    assert progress["works"] == 1 and progress["problems"][0].startswith("empty.txt: ")
    assert copies(client) == ["Mills.txt"]
    client.change("/remove", work="Mills")
    assert copies(client) == [] and "Mills" not in client.works()
    assert Path(client.graph).with_name("march.md").exists()


def test_chapters_of_two_books_with_the_same_file_names_stay_apart(client):
    loaded(client, ("10.txt", b"Mary Holt died in 1660."), ("2.txt", b"John Carver won in 1610."), topic="First")
    loaded(client, ("2.txt", b"Simon Blake sailed in 1710."), topic="Second")
    assert list(client.people("First")) == ["John Carver", "Mary Holt"]
    assert list(client.people("Second")) == ["Simon Blake"]


def test_a_port_in_use(client):
    with pytest.raises(notables.NotablesError, match=f"cannot listen on port {client.port}"):
        Workbench(client.graph, port=client.port)


def test_the_command_keeps_its_work_across_a_restart_and_listens_on_loopback_only(tmp_path):
    import psutil

    (tmp_path / "march.md").write_text(TEXT, encoding="utf-8")
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "data")}
    command = [sys.executable, "-m", "notables", "serve", "--port", "0", "--no-browser"]
    # A test run in the background ignores Ctrl-C, and its children would too.
    options = {"text": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    tokens = set()
    for sources in ([tmp_path / "march.md"], []):
        with subprocess.Popen([*command, *sources], env=environment, stdout=subprocess.PIPE, **options) as server:
            try:
                client = Client(server.stdout.readline().strip(), tmp_path / "data/notables/workbench")
                tokens.add(client.token)
                listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
                assert [(c.family, c.laddr.ip) for c in listening] == [(socket.AF_INET, "127.0.0.1")]
                if sources:
                    client.change("/person/rename", person=client.people()["Anna Möller"].id, name="Dame Anna")
                assert "Dame Anna" in client.get("/people").texts(".who")
            finally:
                server.send_signal(signal.SIGINT)
        assert server.returncode == 0
    assert len(tokens) == 2
