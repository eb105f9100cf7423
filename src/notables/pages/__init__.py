"""Reading articles and timelines, whatever their format."""

from notables.pages.documents import RawPage
from notables.pages.reading import parse, read_pages, read_raw
from notables.pages.splitter import sentences

__all__ = ["RawPage", "parse", "read_pages", "read_raw", "sentences"]
