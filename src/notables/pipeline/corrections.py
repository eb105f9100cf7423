"""A user's corrections: reading them from a file, and keeping them in the graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.people.correction_kinds import IN_PLACE, Correction, Kind, make_correction, name_and_place
from notables.people.corrections import Corrections
from notables.store import Store
from notables.tables import read_table

_READ = """
    MATCH (c:Correction)
    RETURN c.id AS id, c.kind AS kind, c.names AS names, c.value AS value, c.topic AS topic, c.at AS at"""


def read_correction_file(source: Source) -> Iterator[Correction]:
    """The rows of a table with the columns ``kind``, ``names`` (joined by "|"), and if wanted ``value``, ``topic``
    and ``at``. Raises `InputError`, with the line, for a row that is no correction."""
    for line, row in read_table(source, ["kind", "names"], {"name": "names"}):
        names = [row["names"]] if row["kind"].lower().endswith("event") else row["names"].split("|")
        try:
            yield make_correction(row["kind"], names, *(row.get(key, "") for key in ("value", "topic", "at")))
        except NotablesError as error:
            raise InputError(source, str(error), line) from None


def read_corrections(store: Store) -> Corrections:
    return Corrections(tuple(sorted(_stored(store).values())))


def _stored(store: Store) -> dict[str, Correction]:
    rows = store.read(_READ)
    return {
        r["id"]: Correction(Kind(r["kind"]), tuple(r["names"]), r["value"], r["topic"], r["at"] or "") for r in rows
    }


def replace_corrections(store: Store, old: Sequence[Correction], new: Iterable[Correction]) -> None:
    """Make the graph hold ``new`` where it held ``old``."""
    wanted, before = {correction.id: correction for correction in new}, set(old)
    changed = {id: c for id, c in wanted.items() if c not in before}
    store.merge(
        "Correction",
        [{**c._asdict(), "id": id, "kind": str(c.kind), "names": list(c.names)} for id, c in changed.items()],
    )
    if gone := before.difference(wanted.values()):
        store.delete("Correction", [id for id, correction in _stored(store).items() if correction in gone])


def move_corrections(store: Store, renamed: Mapping[str, str]) -> None:
    """Let the corrections of topics follow them to their new names, also where a topic is a name's place."""
    kept = read_corrections(store).all if renamed else ()

    def moved(reference: str) -> str:
        name, place = name_and_place(reference)
        return f"{name}{IN_PLACE}{renamed[place]}" if place in renamed else reference

    now = [c._replace(topic=renamed.get(c.topic, c.topic), names=tuple(map(moved, c.names))) for c in kept]
    replace_corrections(store, kept, now)
