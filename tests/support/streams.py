"""Small streams for the tests of the stream filter."""

import json
import struct
from pathlib import Path

from notables.stream import Document

EXAMPLES = Path(__file__).parents[2] / "examples" / "stream"
NEWS, ENTITIES, JUDGMENTS = (EXAMPLES / name for name in ("news.jsonl", "entities.csv", "judgments.txt"))


def document(text, title="", id="d"):
    return Document(id, None, title, text)


def write_stream(path, texts):
    path.write_text("".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts)))
    return path


def scores(method, text, title=""):
    """By entity id, from 0 to 1."""
    return {method.entities[entity].id: score for entity, score, _, _ in method.score([document(text, title)])[0]}


def run_rows(path):
    return [(id, entity, int(score)) for _, _, id, entity, score in map(str.split, path.read_text().splitlines()[1:])]


def _binary(field, value):
    return struct.pack(">bhi", 11, field, len(value)) + value


def _struct(field, *fields):
    return struct.pack(">bh", 12, field) + b"".join(fields) + b"\0"


def thrift_item(number, text, version):
    """A StreamCorpus item, written from the format's description and without a Thrift library."""
    doc_id, time = b"%032x" % number, struct.pack(">bhd", 4, 1, 1.3e9)
    if version == "0.1":
        body = _struct(6, _binary(1, b"A title")) + _struct(7, _binary(1, b"<p>raw</p>"), _binary(3, text))
        return (
            _binary(1, doc_id)
            + _binary(2, b"url")
            + body
            + _binary(10, b"1300000000-" + doc_id)
            + _struct(11, time)
            + b"\0"
        )
    front = struct.pack(">bhi", 8, 1, version == "0.3") + _binary(2, doc_id) + _binary(3, b"url")
    title = struct.pack(">bhbbii", 13, 11, 11, 12, 1, 5) + b"title" + _binary(1, b"A title") + b"\0"
    body = _struct(7, _binary(1, b"<p>" + text + b"</p>"))
    return front + body + _binary(9, b"1300000000-" + doc_id) + _struct(10, time) + title + b"\0"


def rss(*items):
    """A feed of (number, title, text) items."""
    written = "".join(
        f"<item><title>{title}</title><link>https://example.org/{number}</link><description>{text}</description>"
        f"<pubDate>Wed, 31 Jan 2018 07:26:05 -0500</pubDate></item>\n"
        for number, title, text in items
    )
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0"><channel><title>Harbour News</title>\n'
    return f"{head}{written}</channel></rss>\n".encode()


def warc_record(kind, address, body, media_type="application/http; msgtype=response"):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {address}\r\nWARC-Date: 2024-05-18T01:58:10Z\r\n"
    return f"{head}Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"
