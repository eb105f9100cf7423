"""Score the choice on texts that it has not learnt from: python -m benchmarks.choice.scoring

Each indexed book is scored by a chooser that was trained without it. The biographies are a third of the collection,
less any that the shipped chooser has read.
"""

import gzip
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import numpy as np

import notables
from benchmarks import score_index
from benchmarks.choice.examples import is_named_by, usual_surname
from benchmarks.choice.texts import SOURCES, Commonest, Found, as_indexed, find, index_labels
from benchmarks.choice.training import FOLDS, Lesson, fold_of, lessons, train, training_texts
from notables.names.parts import parse
from notables.output import write_rows
from notables.people.choosing.model import Chooser, calibrated, shipped_chooser
from notables.people.subject import titled_name

CONFIDENCES = (0, 0.7, 0.8, 0.9, 0.95, 1)


def index_figures(books: Sequence[Found], chooser_of) -> dict[str, float]:
    figures = []
    for book in books:
        rows = defaultdict(list)
        for person in book.people(chooser_of(book)):
            rows[person.name] += person.mentions
        people = [as_indexed(book.topic, name, mentions) for name, mentions in sorted(rows.items())]
        figures.append(score_index.score(index_labels(book), people))
    return {key: round(mean(own[key] for own in figures if own[key] is not None), 3) for key in figures[0]}


def reliability(examples: Sequence[Lesson], choosers: Sequence[Chooser]) -> Iterator[dict[str, object]]:
    """How often the choices in books are right at each level of confidence, by a chooser that has not read the book."""
    found = []
    for _, fold, (options, _, right, weight) in (own for own in examples if own.kind in ("index", "labels")):
        chances = choosers[fold].chances(options)
        best = np.lexsort((-chances, options.question))[options.starts]
        found.append((calibrated(chances[best]), right[best], weight))
    confidence, right, weight = map(np.concatenate, zip(*found, strict=True))
    for low, high in pairwise(CONFIDENCES):
        own = weight * (low < confidence) * (confidence <= high)
        means = (round(np.average(values, weights=own), 2) for values in (confidence, right))
        yield {
            "up to": high,
            "mentions": int((own > 0).sum()),
            **dict(zip(("confidence", "right"), means, strict=True)),
        }


def first_rows(chooser, learnt_from: set[str]) -> Iterator[notables.Person]:
    """The top row of each biography that is scored."""
    documents = gzip.decompress(SOURCES["biographies"][0].read_bytes()).decode().split("</doc>\n")[1::3]
    kept = [text for text in documents if (title := re.search(r'title="(.*)">', text)) and title[1] not in learnt_from]
    with tempfile.TemporaryDirectory() as folder, patch("notables.people.sets.shipped_chooser", lambda: chooser):
        path = Path(folder) / "biographies.txt"
        path.write_text("".join(f"{text}</doc>\n" for text in kept), "utf-8")
        yield from (person for person in notables.rank(path, workers=1) if person.rank == 1)


def kept_by_the_subject(biographies: Sequence[Found], chooser) -> Iterator[bool]:
    """For each bare surname just after a namesake is named, whether the subject gets it.

    The chooser sees no title: only the subject's opening mention, and the few sentences around the namesake.
    """
    for found in biographies:
        grouper, usual = usual_surname(found)
        if not usual:
            continue
        subject = grouper.components.of[grouper.subject.names[0].id]
        namesakes = {m.sentence for person in usual.fits if person is not subject for m in person.mentions}
        for at in sorted(namesakes - {0, 1})[:3]:
            near = [m for m in grouper.story.mentions if at - 2 <= m.sentence <= at + 4 and m.sentence]
            passage = Found(replace(found.topic, name=""), sorted({subject.mentions[0], *near}))
            own = next(person.mentions for person in passage.people(chooser) if subject.mentions[0] in person.mentions)
            yield from (m in own for m in near if m in usual.short.mentions and not m.title and m.sentence >= at)


def is_the_subject(person: notables.Person) -> bool:
    """By the title alone: the row has the title's name, or is shown as no more than its own name, as "Christina" is."""
    return is_named_by(person.topic, person.variants) or parse(titled_name(person.topic)).core == (
        parse(person.name).core if not parse(person.name).numbers else None
    )


def main() -> None:
    texts = training_texts()
    examples, books = list(lessons(texts)), texts["indexed books"]
    choosers = [train(examples, fold) for fold in range(FOLDS)]
    learnt_from = {found.topic.name for own in texts.values() for found in own}
    unread = [found for found in find(SOURCES["biographies"])[2::3] if found.topic.name not in learnt_from]
    systems = {
        "commonest namesake": (Commonest(), lambda _: Commonest()),
        "learnt choice": (shipped_chooser(), lambda book: choosers[fold_of(book)]),
    }
    write_rows(
        {
            "system": system,
            "subject first": round(mean(map(is_the_subject, first_rows(chooser, learnt_from))), 3),
            "keeps the surname": round(mean(kept_by_the_subject(unread, chooser)), 3),
            **index_figures(books, chooser_of),
        }
        for system, (chooser, chooser_of) in systems.items()
    )
    write_rows(reliability(examples, choosers))


if __name__ == "__main__":
    main()
