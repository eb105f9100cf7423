"""An embedded graph in a folder: opening it under its lock, and keeping its journal and Ladybug's file in step."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock

from notables.errors import StoreError
from notables.store.base import T
from notables.store.engine import Action, Batch
from notables.store.ladybug import files
from notables.store.ladybug.database import open_database
from notables.store.ladybug.embedded import Embedded
from notables.store.ladybug.files import DATABASE, LOCK, VERSIONS
from notables.store.ladybug.journal import JOURNAL, Journal
from notables.store.schema import FORMAT, Table, schema
from notables.store.upgrades import upgrade
from notables.store.versions import refuse_newer

_GROWTH_TO_CHECK = 5
"""An index is checked if at least one node in so many is new to it, which keeps the cost linear."""


class FolderStore(Embedded):
    """Each write goes to the journal and to Ladybug. Unless the store closes well, only the journal is believed."""

    def __init__(self, folder: Path, *, write: bool) -> None:
        super().__init__(folder / DATABASE, str(folder), write=write)
        self._folder = folder
        self.journal = Journal(folder / JOURNAL)
        self._changed = False
        self._in_step = True
        """False while one of the two may hold a write that the other lacks."""
        self._added: Counter[str] = Counter()
        """The new nodes of each label since the last checkpoint."""

    def purge(self) -> None:
        self.atomically(self.journal.ask_for_rewrite)

    def atomically(self, work: Callable[[], T]) -> T:
        result = super().atomically(work)
        if self.writable and not self._in_transaction:
            self.tidy()
        return result

    def tidy(self) -> None:
        """Write both files anew if the journal needs that, or Ladybug's alone if its index has lost an id."""
        with self._step():
            if self.journal.needs_rewrite:
                self._begin_change()
                self._in_step = False
                rows = ((table, batch) for table in schema().tables for batch in self.scan_table(table))
                files.write_journal(self._folder, rows)
                self._rebuild()
            elif self._added and files.is_checkpointed(self._folder) and not self._index_is_whole():
                self._rebuild()

    def _rebuild(self) -> None:
        self._in_step = False
        self._database.close()
        self.journal.close()
        self.journal = Journal(self._folder / JOURNAL)
        files.write_database(self._folder, self.journal)
        self._database = open_database(self._file, write=True)
        self._added.clear()
        self._changed, self._in_step = False, True

    def _index_is_whole(self) -> bool:
        """After a checkpoint, look up every id of the labels that grew by much."""
        added, self._added = self._added, Counter()
        was_in_step, self._in_step = self._in_step, False  # A check that is cut off has not passed.
        for label, count in added.items():
            nodes = self._run(f"MATCH (n:{label}) RETURN count(*) AS n")[0]["n"]
            if nodes <= _GROWTH_TO_CHECK * count and not self.finds_every_id(label):
                return False
        self._in_step = was_in_step
        return True

    def close(self) -> None:
        with self.held, closing(self.journal), self.errors():
            with closing(self._database):
                trusted, self._changed = self._changed and self._in_step, False
                if trusted and self._added:
                    self.checkpoint()
                    trusted = self._index_is_whole()  # If not, the next command makes the file again.
            if trusted:
                files.write_versions(self._folder, self.journal)

    @contextmanager
    def errors(self) -> Iterator[None]:
        with _journal_errors(self.name), super().errors():
            yield

    def _begin_change(self) -> None:
        if not self._in_step:
            raise StoreError(f"{self.name}: an earlier write was cut off; open the graph again")
        if not self._changed:
            files.write_versions(self._folder, None)
            self._changed = True

    def _transact(self, work: Callable[[], T]) -> T:
        def with_journal() -> T:
            result = work()
            self._in_step = False
            self.journal.commit()
            return result

        if not self.writable:
            return super()._transact(work)
        self._begin_change()
        try:
            result = super()._transact(with_journal)
        finally:
            self.journal.rollback()
        self._in_step = True
        return result

    def _apply(self, action: Action, table: Table, batch: Batch) -> None:
        if self._in_transaction:
            super()._apply(action, table, batch)
            if action != "prune":  # Which ends in a `delete` of the nodes that it found.
                self.journal.add(action, table.name, batch)
        elif action in ("create", "link") and self._may_copy(table, batch):
            self._begin_change()
            self._in_step = False
            super()._apply(action, table, batch)
            self.journal.add(action, table.name, batch)
            self.journal.commit()
            self._in_step = True
            self.tidy()
        else:
            self.atomically(lambda: self._apply(action, table, batch))

    def _create(self, table: Table, batch: Batch) -> None:
        self._added[table.name] += len(batch)
        super()._create(table, batch)


