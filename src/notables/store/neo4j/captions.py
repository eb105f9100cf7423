"""A ``name`` for the nodes that the schema gives none, which Neo4j Browser then shows in their circles.

Without a stylesheet, Browser captions a node by its ``name``, else by its ``title``, else by whichever property comes
first. So a Name would read "1", its number of mentions, and a Mention "King". The copy exists on Neo4j alone, and is
left out of what is read back.
"""

CAPTIONED_BY = {
    "Name": "text",
    "Mention": "text",
    "Sentence": "text",
    "Correction": "kind",
    "Identifier": "id",
    "Source": "id",
    "Timeline": "id",
}
LONGEST_CAPTION = 80


def captioning(label: str, columns: list[str] | None = None) -> str:
    """The clause that captions the node ``n``. Empty if it needs none, or if its caption is not among the columns."""
    source = CAPTIONED_BY.get(label)
    needed = source and (columns is None or source in columns)
    return f"SET n.name = left(n.{source}, {LONGEST_CAPTION})" if needed else ""
