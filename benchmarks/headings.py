"""Compare the index's headings with those of printed indexes: ``python -m benchmarks.headings``."""

import re
from collections.abc import Iterator
from pathlib import Path

import notables
from benchmarks import score_index
from benchmarks.common import DATA
from notables.index.glosses import filed_under
from notables.output import write_rows

BY_GIVEN_NAME = "beatrice"
"""This book's index files everyone under their given name, which is no usual convention."""


def pairs(book: Path) -> Iterator[tuple[str, notables.IndexEntry]]:
    """Each printed heading with our entry for that person, if we show them by more than one word."""
    table = book.with_suffix(".index.tsv")
    labels = score_index.read_labels(table)
    printed = dict(zip(labels, re.findall(r"^[^\t]+", table.read_text("utf-8"), re.MULTILINE), strict=True))
    ours = {
        score_index.Person(list(map(score_index.parse, entry.variants)), set(), len(entry.mentions)): entry
        for entry in notables.build_index(book).entries
        if not entry.see
    }
    for label, person in score_index.match(labels, list(ours)).items():
        if " " in ours[person].name:
            yield printed[label], ours[person]


def figures(book: Path) -> dict[str, object]:
    """The share of the people who are filed under the same word as in print."""
    found = [(filed_under(heading), entry) for heading, entry in pairs(book)]
    return {
        "book": book.stem,
        "people": len(found),
        "notables": round(sum(word == filed_under(entry.sort_name) for word, entry in found) / len(found), 3),
        "by the last word": round(sum(word == filed_under(e.name.split()[-1]) for word, e in found) / len(found), 3),
        "as written": round(sum(word == filed_under(entry.name) for word, entry in found) / len(found), 3),
    }


if __name__ == "__main__":
    rows = [figures(book) for book in sorted((DATA / "books").glob("*.htm")) if book.stem != BY_GIVEN_NAME]
    means = {key: round(sum(row[key] for row in rows) / len(rows), 3) for key in list(rows[0])[1:]}
    write_rows([*rows, {"book": "mean", **means}])
