"""What the sources of a load are called in the graph, and which of them are new editions of a user's table."""

from itertools import chain, count
from pathlib import Path

from notables.errors import InputError
from notables.files import on_disk
from notables.knowledge.ingest.stage import Rank, Stage
from notables.knowledge.kinds import NameKind
from notables.store import Store

_ROWS = f"""MATCH (e:Entity)-[k:KNOWN_AS]->(:Form) WHERE k.source = $source AND k.standing = {NameKind.TABLE_NAME:d}
    RETURN e.id AS id, k.text AS name"""


def place_sources(store: Store, stage: Stage) -> dict[str, str]:
    """The path of each source, or "" if it has none or several. Tables are told apart by their place, dumps are not."""
    paths = {row["id"]: row["path"] or "" for row in store.read("MATCH (s:Source) RETURN s.id AS id, s.path AS path")}
    earlier, placed = dict(paths), {}
    used = f"SELECT part, source, rank, path FROM parts WHERE rank = {Rank.TABLE:d} OR part IN (SELECT part FROM facts)"
    for part, source, rank, path in stage.rows(f"{used} ORDER BY path"):
        if rank == Rank.TABLE and path:
            if edition_of := _earlier_edition(store, stage, part, path, earlier):
                stage.sql(f"UPDATE parts SET replaces = true WHERE part = {part}")
            else:  # An unrelated table that was in this place keeps its rows, and no longer has the place.
                for other in (other for other in earlier if earlier[other] == path):
                    paths[other] = placed[other] = ""
                    stage.report.notices.append(f"{path} now holds mostly other names, so its former rows are kept")
            names = chain([source, f"{Path(path).parent.name}/{source}"], (f"{source} ({n})" for n in count(2)))
            free = next(name for name in names if paths.get(name, path) == path)
            source = _rename(stage, part, source, edition_of or free)
        elif paths.get(source, path) != path:
            path = ""
        paths[source] = placed[source] = path
    return placed


def _earlier_edition(store: Store, stage: Stage, part: int, path: str, earlier: dict[str, str]) -> str | None:
    """The table that was loaded from this place, or that has moved here: it is gone, and had mostly these names.

    Rows may have been added or taken out, but a table that shares just a few names with the old one is another.
    """
    here = [source for source, old in earlier.items() if old == path]
    gone = [
        source for source, old in earlier.items() if Path(old).name == Path(path).name and not on_disk(old).exists()
    ]
    for source in here or sorted(gone):
        rows = store.read(_ROWS, source=source)
        names = {name for (name,) in stage.rows(f"SELECT value FROM facts WHERE part = {part} AND says = 'name'")}
        left = sum(row["name"] in names for row in rows)
        same_table = (2 * left >= min(len(rows), len(names)) or len(rows) < 2) if here else 2 * left > len(rows)
        if not same_table:
            continue
        # A row that could not be read must not pass for one that was taken out.
        if path in stage.partly_read:
            note = "looking for deleted rows, until every row can be read"
            stage.report.skip(InputError(path, note), "tables read in part")
        else:
            stage.insert("former_rows", [(row["id"], source) for row in rows])
        earlier[source] = path
        return source
    return None


def _rename(stage: Stage, part: int, old: str, new: str) -> str:
    """A row number is an id only within its table, so its key holds the table's name."""
    if new != old:
        stage.sql(f"UPDATE parts SET source = $1, origin = rank || $1 WHERE part = {part}", [new])
        rekeyed = "UPDATE facts SET subject = $2 || substr(subject, length($1) + 1) WHERE starts_with(subject, $1)"
        stage.sql(f"{rekeyed} AND part = {part}", [f"table:{old}:", f"table:{new}:"])
    return new
