"""The forms that a timeline can take. Light, since the command line's help needs it."""

from enum import StrEnum

DEFAULT_LENGTH = 40


class TimelineFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    TIMELINEJS = "timelinejs"
    HTML = "html"