def open_folder(folder: Path, *, write: bool, wait: float) -> FolderStore:
    """Open a graph, first making, migrating or rebuilding it if it needs that. Only a writer makes a new one."""
    if not ((folder / JOURNAL).is_file() or (folder / DATABASE).is_file()):
        _prepare(folder, write)
    with ExitStack() as held, _journal_errors(str(folder)):
        held.enter_context(_locked(folder, write, wait))
        if not (store := _open_if_ready(folder, write)):
            if not write:
                held.close()
                with _locked(folder, True, wait):
                    _repair(folder)
                return open_folder(folder, write=False, wait=wait)
            _repair(folder)
            store = FolderStore(folder, write=True)
        store.held = held.pop_all()
        return store


def _open_if_ready(folder: Path, write: bool) -> FolderStore | None:
    refuse_newer(str(folder), files.read_versions(folder).get("format", FORMAT))
    if not (folder / JOURNAL).is_file():
        return None
    with closing(Journal(folder / JOURNAL)) as journal:
        refuse_newer(str(folder), journal.format)
        if journal.format < FORMAT or journal.needs_rewrite or not files.is_in_step(folder, journal):
            return None
    try:
        return FolderStore(folder, write=write)
    except StoreError as error:
        if not re.search("not a valid|corrupt|checksum", str(error), re.IGNORECASE):
            raise
    files.write_versions(folder, None)  # Ladybug's file is damaged.
    return None


def _repair(folder: Path) -> None:
    """Each step can be killed. A graph of format 1 stays as it was until the journal holds all of it."""
    if files.read_versions(folder).get("format") == 1:
        files.write_journal(folder, files.rows_of_format_1(folder), format=1)
    elif not (folder / JOURNAL).is_file():
        if (folder / DATABASE).is_file():
            raise StoreError(f"{folder}: {JOURNAL} or {VERSIONS} is missing or damaged")
        files.write_journal(folder, [])
    with closing(Journal(folder / JOURNAL)) as journal:
        if not files.is_in_step(folder, journal):
            files.write_database(folder, journal)
    with FolderStore(folder, write=True) as store:
        if store.journal.format < FORMAT:
            upgrade(store)
            store.journal.format = FORMAT
        store.tidy()


@contextmanager
def _journal_errors(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"{name}: {JOURNAL}: {error}") from None


@contextmanager
def _locked(folder: Path, write: bool, wait: float) -> Iterator[None]:
    """Many readers or one writer. Ladybug's own lock lets a reader in beside a writer, and it gets wrong edges."""
    with closing(filelock.ReadWriteLock(folder / LOCK, timeout=wait, is_singleton=False)) as lock:
        try:
            lock.acquire_write(wait) if write else lock.acquire_read(wait)
        except filelock.Timeout:
            doing = "using" if write else "writing to"
            raise StoreError(f"{folder}: another command is {doing} this graph; try again when it ends") from None
        except sqlite3.Error as error:
            raise StoreError(f"{folder}: cannot lock the graph: {error}") from None
        yield


def _prepare(folder: Path, write: bool) -> None:
    if folder.is_file():
        raise StoreError(f"{folder}: is a file, and an embedded graph is a folder")
    if folder.is_dir() and not (folder / LOCK).exists() and any(folder.iterdir()):
        raise StoreError(f"{folder}: holds other files and no graph; name a new or empty folder")
    if not write:
        raise StoreError(f"{folder}: there is no graph here; `notables load` makes one")
    folder.mkdir(parents=True, exist_ok=True)
