"""The answers of web services, kept on disk for NOTABLES_CACHE_DAYS. A cache that cannot be used only costs time."""

import hashlib
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson
from platformdirs import user_cache_path

from notables.services import number_setting

_USUAL_DAYS = 30
_SECONDS_A_DAY = 24 * 60 * 60
_TABLES = """CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, time REAL, answer BLOB);
    CREATE INDEX IF NOT EXISTS by_time ON answers (time)"""


def cached(key: str, fetch: Callable[[], Any]) -> Any:
    """The answer that is kept under the key, or else what ``fetch`` gives. Nothing is kept if it raises."""
    if key not in (answers := recall([key])):
        keep(answers := {key: fetch()})
    return answers[key]


def recall(keys: Iterable[str]) -> dict[str, Any]:
    """The answers that are kept for these keys and are not too old."""
    answers, query, oldest = {}, "SELECT answer FROM answers WHERE key = ? AND time > ?", _oldest()
    if os.access(_path(), os.R_OK):
        with suppress(OSError, sqlite3.Error, zlib.error), _database() as database:
            for key in keys:
                for (packed,) in database.execute(query, (_digest(key), oldest)):
                    answers[key] = orjson.loads(zlib.decompress(packed))
    return answers


def keep(answers: Mapping[str, Any]) -> None:
    """Store answers, which must be JSON, and drop those that have become too old."""
    rows = [(_digest(key), time.time(), zlib.compress(orjson.dumps(answer))) for key, answer in answers.items()]
    # A run that fetches everything anew must not empty the cache for the others.
    too_old = min(_oldest(), time.time() - _USUAL_DAYS * _SECONDS_A_DAY)
    with suppress(OSError, sqlite3.Error), _database() as database:
        database.execute("DELETE FROM answers WHERE time < ?", (too_old,))
        database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)
        database.commit()


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_TABLES)
            yield database
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.OperationalError):  # It is damaged, and not just locked or full.
            path.unlink()
        raise


def _path() -> Path:
    return Path(os.environ.get("NOTABLES_CACHE") or user_cache_path("notables") / "web") / "answers.sqlite"


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


def _oldest() -> float:
    return time.time() - number_setting("NOTABLES_CACHE_DAYS", _USUAL_DAYS) * _SECONDS_A_DAY
