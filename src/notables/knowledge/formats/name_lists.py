"""A user's list of names to look up or fetch."""

from notables import files
from notables.errors import InputError
from notables.tables import read_table


def read_names(source: files.Source, *, prefer_ids: bool = False) -> list[str]:
    """A name a line, or a table's ``name`` column. With ``prefer_ids``, a row's Wikidata id stands for its name."""
    if files.suffix(source) in (".csv", ".tsv"):
        rows = (row for _, row in read_table(source, ["name"], {"names": "name"}))
        lines = [(row.get("wikidata") if prefer_ids else None) or row["name"] for row in rows]
    else:
        lines = files.read_text(str(source)).split("\n")
    if not (names := list(dict.fromkeys(filter(None, map(str.strip, lines))))):
        raise InputError(source, "names nothing")
    return names
