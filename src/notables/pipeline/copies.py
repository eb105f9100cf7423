"""Our copies of the files that were dropped into the workbench. A copy must not outlast the text that it holds."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from notables.store import Store

_UPLOADS, _DROPPED = "uploads", "dropped-"
_COPY = re.compile(rf"(?:^|/){_UPLOADS}/({_DROPPED}\w+/[^/]+)")
"""What follows is a member, if the copy is a zip file. What comes before changes when a graph's folder is moved."""


def new_drop(graph: str) -> Path:
    """A new folder for the copies of one drop, so that one book's "chapter 1" never takes the place of another's."""
    (folder := _uploads(graph)).mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=_DROPPED, dir=folder))


def discard_unread(store: Store, drop: Path) -> None:
    """Delete the copies of one drop that gave the graph no article."""
    read = {copy for copy, _ in _articles(store)}
    for copy in set(drop.iterdir()) - read:
        _delete(copy)


@contextmanager
def discarding_copies(store: Store) -> Iterator[None]:
    """Afterwards, delete each copy that an article which has left the graph was read from. No other file is touched."""
    before = _articles(store)
    yield
    for copy, _ in before - _articles(store) if before else ():
        _delete(copy)


def _uploads(graph: str) -> Path:
    if "://" not in graph:
        return Path(graph).expanduser().resolve() / _UPLOADS
    from platformdirs import user_data_path

    return user_data_path("notables").resolve() / _UPLOADS


def _articles(store: Store) -> Counter[tuple[Path, str]]:
    """The copy and the title of each article that was read from a copy."""
    if not store.kept or not (folder := _uploads(store.name)).is_dir():
        return Counter()
    query = "MATCH (a:Article) WHERE a.source CONTAINS $part RETURN a.source AS source, a.title AS title"
    found = ((_COPY.search(Path(row["source"]).as_posix()), row["title"]) for row in store.read(query, part=_DROPPED))
    return Counter((folder / match[1], title) for match, title in found if match)


def _delete(copy: Path) -> None:
    copy.unlink(missing_ok=True)
    with suppress(OSError):  # It has other copies.
        copy.parent.rmdir()
