"""Count the words that Wikipedia joins to each year, and what follows each word.

`python -m benchmarks.renown` writes both shipped tables.
"""

import re

from benchmarks.common import DATA
from benchmarks.key_events import documents, held_out_texts, training_texts
from notables.dates.events.bonds import count_bonds
from notables.timeline.renown import count_renown

FILES = ("history-articles", "biographies", "linked-articles")
LINK = re.compile(r"</?a[^>]*>")
SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2}[.!?]) (?=[A-Z])|\n")


def works():
    """Without the labelled texts, and without any other history of a held-out topic."""
    labelled = {text.title for text in training_texts()}
    topics = "|".join(text.name.removeprefix("History_of_").replace("_", " ") for text in held_out_texts())
    held_out = re.compile(rf"(?i)(?:history|conquest|contribution) .*(?:{topics})")
    found = {title: text for name in FILES for title, text in documents(DATA / "wikipedia" / f"{name}.txt.gz").items()}
    for title, text in found.items():
        if title not in labelled and not held_out.search(title):
            yield SENTENCE_END.split(LINK.sub("", text))


if __name__ == "__main__":
    count_renown(works())
    count_bonds(sentence for work in works() for sentence in work)
