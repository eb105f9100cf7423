"""A date, and the one way in which we write it."""

from enum import StrEnum
from typing import NamedTuple

# Not `calendar.month_name`, which follows the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
PRESENT = 2000
"""What "years ago" counts back from."""


class Precision(StrEnum):
    DAY = "day"
    MONTH = "month"
    YEAR = "year"
    DECADE = "decade"
    CENTURY = "century"
    MILLENNIUM = "millennium"
    YEARS_AGO = "years ago"


class Aside(StrEnum):
    """Why a date is not the date of what its sentence tells."""

    LIFE = "life"  # "Oda (912–973)", "(r. 936)"
    VALUE = "value"  # "in 2021 dollars", "as of 2014"
    LIMIT = "limit"  # "the first since 1947", "which stood until 1806"
    CITATION = "citation"  # "(Brandt, 1994)"
    UNREAL = "unreal"  # "might have taken it in 1370", "was planned for May", a question
    OTHER_TIME = "other time"  # A look back or ahead: "the letters written in 628", "looked ahead to 1942"
    LIST = "list"  # A row of a table of contents, or a line that is only a date


class Date(NamedTuple):
    """``text[start:end]`` speaks of the years ``first`` to ``last``, which are the same for a single year.

    "The late 5th century BC" runs from -434 to -401. ``month`` and ``day`` belong to ``first``.
    ``carried`` says that the year is not written here, as in "on 6 June", and comes from earlier in the passage.
    ``relative`` says that it is counted from an earlier date, as "two years later" is; such a date is also carried.
    ``aside`` says why it is not the date of what the sentence tells, and is None if it is that date.
    ``label`` is the date in a standard spelling: "c. 14–16 July 1789", "late 5th century BC".
    """

    start: int
    end: int
    first: int
    last: int
    month: int | None = None
    day: int | None = None
    precision: Precision = Precision.YEAR
    circa: bool = False
    last_month: int | None = None
    last_day: int | None = None
    carried: bool = False
    label: str = ""
    aside: Aside | None = None
    relative: bool = False

    @property
    def told(self) -> bool:
        """Whether it is the date of something that the sentence tells."""
        return self.aside is None

    @property
    def life(self) -> bool:
        """Whether it gives a life or a reign in brackets, which does not date what the sentence tells."""
        return self.aside == Aside.LIFE

    @property
    def exact(self) -> bool:
        """Whether it names a year, as a decade or a century does not."""
        return self.precision in (Precision.DAY, Precision.MONTH, Precision.YEAR)
