"""Where articles really are, and when two of them are versions of one."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from notables import pages
from notables.files import STDIN, on_disk, walk
from notables.pages.stored import Text
from notables.store import fits


class Located(NamedTuple):
    """An article with its location, which is empty for standard input and in graphs of format 1."""

    text: Text
    location: str = ""

    @property
    def file(self) -> Path | None:
        """The file that holds it, if it came from one."""
        return file_of(self.location, self.text.title)

    @property
    def is_gone(self) -> bool:
        """Whether its file has been deleted or moved."""
        return self.file is not None and is_missing(self.file)


def locate(text: Text, *, among_others: bool) -> Located:
    """``among_others`` says that its file holds many documents, so that it is told from them by its title."""
    if text.source == STDIN or (not pages.is_address(text.source) and not on_disk(text.source).is_file()):
        return Located(text)  # A pipe's name means another stream each time.
    place = text.source if pages.is_address(text.source) else str(Path(text.source).resolve())
    location = f"{place}#{text.title}" if among_others else place
    return Located(text, location if fits(location) else "")


def file_of(location: str, title: str) -> Path | None:
    """The file in the location of an article of this title."""
    return Path(location.removesuffix(f"#{title}")) if location and not pages.is_address(location) else None


def is_missing(file: Path) -> bool:
    """Whether a file, which may be a member of a zip file, is no longer there."""
    return not file.exists() and str(file) not in walk([on_disk(file)] if on_disk(file) != file else [])


def is_within(file: Path | None, places: Iterable[Path]) -> bool:
    """Whether a file is one of the places, or in a folder among them."""
    return file is not None and any(map(file.is_relative_to, places))


def is_version(new: Located, old: Located) -> bool:
    """Whether ``new`` takes the place of ``old``: it is in the same place, or is mostly the same text.

    Mostly the same text under another title counts only where the old file is gone, as after a renaming.
    """
    if new.location and new.location == old.location:
        return True
    same_title, same_source = new.text.title == old.text.title, new.text.source == old.text.source != STDIN
    maybe_same_file = same_source and not old.location
    if not (same_title or maybe_same_file or old.is_gone):
        return False
    ours, theirs = ({sentence.text for sentence in article.text.sentences} for article in (new, old))
    if maybe_same_file and same_title and (ours & theirs or Path(old.text.source).is_absolute()):
        return True
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))
