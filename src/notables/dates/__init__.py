"""Dates as history writes them. Years are negative for BC, and there is no year 0."""

from notables.dates.cells import parse_date
from notables.dates.eras import ERAS
from notables.dates.passage import find_dates, find_passage_dates
from notables.dates.record import Aside, Date, Precision
from notables.dates.work import WorkDates, dates_of, read_dates

__all__ = [
    "ERAS",
    "Aside",
    "Date",
    "Precision",
    "WorkDates",
    "dates_of",
    "find_dates",
    "find_passage_dates",
    "parse_date",
    "read_dates",
]
