"""An index on disk: NumPy arrays, with a format version and a digest of the collection that they were made from."""

import hashlib
import os
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.session.collection import read_collection
from notables.session.counts import Counts
from notables.session.index import Index, Openings

KIND, FORMAT = "session index", 2

Sources = Source | Iterable[Source]


def open_index(
    collection: Sources = (), saved: Source | None = None, *, mu: float | None = None, report: Report | None = None
) -> Index:
    """The index of a collection, which is reused from ``saved`` or kept there.

    A saved index is built again if the collection's bytes have changed. With no ``collection``, it is checked against
    the one that it was built from, where that still exists.
    """
    report, sources = report or Report(), files.listed(collection)
    if saved is None:
        return _build(sources, mu, report)
    files.refuse_overwrite(saved, sources)
    if not Path(saved).exists() and sources:
        digest = _digest(sources)
    else:
        header = _header(saved)
        sources = sources or _recorded_sources(header, saved)
        digest = _digest(sources) if sources else header.get("digest", "")
        if header["format"] not in range(1, FORMAT + 1):
            raise InputError(saved, f"an index of format {header['format']}, not {FORMAT}; delete it and index again")
        if header.get("digest") == digest:
            return _load(saved, mu, with_text=header["format"] > 1)
        report.count("indexes built again for a changed collection")
    with files.whole_file(saved, sources) as draft:
        index = _build(sources, mu, report)
        paths = [os.path.relpath(Path(source).resolve(), Path(saved).resolve().parent) for source in sources]
        _save(index, draft, {"kind": KIND, "format": FORMAT, "digest": digest, "collection": paths})
    return index


def _build(sources: Sequence[Source], mu: float | None, report: Report) -> Index:
    index = Index.build(read_collection(sources), mu, report)
    if not len(index):
        raise InputError(", ".join(map(str, sources)) or "the collection", "no documents")
    return index


def _recorded_sources(header: dict[str, Any], saved: Source) -> list[Source]:
    paths: list[Source] = [Path(saved).resolve().parent / path for path in header.get("collection", ())]
    return paths if all(Path(path).exists() for path in paths) else []


def _digest(sources: Sequence[Source]) -> str:
    whole = hashlib.sha256()
    for source in files.walk(sources):
        try:
            with Path(source).open("rb") as stream:
                whole.update(hashlib.file_digest(stream, "sha256").digest())
        except OSError as error:
            raise InputError(source, error.strerror or "cannot be read") from None
    return whole.hexdigest()


def _save(index: Index, path: Path, header: dict[str, Any]) -> None:
    texts = {"header": header, "ids": index.ids, "terms": index.terms, "spellings": index.spellings}
    arrays: dict[str, Any] = {name: np.frombuffer(orjson.dumps(value), np.uint8) for name, value in texts.items()}
    for name, table in (("whole", index.whole.counts), ("titles", index.titles.counts), ("openings", index.openings)):
        if table is not None:
            arrays |= {f"{name}_{part}": values for part, values in table._asdict().items()}
    with path.open("wb") as stream:
        np.savez(stream, **arrays)


def _arrays(path: Source, *names: str) -> list[Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            return [np.lib.format.read_array(archive.open(f"{name}.npy"), allow_pickle=False) for name in names]
    except OSError as error:
        raise InputError(path, error.strerror or "cannot be read") from None
    except (zipfile.BadZipFile, KeyError, ValueError, EOFError):
        raise InputError(path, "not a session index, or a damaged one") from None


def _header(path: Source) -> dict[str, Any]:
    try:
        header = dict(orjson.loads(_arrays(path, "header")[0].tobytes()))
    except (ValueError, TypeError):
        header = {}
    if header.get("kind") != KIND or "format" not in header:
        raise InputError(path, "not a session index")
    return header


def _load(path: Source, mu: float | None, with_text: bool) -> Index:
    damaged = InputError(path, "a damaged index; delete it and index again")
    try:
        ids, terms, spellings = (orjson.loads(text.tobytes()) for text in _arrays(path, "ids", "terms", "spellings"))
    except ValueError:
        raise damaged from None
    whole, titles = (Counts(*_arrays(path, *(f"{n}_{part}" for part in Counts._fields))) for n in ("whole", "titles"))
    openings = Openings(*_arrays(path, "openings_text", "openings_ends")) if with_text else None
    if not all(counts.fits(len(ids), len(terms)) for counts in (whole, titles)):
        raise damaged
    if openings is not None and openings.ends.shape != (len(ids) + 1,):
        raise damaged
    return Index(ids, terms, spellings, whole, titles, mu, openings)
