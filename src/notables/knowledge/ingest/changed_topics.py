"""Which stored topics a load can change."""

from itertools import islice

from notables.knowledge.dependencies import read_sought
from notables.knowledge.ingest.stage import Stage
from notables.knowledge.lookup import has_knowledge
from notables.store import Store, mark_stale, topic_names

_ROWS_AT_ONCE = 200_000
_CHANGED_TYPES = """
    SELECT id FROM (FROM new_types SEMI JOIN old_types USING (id) EXCEPT FROM old_types)
    UNION ALL SELECT src FROM (FROM new_subclass_of EXCEPT FROM old_subclass_of) SEMI JOIN old_types ON src = id"""


def mark_touched(store: Store, stage: Stage) -> None:
    """Mark them as stale. Call it after `writing.find_changes`, and before anything is written.

    The first knowledge changes how every topic is scored, and a changed type may be far above anyone's own.
    """
    if not (topics := topic_names(store)):
        return
    if has_knowledge(store) and not stage.count(_CHANGED_TYPES):
        sought = read_sought(store)
        while rows := list(islice(sought, _ROWS_AT_ONCE)):
            stage.insert("topic_keys", rows)
        stage.run("touched")
        topics = [topic for (topic,) in stage.rows("FROM touched_topics")]
    mark_stale(store, topics)
