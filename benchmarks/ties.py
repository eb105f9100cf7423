"""Family ties from the text, against those that people labelled in Re-DocRED, beside a simple rule.

The patterns were written with the development split in view. Many of the labelled ties are only implied.
"""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import orjson

import notables
from benchmarks.common import DATA
from notables import files
from notables.output import write_rows
from notables.records import Topic

Stated = tuple[str, str, str]
FAMILY = {"father": "parent", "mother": "parent", "spouse": "spouse", "sibling": "sibling"}
WORDS = {"son|daughter": "parent", "wife|husband|married": "spouse", "brother|sister": "sibling"}


def passages() -> Iterator[tuple[dict, Topic]]:
    rows = [orjson.loads(line) for _, line in files.lines(DATA / "labelled/redocred-people.jsonl.xz")]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "passages.jsonl"
        source.write_bytes(b"".join(orjson.dumps({"title": r["id"], "text": r["text"]}) + b"\n" for r in rows))
        topics = {ranking.topic.name: ranking.topic for ranking in notables.rank_sources(source, model="frequency")}
    return ((row, topics[row["id"]]) for row in rows if row["id"] in topics)


def labelled(row: dict) -> set[Stated]:
    ties = {(one, FAMILY[kind], other) for one, kind, other in row["relations"] if kind in FAMILY}
    return set(map(_once, ties | {(other, "parent", one) for one, kind, other in row["relations"] if kind == "child"}))


def in_labels(row: dict, topic: Topic, ties: list[Stated]) -> set[Stated]:
    """With each name set as the labelled person whose names fit it best. One who is nobody keeps its own id."""
    written = [(row["text"][start:end], person) for start, end, person in row["persons"]]
    who = {}
    for name_set in topic.name_sets:
        own = name_set.own_name
        fitting = (
            Counter(person for text, person in written if text == own),
            Counter(person for text, person in written if own in text),
            Counter(person for text, person in written if text in name_set.variants),
            Counter(person for text, person in written if text in own),
        )
        best = next(filter(None, fitting), {})
        who[name_set.id] = max(best, key=best.get, default=name_set.id)
    return {_once((who[one], kind, who[other])) for one, kind, other in ties if kind != "successor"}


def by_the_word_between(topic: Topic) -> list[Stated]:
    """The baseline: two names in a row with a word of kinship between them."""
    named = sorted((mention, person.id) for person in topic.name_sets for mention in person.mentions)
    return [
        (one, kind, other)
        for (first, one), (second, other) in pairwise(named)
        for words, kind in WORDS.items()
        if first.sentence == second.sentence
        and one != other
        and re.search(rf"\b(?:{words})\b", topic.sentences[first.sentence].text[first.end : second.start])
    ]


def _once(tie: Stated) -> Stated:
    return tie if tie[1] == "parent" else min(tie, tie[::-1])


def main() -> None:
    counts: Counter[tuple[str, str, str]] = Counter()
    for row, topic in passages():
        wanted = labelled(row)
        for way, ties in (("word between", by_the_word_between(topic)), ("notables", [t[:3] for t in topic.ties])):
            found = in_labels(row, topic, ties)
            for what, some in (("found", found), ("wanted", wanted), ("right", found & wanted)):
                counts[row["split"], way, what] += len(some)
    write_rows(
        {
            "split": split,
            "way": way,
            "ties": counts[split, way, "found"],
            "precision": counts[split, way, "right"] / counts[split, way, "found"],
            "recall": counts[split, way, "right"] / counts[split, way, "wanted"],
        }
        for split, way in dict.fromkeys(key[:2] for key in counts)
    )


if __name__ == "__main__":
    main()
