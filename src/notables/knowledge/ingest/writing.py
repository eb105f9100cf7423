"""Writing the difference between what the graph holds and what it should, so that a load can be cut off anywhere.

Whatever only adds is written in bulk: a second run finds it there and adds the rest. An entity that loses an edge
or takes in another entity is changed in a transaction, since half of that would lose or double a count.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from notables.knowledge.ingest.stage import Stage, stored_name
from notables.knowledge.ingest.wikipedia_pages import write_pages
from notables.store import Store

_ROWS_AT_ONCE = 500_000
_ENTITIES_IN_A_TRANSACTION = 5_000
_NODES = {"forms": "Form", "types": "Type", "identifiers": "Identifier", "entities": "Entity"}
# For each table: its edge, and the end at which the entity is.
_EDGES = {
    "identifies": ("Identifier-IDENTIFIES-Entity", "dst"),
    "known_as": ("Entity-KNOWN_AS-Form", "src"),
    "may_be_called": ("Entity-MAY_BE_CALLED-Form", "src"),
    "is_a": ("Entity-IS_A-Type", "src"),
    "links_to": ("Article-LINKS_TO-Entity", "dst"),
    "about": ("Article-ABOUT-Entity", "dst"),
}
_PAGE_EDGES = ("links_to", "about")
_REMOVED_FORMS = "SELECT src, dst FROM removed_known_as UNION ALL FROM removed_may_be_called"
_REWRITTEN = "src IN (SELECT article FROM rewritten)"


def write(store: Store, stage: Stage) -> None:
    """Make the graph agree with the stage that `join` and `find_changes` left."""
    for table, label in _NODES.items():
        _send(stage, store.create, label, f"FROM new_{table} ANTI JOIN old_{table} USING (id)")
    _send(stage, store.merge, "Identifier", _changed("identifiers"))
    _send(stage, store.merge, "Entity", _changed("entities"))
    _send(stage, store.link, "Type-SUBCLASS_OF-Type", "FROM new_subclass_of EXCEPT FROM old_subclass_of")
    # Before any entity is deleted, since the ties that move to another are known only from its edges.
    _send(stage, store.link, "Entity-TIED_TO-Entity", "FROM added_ties")
    for (turn,) in stage.rows("SELECT DISTINCT turn FROM turns ORDER BY turn"):
        store.atomically(partial(_change_entities, store, stage, f"SELECT entity FROM turns WHERE turn = {turn}"))
    for table, (edge, end) in _EDGES.items():
        _send(stage, store.link, edge, f"FROM added_{table} WHERE {end} NOT IN (SELECT entity FROM turns)")
    # After the counts, since a page's old links are all that tells which counts it had a share in.
    write_pages(store, stage)
    for table in _PAGE_EDGES:
        _send(stage, store.link, _EDGES[table][0], f"FROM new_{table} WHERE {_REWRITTEN}")
    # Last, since a type that has changed is what brings its members into the next run.
    _send(stage, store.merge, "Type", _changed("types"))


def find_changes(stage: Stage) -> None:
    """Make the ``added_`` and ``removed_`` tables, and ``turns`` for the entities that need a transaction."""
    stage.sql("DELETE FROM losers WHERE entity NOT IN (FROM kept)")
    for table, (_, end) in _EDGES.items():
        now = f"NOT {_REWRITTEN}" if table in _PAGE_EDGES else "true"
        new, old = f"FROM new_{table} WHERE {now}", f"FROM old_{table} WHERE {now} AND {end} IN (FROM kept)"
        stage.sql(f"CREATE TABLE removed_{table} AS {old} EXCEPT {new}")
        stage.sql(f"CREATE VIEW added_{table} AS {new} {f'EXCEPT {old}' if stage.count(old) else ''}")
    losing = " UNION ".join(f"SELECT {end} FROM removed_{table}" for table, (_, end) in _EDGES.items())
    stage.sql(
        f"""CREATE TABLE turns AS
        SELECT entity, row_number() OVER (ORDER BY entity) // {_ENTITIES_IN_A_TRANSACTION} AS turn
        FROM (SELECT entity FROM losers UNION FROM unfollowed SEMI JOIN kept ON key = id UNION {losing})"""
    )
    if stage.count("FROM turns"):
        for table, (_, end) in _EDGES.items():
            stage.sql(f"CREATE TABLE turn_{table} AS FROM added_{table} WHERE {end} IN (SELECT entity FROM turns)")


def _change_entities(store: Store, stage: Stage, entities: str) -> None:
    def ids(query: str) -> list[str]:
        return [id for (id,) in stage.rows(query)]

    for table, (edge, end) in _EDGES.items():
        _send(stage, store.unlink, edge, f"FROM removed_{table} WHERE {end} IN ({entities})")
        _send(stage, store.link, edge, f"FROM turn_{table} WHERE {end} IN ({entities})")
    store.delete("Entity", ids(f"SELECT id FROM losers WHERE entity IN ({entities})"))
    store.delete("Entity", ids(f"FROM gone WHERE id IN ({entities})"))
    store.delete("Identifier", ids(f"SELECT id FROM old_identifiers WHERE id IN ({entities})"))
    for label, left, wanted in (
        ("Form", f"SELECT dst FROM ({_REMOVED_FORMS}) WHERE src IN ({entities})", "FROM new_forms"),
        (
            "Identifier",
            f"SELECT src FROM removed_identifies WHERE dst IN ({entities})",
            "SELECT src FROM new_identifies",
        ),
        (
            "Type",
            f"SELECT dst FROM removed_is_a WHERE src IN ({entities})",
            "FROM type_keys UNION SELECT dst FROM new_is_a",
        ),
    ):
        store.prune(label, ids(f"{left} EXCEPT ({wanted})"))


def _changed(table: str) -> str:
    return f"FROM new_{table} SEMI JOIN old_{table} USING (id) EXCEPT FROM old_{table}"


def _send(stage: Stage, write: Callable[[str, Any], None], name: str, query: str) -> None:
    for batch in stage.batches(query, _ROWS_AT_ONCE):
        write(name, batch.rename_columns(list(map(stored_name, batch.column_names))))
        stage.report.count("rows written", len(batch))
