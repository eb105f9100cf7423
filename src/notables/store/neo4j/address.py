"""Where a Neo4j graph is: ``bolt://HOST:PORT?database=NAME&prefix=PREFIX``."""

import os
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from notables.errors import StoreError

SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")


class Address(NamedTuple):
    """``database`` is `None` for the user's home database. ``prefix`` goes before each of our labels."""

    server: str
    database: str | None
    prefix: str


def parse_address(text: str) -> Address:
    """No message repeats the text, since a mistaken address may hold a password."""
    if "@" in text:
        raise StoreError("give Neo4j's user and password as NEO4J_USERNAME and NEO4J_PASSWORD, not in the address")
    try:
        parts = urlsplit(text.strip())
        whole = parts.hostname and parts.port != 0 and parts.path in ("", "/") and not parts.fragment
    except ValueError:
        whole = False
    if not whole or parts.scheme not in SCHEMES:
        raise StoreError("a Neo4j address is bolt://HOST:PORT or neo4j://HOST:PORT, such as bolt://localhost:7687")
    options = dict(parse_qsl(parts.query))
    if options.keys() - {"database", "prefix"}:
        raise StoreError("a Neo4j address takes only ?database=NAME&prefix=PREFIX")
    prefix = options.get("prefix", "")
    if not re.fullmatch(r"([A-Za-z]\w{0,63})?", prefix, re.ASCII):
        raise StoreError("a label prefix is a letter, then letters, digits or _")
    database = options.get("database") or os.environ.get("NEO4J_DATABASE") or None
    return Address(f"{parts.scheme}://{parts.netloc}", database, prefix)
