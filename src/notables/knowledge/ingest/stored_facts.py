"""Bringing what the graph already holds about a load's entities into its stage."""

from notables.knowledge.ingest.stage import Stage, stored_name
from notables.store import Store, seek

_IDS_AT_ONCE = 20_000
_MOST_NODES_SCANNED = 500_000
_KNOWLEDGE_PAGE = "WHERE a.id STARTS WITH 'about:'"
_LINK = "a.id, e.id, r.anchors"


class StoredFacts:
    """Fills the ``old_`` tables of a stage, by index seeks."""

    def __init__(self, store: Store, stage: Stage) -> None:
        self._store, self._stage = store, stage
        self._sizes: dict[str, int] = {}

    def pages(self) -> None:
        self._nodes("old_articles", "Article", "SELECT article FROM pages")
        pattern = "(a:Article {id: key})-[r:LINKS_TO]->(e:Entity)"
        self._seek("old_links_to", "SELECT id FROM old_articles", f"{pattern} RETURN {_LINK}")

    def hierarchy(self, whole: bool) -> None:
        """The load's types. With ``whole``, also every type below them, whose members may turn out to be persons."""
        self._nodes("old_types", "Type", "FROM type_keys")
        upward = "(t:Type {id: key})-[:SUBCLASS_OF]->(b:Type) RETURN t.id, b.id"
        self._seek("old_subclass_of", "SELECT subject FROM facts WHERE says = 'broader'", upward, "Type")
        self._stage.sql("CREATE TABLE visited (id VARCHAR)")
        below = "(b:Type {id: key})<-[:SUBCLASS_OF]-(t:Type) RETURN t.id, b.id"
        front = """SELECT id FROM old_types WHERE NOT is_item(id) AND NOT starts_with(id, 'Category:')
            EXCEPT FROM visited"""
        while whole and self._stage.count(front):
            self._seek("old_subclass_of", front, below)
            self._stage.sql(f"INSERT INTO visited {front}")
            self.types("SELECT src FROM old_subclass_of")

    def types(self, ids: str) -> None:
        self._nodes("old_types", "Type", f"FROM ({ids}) EXCEPT SELECT id FROM old_types")

    def members(self, types: str) -> None:
        self._seek("affected", types, "(t:Type {id: key})<-[:IS_A]-(e:Entity) RETURN e.id")

    def entities(self, keys: str) -> None:
        """The entities that have one of these keys, each with all of its ids, names, ties and types."""
        found, entity = "SELECT id FROM old_entities", "(e:Entity {id: key})"
        self._nodes("old_identifiers", "Identifier", keys)
        identified = "(i:Identifier {id: key})-[:IDENTIFIES]->(e:Entity) RETURN e.id"
        self._seek("identified", "SELECT id FROM old_identifiers", identified)
        self._nodes("old_entities", "Entity", f"FROM ({keys}) UNION ALL FROM identified")
        self._seek("old_identifies", found, f"{entity}<-[:IDENTIFIES]-(i:Identifier) RETURN i.id, e.id")
        # A load that was cut off while an entity changed its id has left nodes of both labels.
        others = f"SELECT src FROM old_identifies UNION {found} EXCEPT FROM ({keys})"
        self._nodes("old_identifiers", "Identifier", others)
        self._nodes("old_entities", "Entity", f"FROM ({others}) EXCEPT {found}")
        names = "e.id, f.id, r.text, r.source, r.links, r.standing"
        self._seek("old_known_as", found, f"{entity}-[r:KNOWN_AS]->(f:Form) RETURN {names}")
        self._seek("old_may_be_called", found, f"{entity}-[:MAY_BE_CALLED]->(f:Form) RETURN e.id, f.id")
        self._seek("old_ties", found, f"{entity}-[r:TIED_TO]->(o:Entity) RETURN e.id, o.id, r.kind")
        self._seek("old_ties", found, f"{entity}<-[r:TIED_TO]-(o:Entity) RETURN o.id, e.id, r.kind")
        self._seek("old_is_a", found, f"{entity}-[r:IS_A]->(t:Type) RETURN e.id, t.id, r.sources")

    def links(self) -> None:
        """The pages that link to the entities to be counted again, or are about them."""
        if self._size("Article"):
            ids = "SELECT id FROM old_entities JOIN ids ON id = key WHERE entity IN (FROM recounted)"
            entity = "(e:Entity {id: key})"
            self._seek("old_links_to", ids, f"{entity}<-[r:LINKS_TO]-(a:Article) {_KNOWLEDGE_PAGE} RETURN {_LINK}")
            self._seek("old_about", ids, f"{entity}<-[:ABOUT]-(a:Article) {_KNOWLEDGE_PAGE} RETURN a.id, e.id")

    def forms(self) -> None:
        self._stage.sql("INSERT INTO old_forms SELECT dst FROM old_known_as UNION SELECT dst FROM old_may_be_called")
        self._nodes("old_forms", "Form", "FROM new_forms EXCEPT FROM old_forms")

    def named(self) -> None:
        """The forms of the loaded articles' names, and the pages that they link to."""
        self._read("named_forms", "MATCH (:Name)-[:HAS_FORM]->(f:Form) RETURN DISTINCT f.id")
        self._read("named_keys", "MATCH (:Topic)<-[:COVERS]-(:Article)-[:LINKS_TO]->(e:Entity) RETURN DISTINCT e.id")

    def _nodes(self, table: str, label: str, ids: str) -> None:
        described = self._stage.sql(f"FROM {table} LIMIT 0").description
        columns = ", ".join(f"n.{stored_name(column)}" for column, *_ in described)
        self._seek(table, ids, f"(n:{label} {{id: key}}) RETURN {columns}", label)

    def _seek(self, table: str, ids: str, match: str, label: str | None = None) -> None:
        """Run ``match`` for each id. Where the graph has far fewer nodes of the ``label``, ask it for theirs first."""
        if label and not self._size(label):
            return
        self._stage.sql(f"CREATE OR REPLACE TABLE sought AS SELECT DISTINCT id FROM ({ids}) AS given(id)")
        if label and self._size(label) < min(self._stage.count("FROM sought"), _MOST_NODES_SCANNED):
            self._stage.sql("CREATE OR REPLACE TABLE present (id VARCHAR)")
            self._read("present", f"MATCH (n:{label}) RETURN n.id")
            self._stage.sql("DELETE FROM sought WHERE id NOT IN (FROM present)")
        for batch in self._stage.batches("FROM sought", _IDS_AT_ONCE):
            rows = seek(self._store, f"UNWIND $ids AS key MATCH {match}", batch["id"].to_pylist())
            self._stage.insert(table, [row.values() for row in rows])

    def _read(self, table: str, cypher: str) -> None:
        self._stage.insert(table, [row.values() for row in self._store.read(cypher)])

    def _size(self, label: str) -> int:
        if label not in self._sizes:
            self._sizes[label] = self._store.read(f"MATCH (n:{label}) RETURN count(n) AS n")[0]["n"]
        return self._sizes[label]
