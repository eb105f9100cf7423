"""Our share of a Neo4j database, which may hold a user's other data. One node marks the labels as ours."""

import time
from typing import Any

import neo4j

from notables.errors import StoreError
from notables.store.neo4j.address import Address
from notables.store.neo4j.captions import CAPTIONED_BY, captioning
from notables.store.neo4j.pieces import Deadlock
from notables.store.neo4j.server import AlreadyThere, Bolt, TimedOut
from notables.store.schema import FORMAT, schema
from notables.store.upgrades import LABELS_OF_FORMAT_1, RENAMED, upgrade
from notables.store.versions import refuse_newer

MARK = "NotablesGraph"
SECONDS_TO_SETTLE = 60
"""How long to wait for the server to finish what a killed command began."""


def open_server(address: Address, *, write: bool, alone: bool, wait: float) -> Bolt:
    """With ``alone``, no other writer gets in until the store is closed."""
    store = Bolt(address, write=write)
    try:
        with store.errors():
            if found := _mark(store):
                refuse_newer(store.name, found["format"])
            if not found.get("ready"):
                if not write:
                    raise StoreError(f"{store.name}: there is no graph here; `notables load` makes one")
                if not found:
                    _refuse_labels_of_others(store)
                _set_up(store)
            if found.get("format", FORMAT) < FORMAT:
                _migrate(address, wait)
                _mark(store)
            if alone:
                _lock(store, wait)
    except BaseException:
        store.close()
        raise
    return store


def revision_on_server(address: Address) -> str:
    """A writer changes it when it starts, and again when it ends."""
    with Bolt(address, write=False) as store:
        return str(_mark(store).get("revision", ""))


def _mark(store: Bolt) -> dict[str, Any]:
    """The properties of the mark, if there is one. The store learns from it which labels were moved."""
    rows = store.read(f"MATCH (g:{store.address.prefix}{MARK}) RETURN properties(g) AS mark")
    mark: dict[str, Any] = rows[0]["mark"] if rows else {}
    store.moved = tuple(mark.get("moved", ()))
    return mark


def _migrate(address: Address, wait: float) -> None:
    """In place, and nothing is deleted. Each step can be repeated, and the format is raised by the last."""
    with Bolt(address, write=True) as store, store.errors():
        _set_up(store)
        holder = _lock(store, wait)
        if _mark(store)["format"] == FORMAT:  # Another command did it while this one waited.
            return
        with store.session() as session:
            for name, new_names in RENAMED.items():
                pattern = "(:{})-[x:{}]->(:{})".format(*name.split("-")) if "-" in name else f"(x:{name})"
                for old, new in new_names.items():
                    rename = f"CALL (x) {{ SET x.{new} = x.{old} REMOVE x.{old} }} IN TRANSACTIONS"
                    session.run(store.labelled(f"MATCH {pattern} WHERE x.{old} IS NOT NULL {rename}")).consume()
            for label in CAPTIONED_BY:
                caption = f"MATCH (n:{label}) CALL (n) {{ {captioning(label)} }} IN TRANSACTIONS"
                session.run(store.labelled(caption)).consume()
        upgrade(store)
        holder.run(f"MATCH (g:{address.prefix}{MARK}) SET g.format = $n", n=FORMAT).consume()
        holder.commit()


def _new_labels_of_others(store: Bolt) -> list[str]:
    """Those that format 1 lacked, such as ``Person``, and that the user's data has. Ours are moved aside for them."""
    taken = _labels_in_use(store)
    taken -= {row["name"].removeprefix("notables_") for row in store.read("SHOW CONSTRAINTS YIELD name")}
    return [label for label in schema().nodes.keys() - LABELS_OF_FORMAT_1 if store.address.prefix + label in taken]


def _labels_in_use(store: Bolt) -> set[str]:
    indexed = store.read("SHOW INDEXES YIELD entityType, labelsOrTypes WHERE entityType = 'NODE'")
    taken = {label for row in indexed for label in row["labelsOrTypes"] or ()}
    return taken | {row["label"] for row in store.read("CALL db.labels()")}


def _refuse_labels_of_others(store: Bolt) -> None:
    clashes = sorted(_labels_in_use(store) & {store.address.prefix + label for label in LABELS_OF_FORMAT_1})
    if clashes and not _mark(store):  # Another of our commands may have made them meanwhile.
        raise StoreError(
            f"{store.name}: the database has labels of its own that notables would use ({', '.join(clashes)}); "
            "add ?prefix=Notables or ?database=NAME to the address"
        )


def _set_up(store: Bolt) -> None:
    """Each step can be repeated, and the mark comes before the rest, so the next run finishes one that was cut off."""
    import tenacity

    prefix = store.address.prefix

    # IF NOT EXISTS fails while another transaction is making the constraint, as a killed command's may still be.
    @tenacity.retry(
        retry=tenacity.retry_if_exception_type((AlreadyThere, Deadlock)),
        wait=tenacity.wait_random(0.1, 1),
        stop=tenacity.stop_after_delay(SECONDS_TO_SETTLE),
        reraise=True,
    )
    def create(name: str) -> None:
        with store.errors():
            constraint = f"CREATE CONSTRAINT notables_{name} IF NOT EXISTS FOR (n:{name}) REQUIRE n.id IS UNIQUE"
            session.run(constraint).consume()

    def constrain(label: str) -> None:
        try:
            create(name := store.label(label))
        except AlreadyThere:  # A server that died while it made the constraint has kept the index alone.
            session.run(f"DROP INDEX notables_{name} IF EXISTS").consume()
            create(name)

    with store.session() as session:
        constrain(MARK)
        mark = f"MERGE (g:{prefix}{MARK} {{id: 'graph'}}) ON CREATE SET g.format = $n"
        session.run(mark, n=FORMAT).consume()
        if "moved" not in _mark(store):
            moving = f"MATCH (g:{prefix}{MARK}) SET g.moved = coalesce(g.moved, $moved)"
            session.run(moving, moved=sorted(_new_labels_of_others(store))).consume()
            _mark(store)
        for label in schema().nodes:
            constrain(label)
        session.run(f"MATCH (g:{prefix}{MARK}) WHERE g.ready IS NULL SET g.ready = true").consume()


def _lock(store: Bolt, wait: float) -> neo4j.Transaction:
    """An open transaction holds the mark's write lock, which the server frees even if this process is killed."""
    change = "g.revision = randomUUID()" if store.writable else "g.format = g.format"
    touch = f"MATCH (g:{store.address.prefix}{MARK}) SET {change}"
    session = store.held.enter_context(store.session())
    busy = StoreError(f"{store.name}: another command is writing to this graph; try again when it ends")
    try:
        # Only a whole transaction can have a time limit, so a short one does the waiting.
        with store.errors():
            session.run(neo4j.Query(touch, timeout=max(wait, 1))).consume()
    except TimedOut:
        raise busy from None
    holder = session.begin_transaction(timeout=0)
    store.held.callback(holder.close)
    store.held.callback(lambda: None if holder.closed() else holder.commit())  # Which sets the revision again.
    database = holder.run(touch).consume().database
    # A killed writer loses the lock at once, but the server may still be committing what it sent last.
    left = "SHOW TRANSACTIONS YIELD metaData, database WHERE metaData.notables = $prefix AND database = $database"
    with store.session() as watcher:
        deadline = time.monotonic() + SECONDS_TO_SETTLE
        while watcher.run(left, prefix=store.address.prefix, database=database).value():
            if time.monotonic() > deadline:
                raise busy
            time.sleep(0.05)
    return holder
