"""What has already raised an alert, and what each feed last answered, kept between runs in an SQLite file."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import orjson

from notables.errors import InputError
from notables.files import Source
from notables.stream.alerts import STORIES_REMEMBERED, Alert, Copies, Story, one_story
from notables.stream.fetching import Validators

_APPLICATION, _FORMAT = int.from_bytes(b"ntbl"), 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE stories (id TEXT NOT NULL, raised REAL NOT NULL, sketch BLOB NOT NULL, alerts BLOB NOT NULL);
    CREATE INDEX stories_by_id ON stories (id);
    CREATE TABLE feeds (address TEXT PRIMARY KEY, filter TEXT NOT NULL, etag TEXT, modified TEXT);
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""


class AlertMemory:
    """``filter`` stands for the entities and options: when they change, each feed is fetched whole again.

    Nothing is kept until `save`, which comes after the alerts are written. So a killed run may repeat an alert, but
    loses none.
    """

    def __init__(self, database: sqlite3.Connection, filter: str) -> None:
        self._database, self._filter = database, filter

    def new(self, sketch: Sequence[int], alerts: Sequence[Alert]) -> list[Alert]:
        """Those of a document's alerts that it has not raised before.

        Two feeds may both number their items from 1, so beside the id the link, the title or the text must be equal.
        """
        first, raised = alerts[0], set[str]()
        for old_sketch, story in self._stories("WHERE id = ?", first.id):
            old = story.alerts[0]
            same_heading = (first.link and first.link == old.link) or (first.title and first.title == old.title)
            if same_heading or one_story(sketch, old_sketch):
                raised.update(alert.entity for alert in story.alerts)
        return [alert for alert in alerts if alert.entity not in raised]

    def add(self, sketch: Sequence[int], alerts: Sequence[Alert]) -> None:
        row = alerts[0].id, time.time(), orjson.dumps(sketch), orjson.dumps([alert._asdict() for alert in alerts])
        self._database.execute("INSERT INTO stories VALUES (?, ?, ?, ?)", row)

    def latest(self, count: int) -> list[Story]:
        """The stories that last raised alerts, oldest first."""
        return [story for _, story in self._latest(count)]

    def copies(self) -> Copies:
        """A `Copies` that knows the stories of earlier runs."""
        copies = Copies()
        for sketch, story in self._latest(STORIES_REMEMBERED):
            copies.mark(sketch, story.alerts)
        return copies

    def validators(self, address: str) -> Validators | None:
        query = "SELECT etag, modified FROM feeds WHERE address = ? AND filter = ?"
        row = self._database.execute(query, (_key(address), self._filter)).fetchone()
        return Validators(*row) if row else None

    def set_validators(self, address: str, validators: Validators) -> None:
        self._database.execute("REPLACE INTO feeds VALUES (?, ?, ?, ?)", (_key(address), self._filter, *validators))

    def save(self) -> None:
        self._database.commit()

    def _latest(self, count: int) -> Iterator[tuple[list[int], Story]]:
        return self._stories("WHERE rowid > (SELECT max(rowid) FROM stories) - ?", count)

    def _stories(self, condition: str, value: str | int) -> Iterator[tuple[list[int], Story]]:
        query = f"SELECT sketch, raised, alerts FROM stories {condition} ORDER BY rowid"
        for sketch, raised, alerts in self._database.execute(query, (value,)):
            yield orjson.loads(sketch), Story(raised, [Alert(**fields) for fields in orjson.loads(alerts)])


def _key(text: str) -> str:
    """A hash, since the address of a private feed holds its secret."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def default_memory(out: Source | None, entities: Source | Sequence[str]) -> Path:
    """Hidden beside the output. For standard output it is in the user's state folder, one for each list of entities."""
    if out is not None:
        return Path(out).with_name(f".{Path(out).name}.memory")
    from platformdirs import user_state_path

    name = _key(str(entities if isinstance(entities, list) else Path(str(entities)).resolve()))
    return user_state_path("notables", ensure_exists=True) / f"alerts-{name}.sqlite"


@contextmanager
def open_memory(path: Source | None, filter: str) -> Iterator[AlertMemory]:
    """The memory in a file, which is made if it is missing, or with None one that lasts for this run.

    Raises `InputError` if the file is something else, or another run is using it.
    """
    with ExitStack() as stack:
        try:
            database = sqlite3.connect(
                "" if path is None else Path(path).absolute(), timeout=0, check_same_thread=False
            )
            stack.enter_context(closing(database))
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            marks = [database.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version")]
            if marks == [0, 0] and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.executescript(_SCHEMA)
            elif marks != [_APPLICATION, _FORMAT]:
                raise InputError(str(path), "is not a memory of alerts that this version can read")
            yield AlertMemory(database, filter)
        except sqlite3.Error as error:
            problem = "another run is using it" if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else error
            raise InputError(str(path), f"cannot be used as the memory of alerts: {problem}") from None
