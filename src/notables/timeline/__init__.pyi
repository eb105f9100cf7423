from .events import Event as Event
from .events import Timeline as Timeline
from .events import timeline_of as timeline_of
from .exports import write_timeline as write_timeline
from .formats import DEFAULT_LENGTH as DEFAULT_LENGTH
from .formats import TimelineFormat as TimelineFormat
from .run import build_timeline as build_timeline
