"""The lasting form of an embedded graph: every write, in order, as Arrow record batches in an SQLite file.

Both formats are stable and open. Ladybug's own file is made from this one, and can always be made again.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from notables.store.engine import Action, Batch

JOURNAL = "journal.sqlite"

_TABLES = """
CREATE TABLE IF NOT EXISTS writes(number INTEGER PRIMARY KEY, action TEXT NOT NULL, name TEXT NOT NULL, rows BLOB);
CREATE TABLE IF NOT EXISTS totals(action TEXT PRIMARY KEY, rows INTEGER NOT NULL);
"""
_BYTES_A_WRITE = 32 << 20
_DELETED_NODES_TO_BEAR = 500_000


def revision_of(file: Path) -> str:
    """Each commit makes the file longer or newer, and a rewrite is a new file."""
    try:
        found = file.stat()
    except OSError:
        return ""
    return f"{found.st_ino}-{found.st_size}-{found.st_mtime_ns}"


class Journal:
    """What is added counts once it is committed. Faults are raised as `sqlite3.Error`."""

    def __init__(self, file: Path) -> None:
        self._connection = sqlite3.connect(file, check_same_thread=False)

    @classmethod
    def new(cls, file: Path, format: int) -> "Journal":
        """An empty journal, in place of any that is there."""
        for left_over in file.parent.glob(f"{file.name}*"):
            left_over.unlink()
        journal = cls(file)
        journal._connection.executescript(f"BEGIN; {_TABLES} PRAGMA user_version = {format}; COMMIT;")
        return journal

    @property
    def format(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

    @format.setter
    def format(self, format: int) -> None:
        self._connection.execute(f"PRAGMA user_version = {format}")

    @property
    def length(self) -> int:
        return int(self._connection.execute("SELECT coalesce(max(number), 0) FROM writes").fetchone()[0])

    def add(self, action: Action, name: str, batch: Batch) -> None:
        import pyarrow as pa

        options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
        step = max(1, len(batch) // (1 + batch.nbytes // _BYTES_A_WRITE))
        for start in range(0, len(batch), step):
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, batch.schema, options=options) as stream:
                stream.write_table(batch.slice(start, step))
            self._connection.execute("INSERT INTO writes VALUES (NULL, ?, ?, ?)", (action, name, sink.getvalue()))
        self._count(action, len(batch))

    @property
    def names(self) -> set[str]:
        """The tables that were written to."""
        return {name for (name,) in self._connection.execute("SELECT DISTINCT name FROM writes")}

    def writes(self, name: str, actions: Sequence[str]) -> Iterator[tuple[int, Batch]]:
        """The writes of these kinds to one table, in order, each with its number."""
        import pyarrow as pa

        among = ", ".join("?" * len(actions))
        query = f"SELECT number, rows FROM writes WHERE name = ? AND action IN ({among}) ORDER BY number"
        for number, rows in self._connection.execute(query, (name, *actions)):
            try:
                batch = pa.ipc.open_stream(rows).read_all()
            except (pa.ArrowException, OSError) as error:
                raise sqlite3.DatabaseError(f"a write to {name} is damaged") from error
            yield number, batch

    def ask_for_rewrite(self) -> None:
        self._count("purge", 1)

    @property
    def needs_rewrite(self) -> bool:
        """Whether that was asked for, or most of what it holds has been deleted since."""
        totals = dict(self._connection.execute("SELECT action, rows FROM totals"))
        return "purge" in totals or totals.get("delete", 0) > max(_DELETED_NODES_TO_BEAR, totals.get("create", 0) / 2)

    def _count(self, action: str, rows: int) -> None:
        upsert = "INSERT INTO totals VALUES (?, ?) ON CONFLICT(action) DO UPDATE SET rows = rows + excluded.rows"
        self._connection.execute(upsert, (action, rows))

    def commit(self) -> None:
        self._connection.commit()

    def rollback(self) -> None:
        self._connection.rollback()

    def close(self) -> None:
        self._connection.close()
