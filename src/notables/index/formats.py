"""The forms that an index can take. Light, since the command line's help needs it."""

from enum import StrEnum


class IndexFormat(StrEnum):
    MARKDOWN = "markdown"
    CSV = "csv"
    JSONL = "jsonl"
    TABLE = "table"
    DOCX = "docx"
    HTML = "html"
    TABS = "tabs"
