"""Dropped files: keeping them under safe names, and loading them while the browser shows the progress."""

import logging
import re
import shutil
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from werkzeug.datastructures import FileStorage

import notables
from notables import NotablesError, Report, files
from notables.pipeline.copies import discard_unread, new_drop
from notables.web.workspace import Workspace

MAX_UPLOAD_BYTES = 256 << 20
"""For all the files of one drop."""
MAX_FILES = 1000
_LONGEST_NAME = 150
"""In bytes, which leaves room within the 255 that file systems allow."""
_UNSAFE = re.compile(r"[^\w .,()'’&+–-]")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass
class Loading:
    """One drop. ``counts`` says how far it has come; the rest is filled in when it is ``done``."""

    counts: dict[str, int] = field(default_factory=dict)
    done: bool = False
    works: int = 0
    notices: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class Uploads:
    """Loads one drop at a time. ``latest`` is the one under way, or else the last."""

    def __init__(self, workspace: Workspace, options: Mapping[str, Any]) -> None:
        self._workspace, self._options, self._starting = workspace, options, threading.Lock()
        self.latest = Loading(done=True)

    def start(self, dropped: Sequence[FileStorage], topic: str | None) -> None:
        """Keep the files and begin to load them, with ``topic`` as one work. Raises `NotablesError` if it cannot."""
        if not 0 < len(dropped) <= MAX_FILES:
            raise NotablesError(f"choose from 1 to {MAX_FILES:,} files")
        with self._starting:
            if not self.latest.done:
                raise NotablesError("other files are still being read; add these when they are done")
            folder = new_drop(self._workspace.graph)
            try:
                paths = sorted((_keep(file, folder) for file in dropped), key=files.name_order)
            except OSError:
                shutil.rmtree(folder)
                raise
            self.latest = Loading()
            threading.Thread(target=self._load, args=(self.latest, paths, topic), daemon=True).start()

    def _load(self, loading: Loading, paths: list[Path], topic: str | None) -> None:
        folder = paths[0].parent
        report = Report(on_progress=lambda report: setattr(loading, "counts", dict(report.counts)))
        problems: list[object] = []
        try:
            with self._workspace.writing() as store:
                loading.works = notables.load(paths, graph=store, topic=topic, report=report, **self._options)
                discard_unread(store, folder)
        except (NotablesError, OSError) as error:
            problems.append(error)
        except Exception:
            logging.getLogger(__name__).exception("loading failed")
            problems.append("Something went wrong in notables itself. The terminal has the details.")
        finally:
            inside = str(folder / "_")[:-1]
            loading.notices = [notice.replace(inside, "") for notice in report.notices]
            loading.problems = [str(each).replace(inside, "") for each in (*report.failed, *report.skipped, *problems)]
            loading.done = True


def safe_name(name: str) -> str:
    """A file's name with no folder and nothing that a file system minds. Its words stay, as they may be its title."""
    name = _UNSAFE.sub("_", re.split(r"[/\\]", name)[-1]).encode()[-_LONGEST_NAME:].decode(errors="ignore").strip(". ")
    return f"_{name}" if _DEVICES.match(name) else name or "untitled.txt"


def _keep(file: FileStorage, folder: Path) -> Path:
    name = safe_name(file.filename or "")
    path, number = folder / name, 1
    while path.exists():
        stem = files.stem(name)
        path = folder / f"{stem} ({(number := number + 1)}){name[len(stem) :]}"
    file.save(path)
    return path
