"""Pronoun chains against GUM's coreference: `python -m benchmarks.chains`.

The names are GUM's own, so that this measures the chains and not the finder. The rules were written with every other
biography in view; the rest are the test.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import DATA
from notables import files
from notables.learn.statistics import selection
from notables.output import write_rows
from notables.people.chains import resolve_pronouns
from notables.records import Mention, NameSet, Sentence

PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
BRACKET = re.compile(r"\((\d+)-(\w+)-[^-]+-[^-]+-[^-]+-[^-]+-[^()]*(\))?|(\d+)\)")
Places = dict[tuple[int, int], str]


def read_gum(path: Path) -> tuple[list[Sentence], list[NameSet], Places]:
    """The sentences, the named people, and the person behind each pronoun by its sentence and start."""
    sentences, mentions, pronouns = [], defaultdict(list), {}
    for block in files.read_text(path).split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line.split("\t")[0].isdigit()]
        text, starts = "", []
        for row in rows:
            starts.append(len(text))
            text += row[1] + ("" if "SpaceAfter=No" in row[9] else " ")
        for person, first, last in _person_spans(rows):
            if first == last and rows[first][1].lower() in PRONOUNS:
                pronouns[len(sentences), starts[first]] = person
            elif name := _name(rows, first, last):
                start, end = starts[name[0]], starts[name[-1]] + len(rows[name[-1]][1])
                mentions[person].append(Mention(len(sentences), start, end, text[start:end]))
        sentences.append(Sentence(text))
    people = [NameSet(person, found[0].name, (), tuple(found)) for person, found in mentions.items()]
    return sentences, people, {place: person for place, person in pronouns.items() if person in mentions}


def _person_spans(rows: list[list[str]]) -> Iterator[tuple[str, int, int]]:
    opened = defaultdict(list)
    for number, row in enumerate(rows):
        marks = dict(mark.split("=", 1) for mark in row[9].split("|") if "=" in mark).get("Entity", "")
        for entity, kind, closed_at_once, closed in BRACKET.findall(marks):
            if entity:
                opened[entity].append((kind, number))
            if (closed_at_once or closed) and opened[entity or closed]:
                kind, first = opened[entity or closed].pop()
                if kind == "person":
                    yield entity or closed, first, number


def _name(rows: list[list[str]], first: int, last: int) -> list[int]:
    """The words of the span's head name, if its head is a singular proper noun that heads no list."""
    span = range(first, last + 1)
    head = next((i for i in span if int(rows[i][6]) - 1 not in span), first)
    below = {i: rows[i][7] for i in span if int(rows[i][6]) - 1 == head}
    if rows[head][4] != "NNP" or "conj" in below.values():
        return []
    return [head, *(i for i, relation in below.items() if relation == "flat")]


def nearest_name(people: list[NameSet], places: Places) -> Places:
    names = sorted(((m.sentence, m.start), person.id) for person in people for m in person.mentions)
    return {place: before[-1] for place in places if (before := [person for at, person in names if at < place])}


def main() -> None:
    counts = defaultdict(Counter)
    for number, path in enumerate(sorted((DATA / "gum").glob("*.conllu*"))):
        sentences, people, gold = read_gum(path)
        ours = {(p.sentence, p.start): people[p.person].id for p in resolve_pronouns(sentences, people)}
        for system, found in ("salience rules", ours), ("nearest name", nearest_name(people, gold | ours)):
            right = sum(gold.get(place) == person for place, person in found.items())
            counts["test" if number % 2 else "development", system].update(right=right, found=len(found), all=len(gold))
    write_rows(
        {"part": part, "system": system, "pronouns": c["all"], **selection(c["right"], c["found"], c["all"])._asdict()}
        for (part, system), c in counts.items()
    )


if __name__ == "__main__":
    main()
