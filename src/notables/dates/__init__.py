"""Dates as history writes them. Years are negative for BC, and there is no year 0."""

from notables.dates.cells import parse_date
from notables.dates.passage import find_dates, find_passage_dates
from notables.dates.record import Date, Precision

__all__ = ["Date", "Precision", "find_dates", "find_passage_dates", "parse_date"]
