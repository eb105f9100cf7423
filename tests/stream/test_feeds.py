"""Feeds, web archives, and kinds of file that are refused."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.streams import ENTITIES, NEWS, rss, warc_record

from notables import Report
from notables.stream import Document, read_documents

FEED = rss((1, "Jörg &amp;amp; Ida", "&lt;p&gt;One.&lt;/p&gt;&lt;p&gt;Two.&lt;/p&gt;"), (2, "Second", "Plain text."))
ITEMS = [
    Document("https://example.org/1", "2018-01-31T12:26:05Z", "Jörg & Ida", "One.\nTwo.", "https://example.org/1"),
    Document("https://example.org/2", "2018-01-31T12:26:05Z", "Second", "Plain text.", "https://example.org/2"),
]
PAGE = '<html><title>Wall</title><meta property="article:published_time" content="2019-11-19"><p>Мир is here.</html>'


def response(address, body, *headers, status="200 OK"):
    return warc_record("response", address, "\r\n".join([f"HTTP/1.1 {status}", *headers, "", ""]).encode() + body)


RECORDS = [
    warc_record("request", "https://example.org/a", b"GET /a HTTP/1.1\r\n\r\n"),
    response("https://example.org/a", PAGE.encode("cp1251"), "Content-Type: text/html; charset=windows-1251"),
    response("https://example.org/gone", b"<p>Not here.", "Content-Type: text/html", status="404 Not Found"),
    response("https://example.org/p.png", b"\x89PNG\0", "Content-Type: image/png"),
    response(
        "https://example.org/b",
        gzip.compress(b"<html><body><div><p>Packed, and cut by the crawler"),
        *("Content-Type: text/html", "Content-Encoding: gzip"),
    ),
    warc_record("conversion", "https://example.org/c", b"A title.\nmenu\nThe text.", "text/plain"),
]
CAPTURED = "2024-05-18T01:58:10Z"
PAGES = [
    Document("https://example.org/a", "2019-11-19", "Wall", "Мир is here.", "https://example.org/a"),
    Document("https://example.org/b", CAPTURED, "", "Packed, and cut by the crawler", "https://example.org/b"),
    Document("https://example.org/c", CAPTURED, "A title.", "menu\nThe text.", "https://example.org/c"),
]


def read(path, data=None):
    if data is not None:
        path.write_bytes(data)
    report = Report()
    return list(read_documents(path, report)), [str(p) for p in report.skipped], [str(p) for p in report.failed]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("feed.rss", FEED),
        ("feed", b"\xef\xbb\xbf\n\n" + FEED.replace(b"\n", b"\r\n")),
        ("feed.html", FEED.replace(b"\n<rss", b"\n<!-- made by <hand> -->\n<rss")),
        ("feed.xml.gz", gzip.compress(FEED)),
        ("feed.xml", FEED.decode().replace("UTF-8", "UTF-16").encode("utf-16")),
        ("feed.xml", FEED.decode().replace("UTF-8", "ISO-8859-1").encode("latin-1")),
        ("feed.rss", FEED.replace(b"Harbour News", b"Fish & Chips")),
    ],
    ids=range(7),
)
def test_each_item_of_a_feed_is_a_document(tmp_path, name, data):
    assert read(tmp_path / name, data) == (ITEMS, [], [])


def test_an_atom_entry_gives_its_longest_text(tmp_path):
    entry = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:a,1</id><title>1 &lt; 2</title>
        <link rel="replies" href="https://example.org/r"/><link href="https://example.org/1"/>
        <updated>2020-01-02T03:04:05+01:00</updated><summary>Short.</summary>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>The <b>long</b> text.</p></div></content>
        </entry></feed>"""
    expected = Document("tag:a,1", "2020-01-02T02:04:05Z", "1 < 2", "The long text.", "https://example.org/1")
    assert read(tmp_path / "a.atom", entry.encode()) == ([expected], [], [])


def test_items_that_share_a_link_have_ids_of_their_own(tmp_path):
    first, second = read(tmp_path / "feed.rss", rss((1, "A", "x"), (1, "B", "y")))[0]
    assert first.id != second.id


def test_a_cut_off_feed_gives_its_whole_items_and_fails(tmp_path):
    assert read(tmp_path / "f", FEED[:-90]) == (ITEMS[:1], [], [f"{tmp_path}/f:4: the feed is cut off"])


