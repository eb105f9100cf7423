"""A user's corrections: reading them from a file, and keeping them in the graph."""

from collections.abc import Iterable, Iterator, Sequence

from notables import knowledge
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.ids import short_hash
from notables.knowledge.suggestions import suggest_names
from notables.names.titles import split_title
from notables.people.corrections import Correction, Corrections, Kind, name_key
from notables.store import Store, mark_stale, reach, topic_names
from notables.tables import read_table
from notables.text import fold, title_key

_OPPOSITES = ({Kind.SAME, Kind.DIFFERENT}, {Kind.PERSON, Kind.NOT_A_PERSON})


def make_correction(kind: str, names: Sequence[str], value: str = "", topic: str = "") -> Correction:
    """A checked `Correction`. ``show`` and ``entity`` take one name and a value, which may come as a second name."""
    try:
        kind = Kind(fold(kind).replace(" ", "-"))
    except ValueError:
        raise NotablesError(f"{kind!r} is no kind of correction; use one of {', '.join(Kind)}") from None
    names = [" ".join(name.split()) for name in (*names, value) if name.strip()]
    if kind in (Kind.SHOW, Kind.ENTITY):
        if len(names) != 2:
            raise NotablesError(
                f"'{kind}' takes a name and then the {'entity' if kind == Kind.ENTITY else 'name to show'}"
            )
        return Correction(kind, (names[0],), title_key(names[1]) if kind == Kind.ENTITY else names[1], topic)
    if len(set(names)) < (needed := 2 if kind in (Kind.SAME, Kind.DIFFERENT) else 1):
        raise NotablesError(f"'{kind}' takes at least {'two names' if needed == 2 else 'one name'}")
    return Correction(kind, tuple(sorted(set(names))), "", topic)


def read_correction_file(source: Source) -> Iterator[Correction]:
    """A table with the columns ``kind``, ``names`` (joined by "|"), and if wanted ``value`` and ``topic``."""
    for line, row in read_table(source, ["kind", "names"], {"name": "names"}):
        try:
            yield make_correction(row["kind"], row["names"].split("|"), row.get("value", ""), row.get("topic", ""))
        except NotablesError as error:
            raise InputError(source, str(error), line) from None


def read_corrections(store: Store) -> Corrections:
    rows = store.read(
        "MATCH (c:Correction) RETURN c.kind AS kind, c.names AS names, c.value AS value, c.topic AS topic"
    )
    return Corrections(
        tuple(sorted(Correction(Kind(r["kind"]), tuple(r["names"]), r["value"], r["topic"]) for r in rows))
    )


def add_corrections(store: Store, corrections: Iterable[Correction]) -> None:
    """Keep them, in place of earlier ones that they contradict, and mark the topics that they touch as stale."""
    kept = list(read_corrections(store).all)
    missed: set[str] = set()
    for correction in _one_by_one(corrections):
        if correction.kind == Kind.ENTITY and (known := knowledge.resolve(store, [correction.value])):
            correction = correction._replace(value=known[correction.value].entity)
        overruled = [other for other in kept if _overrules(correction, other)]
        missed.update(map(name_key, correction.names if correction.kind == Kind.PERSON else ()))
        excused = missed | {name_key(name) for other in kept if other.kind == Kind.NOT_A_PERSON for name in other.names}
        mark_stale(store, _touched(store, correction, excused))
        store.delete("Correction", map(_id, overruled))
        row = {"kind": str(correction.kind), "names": list(correction.names), "value": correction.value}
        store.merge("Correction", [{"id": _id(correction), **row, "topic": correction.topic}])
        kept = [other for other in kept if other not in overruled] + [correction]


def undo_corrections(store: Store, corrections: Iterable[Correction]) -> None:
    kept = set(map(_id, read_corrections(store).all))
    for correction in _one_by_one(corrections):
        if _id(correction) not in kept:
            raise NotablesError(f"there is no such correction to undo: {correction.kind} {', '.join(correction.names)}")
        topics = [name for name in topic_names(store) if correction.topic in ("", name)]
        hidden = correction.kind == Kind.NOT_A_PERSON
        mark_stale(
            store, topics if hidden else {t for name in correction.names for t in _naming(store, name)} & {*topics}
        )
        store.delete("Correction", [_id(correction)])


def _one_by_one(corrections: Iterable[Correction]) -> Iterator[Correction]:
    """What is said of each name alone is kept alone, so that it can be undone or overruled alone."""
    for correction in corrections:
        if correction.kind in (Kind.PERSON, Kind.NOT_A_PERSON):
            yield from (correction._replace(names=(name,)) for name in correction.names)
        else:
            yield correction


def _id(correction: Correction) -> str:
    return short_hash(correction.kind, sorted(map(name_key, correction.names)), correction.topic)


def _overrules(new: Correction, old: Correction) -> bool:
    """Whether they say opposite things of one name, or of one pair."""
    if new.topic != old.topic or {new.kind, old.kind} not in _OPPOSITES:
        return False
    shared = set(map(name_key, new.names)) & set(map(name_key, old.names))
    return len(shared) >= (2 if new.kind in (Kind.SAME, Kind.DIFFERENT) else 1)


def _touched(store: Store, correction: Correction, excused: set[str]) -> set[str]:
    """The topics to derive again. A name that none of them has is a slip of the pen, and is refused."""
    if correction.topic and correction.topic not in topic_names(store):
        raise NotablesError(f"the graph has no topic {correction.topic!r}")
    touched: set[str] = set()
    for name in correction.names:
        topics = _writing(store, name) if correction.kind == Kind.PERSON else _naming(store, name)
        topics = [topic for topic in topics if correction.topic in ("", topic)]
        if not topics and (correction.kind == Kind.PERSON or name_key(name) not in excused):
            where = repr(correction.topic) if correction.topic else "the graph"
            what = "sentence" if correction.kind == Kind.PERSON else "person"
            near = "".join(f"; did you mean {other!r}?" for other in suggest_names(name, store)[:1] if other != name)
            raise NotablesError(f"no {what} of {where} has the name {name!r}{near}")
        touched.update(topics)
    return touched


def _naming(store: Store, name: str) -> list[str]:
    path = "(:Form {id: id})<-[h:HAS_FORM]-(:Name)<-[:HAS_NAME]-(found:Topic) WHERE h.whole"
    return reach(store, path, [name_key(name)])


def _writing(store: Store, name: str) -> list[str]:
    rows = store.read(
        "MATCH (t:Topic)<-[:COVERS]-(:Article)-[:HAS_SECTION]->(:Section)-[:HAS_SENTENCE]->(s:Sentence)"
        " WHERE s.text CONTAINS $name RETURN DISTINCT t.id AS id",
        name=split_title(name)[1],
    )
    return [row["id"] for row in rows]
