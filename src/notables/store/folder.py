"""The folder of an embedded graph: its database, the versions that wrote it, and the lock that guards it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock
import ladybug
import orjson

from notables.errors import StoreError
from notables.store.embedded import Embedded
from notables.store.schema import FORMAT
from notables.store.versions import check_version

DATABASE, VERSIONS, LOCK, DRAFT = "graph.lbug", "versions.json", "lock.sqlite", "draft.lbug"


def open_folder(folder: Path, *, write: bool, wait: float) -> Embedded:
    """Make the graph if need be, and finish what a killed writer left."""
    database = folder / DATABASE
    if not database.is_file():
        _prepare(folder, write)
    with ExitStack() as held:
        held.enter_context(_locked(folder, write, wait))
        if not database.is_file():
            _create(folder)
        _check_versions(folder)
        if not write and _interrupted(folder):
            held.close()
            open_folder(folder, write=True, wait=wait).close()
            held.enter_context(_locked(folder, write, wait))
        if write and _interrupted(folder):
            with Embedded(database, str(folder), write=True) as recovering:
                recovering.checkpoint()
        store = Embedded(database, str(folder), write=write)
        store.held = held.pop_all()
        return store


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


def _interrupted(folder: Path) -> bool:
    """A writer that ends well leaves no log and no half-made checkpoint."""
    return any(folder.glob(f"{DATABASE}.*"))


def _prepare(folder: Path, write: bool) -> None:
    if folder.is_file():
        raise StoreError(f"{folder}: is a file, and an embedded graph is a folder")
    if folder.is_dir() and not (folder / LOCK).exists() and any(folder.iterdir()):
        raise StoreError(f"{folder}: holds other files and no graph; name a new or empty folder")
    if not write:
        raise StoreError(f"{folder}: there is no graph here; `notables load` makes one")
    folder.mkdir(parents=True, exist_ok=True)


def _versions() -> dict[str, object]:
    return {"format": FORMAT, "ladybug": ladybug.Database.get_version()}


def _create(folder: Path) -> None:
    """The database gets its name last, so that a graph is never found half made."""
    for left_over in folder.glob(f"{DRAFT}*"):
        left_over.unlink()
    with Embedded(folder / DRAFT, str(folder), write=True) as draft:
        draft.define()
        draft.checkpoint()
    (folder / VERSIONS).write_bytes(orjson.dumps(_versions()))
    (folder / DRAFT).rename(folder / DATABASE)


def _check_versions(folder: Path) -> None:
    try:
        found = dict(orjson.loads((folder / VERSIONS).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        raise StoreError(f"{folder}: {VERSIONS} is missing or damaged") from None
    for what, ours in _versions().items():
        check_version(str(folder), what, found.get(what), ours)