def test_a_feed_brings_in_no_other_file_and_does_not_swell(tmp_path):
    (tmp_path / "private").write_text("Private words")

    def declaring(entity):
        return rss((1, "T", "&e;")).replace(b"<rss", f"<!DOCTYPE rss [\n<!ENTITY e {entity}>\n]>\n<rss".encode())

    [document], _, _ = read(tmp_path / "a.rss", declaring(f'SYSTEM "{(tmp_path / "private").as_uri()}"'))
    assert "Private" not in document.text
    assert "XML entity" in read(tmp_path / "b.rss", declaring(f'"{"x" * 9999}"'))[2][0]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.warc", b"".join(RECORDS)),
        ("a.warc.gz", b"".join(map(gzip.compress, RECORDS))),
        ("crawl.gz", gzip.compress(b"".join(RECORDS))),
    ],
    ids=range(3),
)
def test_the_pages_of_an_archive(tmp_path, name, data):
    assert read(tmp_path / name, data) == (PAGES, [], [])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_archive_that_is_cut_anywhere_in_a_record_fails(tmp_path, pack):
    whole, last = b"".join(map(pack, RECORDS[:2])), pack(RECORDS[4])
    for kept in range(3, len(last) - 4):
        documents, _, failed = read(tmp_path / ("a.warc" if pack is bytes else "a.gz"), whole + last[:kept])
        assert (documents[:1], ["cut off" in failure for failure in failed]) == (PAGES[:1], [True]), kept


def test_a_record_of_the_wrong_length_fails_the_archive(tmp_path):
    documents, _, failed = read(tmp_path / "a.warc", RECORDS[1] + RECORDS[5].replace(b"The text", b"The longer text"))
    assert (documents, failed) == (PAGES[:1], [f"{tmp_path}/a.warc: the archive is cut off or damaged after record 1"])


def test_a_saved_page_keeps_its_published_date(tmp_path):
    assert read(tmp_path / "page.html", PAGE.encode())[0][0].time == "2019-11-19"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("sitemap.xml", b'<?xml version="1.0"?>\n<urlset><url>Tomas Okonedo</url></urlset>'),
        ("feeds", b"<opml><body>Tomas Okonedo</body></opml>"),
        ("page.rss", b"<html><p>Tomas Okonedo</p></html>"),
        ("report", b"%PDF-1.4\nTomas Okonedo"),
        ("letter.txt", b"{\\rtf1 Tomas Okonedo}"),
        ("letter.docx", b"PK\3\4\0Tomas Okonedo"),
        ("mail.eml", b"Subject: Tomas Okonedo\n\nHello"),
        ("inbox", b"From ida@example.org Wed Jan 31 07:26:05 2018\nSubject: Tomas Okonedo"),
        ("table.csv", b"id,text\n1,Tomas Okonedo"),
        ("a.warc", b"Tomas Okonedo"),
        ("packed", gzip.compress(b"Tomas Okonedo", mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused(tmp_path, name, data):
    documents, _, [failure] = read(tmp_path / name, data)
    assert (documents, failure.startswith(str(tmp_path / name))) == ([], True)


def test_a_refused_file_among_good_ones_fails_the_command(cli, tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4")
    done = cli("stream", "run", NEWS, tmp_path / "a.pdf", "--entities", ENTITIES, ok=False)
    assert ("a.pdf: this kind of file cannot be read" in done.stderr, "Tomas_Okonedo" in done.stdout) == (True, True)


_NOISE = st.binary(max_size=6) | st.sampled_from(
    [b"<", b"&#99999999999;", b"&#xD800;", b"<![", b"</item>", b"\r\n\r\n"]
)


@given(st.sampled_from(["f.rss", "f.warc"]), st.lists(st.tuples(st.integers(0, 2000), _NOISE), min_size=1, max_size=3))
def test_damage_is_reported_and_never_raised(tmp_path_factory, name, changes):
    data = FEED if name == "f.rss" else b"".join(RECORDS)
    for place, noise in changes:
        data = data[: place % len(data)] + noise + data[place % len(data) + 2 :]
    assert any(read(tmp_path_factory.getbasetemp() / name, data))


@pytest.mark.parametrize(
    ("name", "count"),
    [("guardian.rss", 55), ("feedburner.atom", 25), ("whirlwind.warc.gz", 1), ("whirlwind.warc.wet.gz", 1)],
)
def test_real_feeds_and_archives(data, name, count):
    documents, skipped, failed = read(data / "news" / "feeds" / name)
    assert (len(documents), skipped, failed) == (count, [], [])
    assert all(d.seconds and d.title and d.text and d.link and "<p>" not in d.text for d in documents)
