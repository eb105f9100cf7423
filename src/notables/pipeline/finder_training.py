"""From files of articles, labels and people to a trained person finder."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.knowledge import read_entity_table
from notables.pages import read_pages, sentences
from notables.people.finding.training.counting import KnownPerson
from notables.people.finding.training.course import Text, train
from notables.people.finding.training.vectors import read_vectors
from notables.pipeline.labels import read_labels
from notables.records import Page
from notables.report import Report
from notables.tables import read_table

STUDY_EVERY = 20
"""One background page in so many teaches the trees too, so that they know links and topics of every kind."""


def train_finder(
    articles: Iterable[Source],
    out: Source,
    *,
    background: Iterable[Source] = (),
    people: Iterable[Source] = (),
    towns: Source | None = None,
    labels: Source | None = None,
    hold_out: Source | None = None,
    vectors: Source | None = "en_core_web_lg",
    report: Report | None = None,
) -> None:
    """Train a finder for texts like ``articles``, and write it to ``out``. None of them needs labels.

    ``background`` is any other prose, the more the better, and ``people`` are entity tables of persons.
    ``towns`` is a table with the columns ``name`` and ``population``. ``labels``
    and ``hold_out`` are folders with an ``ARTICLE.tsv`` for some of the articles: the first are learnt from, and the
    articles of the second are not read at all. ``vectors`` is a spaCy pipeline with word vectors.
    Raises `InputError` for a bad file, and `ModelError` if the texts are too few to learn from.
    """
    articles, background, people, progress = list(articles), list(background), list(people), report or Report()
    labelled, held_out = _label_files(labels), _label_files(hold_out)
    inputs = [*articles, *background, *people, *filter(None, [towns]), *labelled.values(), *held_out.values()]
    with files.whole_file(out, inputs) as draft:
        persons = {
            stem: frozenset(name for label in read_labels(path) for name in label.names)
            for stem, path in labelled.items()
        }
        rows = (row for table in people for row in read_entity_table(table))
        known = [KnownPerson(row.name, row.aliases, row.sitelinks or 0) for row in rows]
        places = list(_towns(towns)) if towns else []
        sources = [source for source in files.walk(articles) if files.stem(source) not in held_out]
        if unmatched := sorted(persons.keys() - map(files.stem, sources)):
            raise InputError(labelled[unmatched[0]], "none of the articles has this name")
        texts = [
            Text(sentences(page), True, persons.get(files.stem(page.source)))
            for page in _pages(sources, "articles", progress)
        ]
        others = _pages(background, "background pages", progress)
        texts += (Text(sentences(page), at % STUDY_EVERY == 0) for at, page in enumerate(others))
        train(texts, known, places, read_vectors(vectors), progress).save(draft)


def _towns(table: Source) -> Iterator[tuple[str, int]]:
    for line, row in read_table(table, ("name", "population")):
        if not (digits := re.sub(r"[,\s]|\.0\Z", "", row["population"]) or "0").isdecimal():
            raise InputError(table, f"the population {row['population']!r} is not a whole number", line)
        yield row["name"], int(digits)


def _label_files(folder: Source | None) -> dict[str, Path]:
    found = {path.stem: path for path in sorted(Path(folder).glob("*.tsv"))} if folder else {}
    if folder and not found:
        raise InputError(folder, "not a folder with .tsv files of labels")
    return found


def _pages(sources: Iterable[Source], what: str, report: Report) -> Iterator[Page]:
    """A source that cannot be read stops the training, since the model would silently be a worse one."""
    for page in read_pages(sources):
        if not page.redirect:
            report.count(what)
            yield page
