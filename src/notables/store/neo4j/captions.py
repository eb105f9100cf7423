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


def caption_of_row(label: str, columns: list[str]) -> dict[str, str]:
    """The caption as one more property of the row ``i``. That costs the server less than setting it afterwards."""
    source = CAPTIONED_BY.get(label)
    return {"name": f"left(${source}[i], {LONGEST_CAPTION})"} if source in columns else {}


def captioning(label: str) -> str:
    """The clause that captions the stored node ``n``, whose label is among `CAPTIONED_BY`."""
    return f"SET n.name = left(n.{CAPTIONED_BY[label]}, {LONGEST_CAPTION})"
