"""Our share of a Neo4j database, which may hold a user's other data. One node marks the labels as ours."""

import neo4j

from notables.errors import StoreError
from notables.store.address import Address
from notables.store.bolt import Bolt, TimedOut
from notables.store.schema import FORMAT, schema
from notables.store.versions import check_version

MARK = "NotablesGraph"


def open_server(address: Address, *, write: bool, alone: bool, wait: float) -> Bolt:
    """With ``alone``, no other writer gets in until the store is closed."""
    store = Bolt(address, write=write)
    try:
        with store.errors():
            found = store.read(f"MATCH (g:{address.prefix}{MARK}) RETURN g.format AS format, g.ready AS ready")
            if found:
                check_version(store.name, "format", found[0]["format"], FORMAT)
            if not (found and found[0]["ready"]):
                if not write:
                    raise StoreError(f"{store.name}: there is no graph here; `notables load` makes one")
                if not found:
                    _refuse_labels_of_others(store)
                _set_up(store, wait)
            elif alone:
                _lock(store, wait)
    except BaseException:
        store.close()
        raise
    return store


def _refuse_labels_of_others(store: Bolt) -> None:
    prefix = store.address.prefix
    indexed = store.read("SHOW INDEXES YIELD entityType, labelsOrTypes WHERE entityType = 'NODE'")
    taken = {label for row in indexed for label in row["labelsOrTypes"] or ()}
    taken |= {row["label"] for row in store.read("CALL db.labels()")}
    if clashes := sorted(taken & {prefix + label for label in schema().nodes}):
        raise StoreError(
            f"{store.name}: the database has labels of its own that notables would use ({', '.join(clashes)}); "
            "add ?prefix=Notables or ?database=NAME to the address"
        )


def _set_up(store: Bolt, wait: float) -> None:
    """Each step can be repeated, and the mark comes before the rest, so the next run finishes one that was cut off."""
    prefix = store.address.prefix

    def constrain(labels: list[str]) -> None:
        with session.begin_transaction() as transaction:
            for label in labels:
                name = prefix + label
                transaction.run(
                    f"CREATE CONSTRAINT notables_{name} IF NOT EXISTS FOR (n:{name}) REQUIRE n.id IS UNIQUE"
                )

    with store.session() as session:
        constrain([MARK])
        session.run(f"MERGE (g:{prefix}{MARK} {{id: 'graph'}}) ON CREATE SET g.format = $n", n=FORMAT).consume()
        constrain(list(schema().nodes))
        session.run(f"MATCH (g:{prefix}{MARK}) WHERE g.ready IS NULL SET g.ready = true").consume()
    _lock(store, wait)


def _lock(store: Bolt, wait: float) -> None:
    """An open transaction holds the mark's write lock, which the server frees even if this process is killed."""
    touch = f"MATCH (g:{store.address.prefix}{MARK}) SET g.format = g.format"
    session = store.held.enter_context(store.session())
    try:
        # Only a whole transaction can have a time limit, so a short one does the waiting.
        with store.errors():
            session.run(neo4j.Query(touch, timeout=max(wait, 1))).consume()
    except TimedOut:
        raise StoreError(f"{store.name}: another command is writing to this graph; try again when it ends") from None
    holder = session.begin_transaction(timeout=0)
    store.held.callback(holder.close)
    holder.run(touch).consume()
