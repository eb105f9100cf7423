from .entries import Index as Index
from .entries import IndexEntry as IndexEntry
from .entries import Locator as Locator
from .entries import index_of as index_of
from .exports import write_index as write_index
from .formats import IndexFormat as IndexFormat
from .references import Reference as Reference
from .run import build_index as build_index
