import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.streams import thrift_item, write_stream

from notables import InputError, Report
from notables.stream import Document, read_documents, sources


def read(*paths):
    report = Report()
    return list(read_documents(paths, report)), [str(p) for p in report.skipped], [str(p) for p in report.failed]


@pytest.fixture(params=[200, sources.BATCH_BYTES])
def any_batch_size(request, monkeypatch):
    monkeypatch.setattr(sources, "BATCH_BYTES", request.param)


def test_records_as_people_write_them(tmp_path):
    path = tmp_path / "s.jsonl"
    lines = [
        '{"ID": 7, "Headline": "T", "Body": "Jo\\u0308rg", "date": 1.3e9}',
        "",
        '{"id": "a b", "text": null}',
        '{"text": "x"}',
    ]
    path.write_text("\ufeff" + "\r\n".join(lines), "utf-8")
    expected = [
        Document("7", 1.3e9, "T", "Jörg"),
        Document("a%20b", None, "", ""),
        Document(f"{path}:4", None, "", "x"),
    ]
    assert read(path) == (expected, [], [])


@pytest.mark.parametrize("content", [[{"id": "a", "text": "x"}], {"id": "a", "text": "x"}])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_file_of_one_value(tmp_path, content, indent):
    (tmp_path / "s.json").write_text(json.dumps(content, indent=indent))
    assert read(tmp_path / "s.json") == ([Document("a", None, "", "x")], [], [])


@pytest.mark.usefixtures("any_batch_size")
def test_a_corrupt_record_is_located_and_the_rest_is_read(tmp_path):
    path = write_stream(tmp_path / "s.jsonl", ["text"] * 40)
    lines = path.read_bytes().splitlines()
    lines[3], lines[17], lines[30], lines[31] = b'{"id": "x", "te', b'{"text": "\xe9"}', b'{"id": "y"}', b"[" * 5000
    path.write_bytes(b"\n".join(lines))
    documents, skipped, failed = read(path)
    assert (len(documents), failed) == (36, [])
    assert [problem.split(":")[1] for problem in skipped] == ["4", "18", "31", "32"]
    with pytest.raises(InputError, match=r"s\.jsonl:4: not a JSON record"):
        list(read_documents(path))


@pytest.mark.usefixtures("any_batch_size")
@pytest.mark.parametrize(
    ("ending", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)]
)
def test_a_cut_off_file_fails_and_the_next_is_read(tmp_path, ending, pack):
    whole, cut = tmp_path / f"whole.jsonl{ending}", tmp_path / f"cut.jsonl{ending}"
    whole.write_bytes(pack(write_stream(tmp_path / "plain", ["text"] * 40).read_bytes()))
    cut.write_bytes(whole.read_bytes()[:-5])
    documents, skipped, [failure] = read(cut, whole)
    assert [document.id for document in documents[-40:]] == [f"d{number}" for number in range(40)]
    assert (skipped, failure.startswith(str(cut)), "cut off" in failure) == ([], True, True)


def test_a_file_that_is_cut_inside_a_letter_fails(tmp_path):
    (path := tmp_path / "s.jsonl").write_bytes('{"text": "x"}\n{"text": "Jö'.encode()[:-1])
    assert read(path)[1:] == ([], [f"{path}:2: the file is cut off in this record"])


@pytest.mark.parametrize("text", ['[\n{"id": "a", "text": "x\xa0y"}\n]', '\r{"id": "a", "text": "x y"}\r'])
def test_json_lines_saved_another_way(tmp_path, text):
    (tmp_path / "s.jsonl").write_bytes(text.encode())
    assert read(tmp_path / "s.jsonl") == ([Document("a", None, "", "x y")], [], [])


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "bomb.jsonl.gz").write_bytes(gzip.compress(b"a" * (1 << 20), 1) * 2000)
    assert read(tmp_path / "bomb.jsonl.gz")[2] == [f"{tmp_path}/bomb.jsonl.gz:1: a record of more than 64 MB"]


def test_a_folder_of_text_and_html(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"Ferry sails\r\n\r\nThe Kestrel is back.")
    (tmp_path / "b.html").write_text(
        "<html><title>Wall</title><nav>Menu</nav><p>Stone &amp; sand.<script>x</script></html>"
    )
    (tmp_path / "c.txt").write_text("The mayor said that\nthe wall will stand.")
    (tmp_path / "d.png").write_bytes(b"\x89PNG\0")
    documents, [skipped], failed = read(tmp_path)
    assert [document[2:4] for document in documents] == [
        ("Ferry sails", "The Kestrel is back."),
        ("Wall", "Stone & sand."),
        ("", "The mayor said that\nthe wall will stand."),
    ]
    assert (documents[0].id, "d.png" in skipped, failed) == (str(tmp_path / "a.txt"), True, [])


def test_a_kba_json_item_is_unescaped(tmp_path):
    body = {"raw": r"<p>J\xc3\xb6rg\'s\nfleet</p>", "encoding": "ISO-8859-1"}
    title = {"raw": r"\xcc\xe8\xf0", "encoding": "windows-1251"}
    item = {"stream_id": "1-a", "stream_time": {"epoch_ticks": 1.0}, "title": title, "body": body}
    (tmp_path / "chunk.gz").write_bytes(gzip.compress(json.dumps(item).encode()))
    assert read(tmp_path / "chunk.gz") == ([Document("1-a", 1.0, "Мир", "Jörg's fleet")], [], [])


@pytest.mark.usefixtures("any_batch_size")
@pytest.mark.parametrize("version", ["0.1", "0.2", "0.3"])
def test_thrift_goes_on_after_a_corrupt_item_and_knows_a_cut(tmp_path, version):
    items = [thrift_item(number, "Jörg".encode(), version) for number in range(9)]
    items[4] = items[4].replace(b"\0\0\0\3url", b"\x7f\0\0\3url")
    (tmp_path / "chunk").write_bytes(b"".join(items)[:-3])
    documents, skipped, failed = read(tmp_path / "chunk")
    assert documents == [Document(f"1300000000-{n:032x}", 1.3e9, "A title", "Jörg") for n in (0, 1, 2, 3, 5, 6, 7)]
    assert skipped == [f"{tmp_path}/chunk: a corrupt stream item at byte {4 * len(items[0]):,}"]
    assert failed == [f"{tmp_path}/chunk: the item is cut off at byte {8 * len(items[0]):,}"]


@given(
    st.sampled_from(["lines", "thrift", "json", "html", "text"]), st.integers(0, 400), st.binary(min_size=1, max_size=6)
)
def test_damage_anywhere_is_reported_and_never_raised(kind, place, noise):
    whole = b'{"stream_id": "1-a", "body": {"raw": "<p>x\\\\n"}, "stream_time": {}}\n'
    whole = thrift_item(1, b"text", "0.2") * 2 if kind == "thrift" else whole
    place %= len(whole)
    report = Report()
    piece = sources.SourcePiece("s", (0, 0), kind, whole[:place] + noise + whole[place + len(noise) :])
    assert sources.read_batch([piece], report) or report.skipped or report.failed


@pytest.mark.parametrize(("name", "count"), [("sample-social.gz", 500), ("weblog-500.sc.xz", 500)])
def test_the_tracks_own_files(data, name, count):
    documents, skipped, failed = read(data / "kba2012" / name)
    assert (len(documents), skipped, failed) == (count, [], [])
    assert all(document.seconds == int(document.id.partition("-")[0]) for document in documents)
    assert sum(bool(document.text) for document in documents) > 0.9 * count
