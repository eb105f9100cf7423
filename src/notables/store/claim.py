"""Our share of a Neo4j database, which may hold a user's other data. One node marks the labels as ours."""

import time
from typing import Any

import neo4j

from notables.errors import StoreError
from notables.store.address import Address
from notables.store.bolt import AlreadyThere, Bolt, TimedOut
from notables.store.pieces import Deadlock
from notables.store.schema import FORMAT, schema
from notables.store.versions import check_version

MARK = "NotablesGraph"
SECONDS_TO_SETTLE = 60
"""How long to wait for the server to finish what a killed command began."""


def open_server(address: Address, *, write: bool, alone: bool, wait: float) -> Bolt:
    """With ``alone``, no other writer gets in until the store is closed."""
    store = Bolt(address, write=write)
    try:
        with store.errors():
            if found := _mark(store):
                check_version(store.name, "format", found[0]["format"], FORMAT)
            if not (found and found[0]["ready"]):
                if not write:
                    raise StoreError(f"{store.name}: there is no graph here; `notables load` makes one")
                if not found:
                    _refuse_labels_of_others(store)
                _set_up(store)
            if alone:
                _lock(store, wait)
    except BaseException:
        store.close()
        raise
    return store


def _mark(store: Bolt) -> list[dict[str, Any]]:
    return store.read(f"MATCH (g:{store.address.prefix}{MARK}) RETURN g.format AS format, g.ready AS ready")


def _refuse_labels_of_others(store: Bolt) -> None:
    prefix = store.address.prefix
    indexed = store.read("SHOW INDEXES YIELD entityType, labelsOrTypes WHERE entityType = 'NODE'")
    taken = {label for row in indexed for label in row["labelsOrTypes"] or ()}
    taken |= {row["label"] for row in store.read("CALL db.labels()")}
    clashes = sorted(taken & {prefix + label for label in schema().nodes})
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
    def constrain(label: str) -> None:
        name = prefix + label
        with store.errors():
            constraint = f"CREATE CONSTRAINT notables_{name} IF NOT EXISTS FOR (n:{name}) REQUIRE n.id IS UNIQUE"
            session.run(constraint).consume()

    with store.session() as session:
        constrain(MARK)
        session.run(f"MERGE (g:{prefix}{MARK} {{id: 'graph'}}) ON CREATE SET g.format = $n", n=FORMAT).consume()
        for label in schema().nodes:
            constrain(label)
        session.run(f"MATCH (g:{prefix}{MARK}) WHERE g.ready IS NULL SET g.ready = true").consume()


def _lock(store: Bolt, wait: float) -> None:
    """An open transaction holds the mark's write lock, which the server frees even if this process is killed."""
    touch = f"MATCH (g:{store.address.prefix}{MARK}) SET g.format = g.format"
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
    database = holder.run(touch).consume().database
    # A killed writer loses the lock at once, but the server may still be committing what it sent last.
    left = "SHOW TRANSACTIONS YIELD metaData, database WHERE metaData.notables = $prefix AND database = $database"
    with store.session() as watcher:
        deadline = time.monotonic() + SECONDS_TO_SETTLE
        while watcher.run(left, prefix=store.address.prefix, database=database).value():
            if time.monotonic() > deadline:
                raise busy
            time.sleep(0.05)
