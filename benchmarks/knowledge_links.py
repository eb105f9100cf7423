"""How many people of history articles get an entity, and how often it is the one that Wikipedia links to.

The knowledge is the table of 250,000 people. ``--fit`` first learns the linker's weights again, from other pages than
those that are scored. Give a folder to keep the graph of the table in, to run again quickly.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from benchmarks import linking_fit
from benchmarks.common import DATA, labelled_articles
from benchmarks.linking_data import DEVELOPMENT, PEOPLE, TEST, TRAINING, Example, examples, right_entities
from notables import open_store
from notables.knowledge import has_knowledge, load_knowledge, meanings
from notables.knowledge.linking import choice
from notables.learn.model_files import save_model
from notables.names.parts import parse
from notables.output import write_rows
from notables.pipeline import load_topics
from notables.records import Topic
from notables.store import Store


def linked(_: Store, topics: Sequence[Topic]) -> dict[str, str]:
    return {s.id: s.entity for topic in topics for s in topic.name_sets if s.entity}


def most_famous(store: Store, topics: Sequence[Topic]) -> dict[str, str]:
    """The baseline: whoever has the most sitelinks among those who go by the set's fullest known name."""
    sets = [name_set for topic in topics for name_set in topic.name_sets]
    known = meanings(store, (name for name_set in sets for name in name_set.variants))
    fullest = {s.id: max((n for n in s.variants if n in known), key=lambda n: parse(n).size, default="") for s in sets}
    return {id: max(known[name], key=lambda m: m.sitelinks).entity for id, name in fullest.items() if name}


def scores(store: Store, hidden: Sequence[Example]) -> Iterator[dict[str, object]]:
    labelled = labelled_articles()
    others = sorted(set((DATA / "history/articles").glob("*.txt")) - set(labelled))
    articles = {
        name: list(chain.from_iterable(load_topics(store, paths, workers=1)))
        for name, paths in (("14 labelled", labelled), ("other articles", others))
    }
    right, strictly = right_entities(store, hidden), right_entities(store, hidden, strict=True)
    for name, link in (("notables", linked), ("most famous", most_famous)):
        judged = {id: entity for id, entity in link(store, [e.topic for e in hidden]).items() if id in right}
        hits = sum(entity in right[id] for id, entity in judged.items())
        yield {
            "method": name,
            "links judged": len(judged),
            "precision": hits / len(judged),
            "by exact title": sum(entity in strictly[id] for id, entity in judged.items()) / len(judged),
            "recall": hits / sum(map(bool, right.values())),
        } | {
            f"linked, {kind}": len(link(store, topics)) / sum(len(topic.name_sets) for topic in topics)
            for kind, topics in articles.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        table, copy = options.folder or Path(scratch) / "table", Path(scratch) / "copy"
        with open_store(table, write=True) as store:
            if not has_knowledge(store):
                load_knowledge(store, PEOPLE)
            if options.fit:
                with open_store(None) as without_knowledge:
                    weights = linking_fit.fit(linking_fit.cases(store, list(examples(without_knowledge, TRAINING))))
                save_model(choice.WEIGHTS_FILE, choice.KIND, choice.FORMAT, {"weights": weights})
                choice.weights.cache_clear()
        with open_store(shutil.copytree(table, copy), write=True) as store:
            write_rows(scores(store, list(examples(store, DEVELOPMENT if options.development else TEST))))


if __name__ == "__main__":
    main()
