"""Small articles written on the spot."""

import pytest

import notables


@pytest.fixture
def write(tmp_path):
    def write(text, name="Story.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def people(sources, **options):
    """Each person's name with how often they are mentioned."""
    return {person.name: person.mentions for person in notables.rank(sources, model="frequency", **options)}


def stored_people(graph):
    rows = notables.query("MATCH (p:NameSet) RETURN p.topic AS topic, p.name AS name, p.mentions AS n", graph=graph)
    return {(row["topic"], row["name"], row["n"]) for row in rows}
