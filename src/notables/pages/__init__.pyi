from .documents import RawPage as RawPage
from .entries import Entry as Entry
from .reading import parse as parse
from .reading import read_pages as read_pages
from .reading import read_raw as read_raw
from .splitter import sentences as sentences
from .timelines import Timeline as Timeline
from .timelines import read_timeline as read_timeline
