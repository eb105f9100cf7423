"""The small session example, and a way to write files."""

from pathlib import Path

import orjson

EXAMPLES = Path(__file__).parents[2] / "examples" / "session"
DOCUMENTS, LOG, QRELS = EXAMPLES / "documents.jsonl", EXAMPLES / "log.jsonl", EXAMPLES / "qrels.txt"


def write(folder, name, content):
    """Text as it is, or a list as JSON Lines."""
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else b"\n".join(map(orjson.dumps, content)))
    return path


def ids(hits):
    return [hit.id for hit in hits]
