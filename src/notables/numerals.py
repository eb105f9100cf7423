"""Whole numbers as spreadsheets save them, and years as people write them."""

import re

_EXPONENT = re.compile(r"-?[0-9](?:[.,](?P<decimals>[0-9]{1,9}))?[eE]\+?0?(?P<power>[0-9])")
_GROUPED = re.compile(r"(-?)([0-9]{1,3}(?:[,. '][0-9]{3})+|[0-9]{1,9})(?:[.,]0{1,2})?")


def whole_number(cell: str) -> int | None:
    """1769 for "1,769", "1 769", "1769.0" or "1.769E+03". None for "1.77E+03", which has lost a digit."""
    if cell.isdecimal() and len(cell) < 10:
        return int(cell)
    cell = cell[:20].replace("−", "-")
    if number := _EXPONENT.fullmatch(cell):
        whole = len(number["decimals"] or "") >= int(number["power"])
        return round(float(cell.replace(",", "."))) if whole else None
    number = _GROUPED.fullmatch(cell)
    return int(number[1] + re.sub(r"\D", "", number[2])) if number else None


def year_text(year: int) -> str:
    """A year for reading: "44 BC" for -44."""
    return f"{-year} BC" if year < 0 else str(year)
