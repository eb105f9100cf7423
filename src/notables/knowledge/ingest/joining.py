"""From a load's facts, and what the graph knew before, to what the graph should hold."""

from notables.knowledge.ingest.identity import identify
from notables.knowledge.ingest.stage import Stage
from notables.knowledge.ingest.stored_facts import Recall
from notables.knowledge.vocabulary import types_of_names
from notables.store import Store

_TYPE_KEYS = """
    SELECT value AS id FROM facts WHERE says IN ('type', 'broader')
    UNION SELECT subject FROM facts WHERE says IN ('broader', 'type_name')"""
# A type's key is among them because a Wikidata class has its name from the item of the same id.
_KEYS = """
    SELECT subject FROM facts UNION ALL SELECT value FROM facts WHERE says IN ('same', 'redirect')
    UNION ALL FROM type_keys UNION ALL SELECT dst FROM old_links_to UNION ALL FROM affected
    UNION ALL SELECT id FROM former_rows"""
_NAMED = """id IN (
    SELECT src FROM known_as WHERE dst IN (FROM named_forms)
    UNION ALL SELECT entity FROM ids WHERE key IN (FROM named_keys))"""
_CHANGED_KINDS = "SELECT id FROM kinds JOIN old_types AS old USING (id) WHERE kinds.person IS DISTINCT FROM old.person"


def join(store: Store, stage: Stage, people_only: bool, named_only: bool) -> None:
    """Leave the ``new_`` and ``old_`` tables of ``sql/graph.sql`` in the stage. Nothing is written to the graph."""
    recall = Recall(store, stage)
    recall.pages()

    stage.sql(f"CREATE TABLE type_keys AS {_TYPE_KEYS}")
    recall.hierarchy(whole=stage.count("FROM facts WHERE says = 'broader'") > 0)
    stage.run("types")
    recall.members(_CHANGED_KINDS)

    recall.entities(_KEYS)
    if stage.count("FROM former_rows"):
        stage.run("editions")
    identify(stage)
    recall.links()
    recall.types("SELECT dst FROM old_is_a UNION ALL SELECT key FROM ids WHERE standing > 2")
    stage.insert("types_of_names", [(key,) for key in types_of_names()])
    stage.run("names")
    stage.run("entities")

    if named_only:
        recall.named()
    conditions = ["true", *["person"] * people_only, *[_NAMED] * named_only]
    wanted = f"{' AND '.join(conditions)} OR id IN (SELECT entity FROM former_rows JOIN ids ON id = key)"
    stage.sql(f"CREATE TABLE kept AS SELECT id FROM entities WHERE {wanted}")
    stage.run("graph")
    recall.forms()
