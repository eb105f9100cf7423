"""The person finder alone, beside spaCy's small pipeline: `python -m benchmarks.finder`.

`benchmarks.people` scores whole name sets. This scores mentions, on GUM's biographies, which played no part in
building the finder.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.chains import read_gum
from benchmarks.common import DATA, NOTABLES, Case, call, labelled_articles, run, show
from notables.output import write_rows
from notables.pages import read_pages, sentences
from notables.people.finding import decide, load_finder
from notables.people.finding.model import SHIPPED, TrainedFinder
from notables.records import Mention, Sentence

SYSTEMS = {"notables": None, "spaCy": "spacy"}


def find(text: list[Sentence], spec: str | None = None) -> list[Mention]:
    return decide(load_finder(spec).propose(text), {}, {})


def _overlapping(these: list[Mention], those: list[Mention]) -> int:
    letters = {(mention.sentence, at) for mention in those for at in range(mention.start, mention.end)}
    return sum(any((mention.sentence, at) in letters for at in range(mention.start, mention.end)) for mention in these)


def on_gum(spec: str | None) -> dict[str, float]:
    """A mention is right if it overlaps one of GUM's, since GUM counts titles into names and leaves realms out."""
    counts = Counter()
    for path in sorted((DATA / "gum").glob("*.conllu.gz")):
        text, people, _ = read_gum(path)
        wanted, found = [mention for person in people for mention in person.mentions], find(text, spec)
        counts.update(wanted=len(wanted), found=len(found))
        counts.update(right=_overlapping(found, wanted), met=_overlapping(wanted, found))
    precision, recall = counts["right"] / counts["found"], counts["met"] / counts["wanted"]
    f1 = 2 * precision * recall / (precision + recall)
    return {"mentions": counts["wanted"], "precision": precision, "recall": recall, "F1": f1}


def cases() -> Iterator[Case]:
    yield Case(
        "load the finder", "API", f"{SHIPPED.stat().st_size / 1e6:.1f} MB", call(lambda: TrainedFinder.load(SHIPPED), 5)
    )
    texts = [sentences(page) for page in read_pages(labelled_articles())]
    for spec in SYSTEMS.values():
        find(texts[0][:5], spec)
    one = max(texts, key=len)
    book = [sentence for page in read_pages(DATA / "wikipedia/history-articles.txt.gz") for sentence in sentences(page)]
    for topics, with_peer in (([one], True), (texts, False), ([book], False)):
        words = sum(len(sentence.text.split()) for text in topics for sentence in text)
        ours = call(lambda topics=topics: [find(text) for text in topics])
        peer = ("spaCy's NER alone", call(lambda: find(one, "spacy"))) if with_peer else ()
        yield Case("find people", "API", f"{words:,} words in {len(topics)} topics", ours, *peer)
    with tempfile.TemporaryDirectory() as folder:
        train = (*NOTABLES, "finder", "train", "--vectors", "none", "--out", Path(folder) / "finder.json.gz")
        yield Case("finder train", "command", "274 news articles", run(*train, DATA / "news/documents.jsonl"))


def main() -> None:
    write_rows({"finder": name, **on_gum(spec)} for name, spec in SYSTEMS.items())
    print()
    show(cases())


if __name__ == "__main__":
    main()
