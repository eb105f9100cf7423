"""From a load's facts, and what the graph knew before, to what the graph should hold."""

from notables.knowledge.ingest.identity import identify
from notables.knowledge.ingest.stage import Stage
from notables.knowledge.ingest.stored_facts import StoredFacts
from notables.knowledge.kinds import IdKind, NameKind
from notables.knowledge.variants import FAMOUS, VERY_FAMOUS, derived_forms
from notables.knowledge.vocabulary import types_of_names
from notables.store import Store

_TYPE_KEYS = """
    SELECT value AS id FROM facts WHERE says IN ('type', 'broader')
    UNION SELECT subject FROM facts WHERE says IN ('broader', 'type_name')"""
# A type's key is among them because a Wikidata class has its name from the item of the same id.
_KEYS = """
    SELECT subject FROM facts UNION ALL SELECT value FROM facts WHERE says IN ('same', 'redirect') OR is_tie(says)
    UNION ALL FROM type_keys UNION ALL SELECT dst FROM old_links_to UNION ALL FROM affected
    UNION ALL SELECT id FROM former_rows"""
_NAMED = """id IN (
    SELECT src FROM known_as WHERE dst IN (FROM named_forms)
    UNION ALL SELECT entity FROM ids WHERE key IN (FROM named_keys))"""
# Whoever a user lists without sitelinks counts as famous. Two plain words give no further form, but for the famous.
_WITH_DERIVED_FORMS = f"""
    SELECT id, name, coalesce(sitelinks, if(id IN (FROM listed), {VERY_FAMOUS}, 0)) AS fame FROM entities
    WHERE person AND name IS NOT NULL AND id IN (FROM kept)
        AND (fame >= {FAMOUS} OR NOT regexp_full_match(name, '[A-Z][a-z]+ [A-Z][a-z]+'))"""
_NAMES_AT_ONCE = 50_000
_CHANGED_KINDS = "SELECT id FROM kinds JOIN old_types AS old USING (id) WHERE kinds.person IS DISTINCT FROM old.person"


def join(store: Store, stage: Stage, people_only: bool, named_only: bool) -> None:
    """Leave the ``new_`` and ``old_`` tables of ``sql/graph.sql`` in the stage. Nothing is written to the graph."""
    stored = StoredFacts(store, stage)
    stored.pages()

    stage.sql(f"CREATE TABLE type_keys AS {_TYPE_KEYS}")
    stored.hierarchy(whole=stage.count("FROM facts WHERE says = 'broader'") > 0)
    stage.run("types")
    stored.members(_CHANGED_KINDS)

    stored.entities(_KEYS)
    if stage.count("FROM former_rows"):
        stage.run("editions")
    stage.run("key_sources")
    identify(stage)
    stored.links()
    stored.types(f"SELECT dst FROM old_is_a UNION ALL SELECT key FROM ids WHERE id_kind > {IdKind.TABLE_ID:d}")
    stage.insert("types_of_names", [(key,) for key in types_of_names()])
    stage.run("names")
    stage.run("entities")

    if named_only:
        stored.named()
    conditions = ["true", *["person"] * people_only, *[_NAMED] * named_only]
    wanted = f"{' AND '.join(conditions)} OR id IN (SELECT entity FROM former_rows JOIN ids ON id = key)"
    stage.sql(f"CREATE TABLE kept AS SELECT id FROM entities WHERE {wanted}")
    _derive_forms(stage)
    stage.run("graph")
    stage.run("ties")
    stored.forms()


def _derive_forms(stage: Stage) -> None:
    stage.sql(f"CREATE TABLE listed AS SELECT src FROM known_as WHERE name_kind = {NameKind.TABLE_NAME:d}")
    for batch in stage.batches(_WITH_DERIVED_FORMS, _NAMES_AT_ONCE):
        people = zip(*(column.to_pylist() for column in batch.columns), strict=True)
        stage.insert("derived_forms", [(id, form) for id, name, fame in people for form in derived_forms(name, fame)])
