"""How well dates are read: years against WikiWars and in books, and eras in books whose "B.C." has been taken out.

python -m benchmarks.dates
"""

import csv
import json
import lzma
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import notables
from benchmarks.common import DATA
from notables import pages
from notables.dates import dates_of, read_dates
from notables.dates.events import event_id
from notables.output import write_rows
from notables.records import Heading, Page, Paragraph, Section, Sentence

_LABEL = re.compile(r"(BC)?(\d{4})(?:-\d\d){0,2}")
_WRITTEN_YEAR = re.compile(r"\b(\d{3})\s?B\.?C|\b(1\d{3}|20\d\d)\b")
_BC = re.compile(r"B\. ?C\. ?(?=\d)| ?B\. ?C\.")
BOOKS_BC = ("rome.htm", "text/gracchi.txt", "training/greece.txt.gz")


class Found(NamedTuple):
    """Years, at offsets into the whole text."""

    start: int
    end: int
    first: int
    last: int


def wikiwars() -> list[dict]:
    with lzma.open(DATA / "labelled/wikiwars.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def our_years(text: str) -> Iterator[Found]:
    """A heading is a short line without a full stop. The corpus has no levels, so all headings are of one."""
    sections: list[tuple[str, int, list[re.Match[str]]]] = [("", 0, [])]
    for line in re.finditer(r"\S.*", text):
        if len(line[0]) < 80 and not line[0].rstrip().endswith((".", '"', ":")):
            sections.append((line[0], line.start(), []))
        else:
            sections[-1][2].append(line)
    page = Page("", "", tuple(Section(t, 2, tuple(Paragraph(p[0]) for p in lines)) for t, _, lines in sections))
    sentences = pages.sentences(page)
    work = read_dates(sentences, [Heading(0, title, 2) for title, _, _ in sections])
    offsets = [sections[s.section][2][s.paragraph].start() + s.offset for s in sentences]
    for offset, dates in zip(offsets + [start for _, start, _ in sections], work.dates + work.headings, strict=True):
        yield from (Found(offset + d.start, offset + d.end, d.first, d.last) for d in dates if d.exact)


def last_year_written(text: str, end: int) -> int | None:
    """The baseline, which is even told where each date stands."""
    written = list(_WRITTEN_YEAR.finditer(text, 0, end + len(" B.C.")))
    return (-int(written[-1][1]) if written[-1][1] else int(written[-1][2])) if written else None


def answers(article: dict) -> Iterator[tuple[dict, int, int | None, int | None]]:
    """Each labelled day, month or year, with its true year, ours and the baseline's. Either end of a range counts."""
    found = list(our_years(article["text"]))
    for label in article["dates"]:
        if match := _LABEL.fullmatch(label.get("val", "")):
            year = -int(match[2]) if match[1] else int(match[2])
            ours = [y for f in found if f.start < label["end"] and label["start"] < f.end for y in (f.first, f.last)]
            answer = year if year in ours else ours[0] if ours else None
            yield label, year, answer, last_year_written(article["text"], label["end"])


def year_rows() -> Iterator[dict[str, object]]:
    articles = wikiwars()
    for part, chosen in (("tuned on (odd)", articles[::2]), ("kept apart (even)", articles[1::2]), ("all", articles)):
        rows = [row for article in chosen for row in answers(article)]
        for method, column in (("notables", 2), ("the last year written", 3)):
            given = sum(row[column] is not None for row in rows)
            right = sum(row[column] == row[1] for row in rows)
            figures = {"right of all": f"{right / len(rows):.3f}", "right of given": f"{right / given:.3f}"}
            yield {"articles": part, "method": method, "dates": len(rows), **figures}


def missing_year_rows() -> Iterator[dict[str, object]]:
    """The months and days that books write without a year, against model-labelled years."""
    counts = {"yes": Counter[str](), "no": Counter[str]()}
    with (Path(__file__).with_name("labels") / "missing-years.csv").open(encoding="utf-8") as table:
        for file, labels in groupby(csv.DictReader(table), lambda label: label["file"]):
            topic = next(notables.rank_sources(DATA / "books" / file, workers=1)).topic
            dated = zip(topic.sentences, dates_of(topic).dates, strict=True)
            ours = {event_id(sentence.text, date.start): date for sentence, dates in dated for date in dates}
            for label in labels:
                date = ours.get(label["date"])
                is_right = date and label["year"] in (str(date.first), str(date.last))
                counts[label["tuned_on"]]["right" if is_right else "wrong" if date else "no year"] += 1
    for tuned_on, own in counts.items():
        yield {"tuned on": tuned_on, "dates": own.total(), **{key: own[key] for key in ("right", "wrong", "no year")}}


def era_rows() -> Iterator[dict[str, object]]:
    """Every "B.C." is blanked, and the years that had one should still be read as BC."""
    for book in BOOKS_BC:
        texts = [s.text for page in pages.read_pages(DATA / "books" / book) for s in pages.sentences(page)]
        written = read_dates([Sentence(text) for text in texts]).dates
        blanked = read_dates([Sentence(_BC.sub("", text)) for text in texts]).dates
        counts: Counter[str] = Counter()
        for text, before, after in zip(texts, written, blanked, strict=True):
            years = {date.first for date in after}
            for year in (date.first for date in before if date.exact and _BC.search(text, date.start, date.end)):
                counts["BC" if year in years else "AD" if -year in years else "not read"] += 1
        yield {"book": book, "years": counts.total(), **{key: counts[key] for key in ("BC", "AD", "not read")}}


if __name__ == "__main__":
    write_rows(year_rows())
    write_rows(missing_year_rows())
    write_rows(era_rows())
