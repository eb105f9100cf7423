"""Finding and grouping people, beside the stock spaCy pipeline: quality, speed and memory.

The shipped finder was trained on none of the labelled articles. They are ranked by frequency.
"""

import tempfile
from pathlib import Path

import orjson

import notables
from benchmarks.common import DATA, NOTABLES, Case, labelled_articles, run, run_stock_pipeline, score_people, show
from notables.output import write_rows

KNOWLEDGE = [DATA / "knowledge/people.csv", DATA / "wikipedia/biographies.txt.gz"]


def figures(**options: object) -> dict[str, float]:
    people = notables.rank(labelled_articles(), model="frequency", **options)
    return score_people("".join(orjson.dumps(person).decode() + "\n" for person in people))


def main() -> None:
    articles = labelled_articles()
    stock = run_stock_pipeline(*articles)
    ours = run(*NOTABLES, "rank", *articles, "--format", "jsonl", one_core=True)
    systems = {
        "stock pipeline": score_people(stock.output),
        "notables": figures(),
        "notables --paper": figures(paper=True),
    }
    with tempfile.TemporaryDirectory() as folder, notables.open_store(Path(folder) / "graph", write=True) as store:
        notables.load_knowledge(KNOWLEDGE, graph=store)
        systems["notables with knowledge"] = figures(graph=store)
    write_rows({"system": system, **measured} for system, measured in systems.items())
    print()
    show([Case("rank", "command, one core", f"{len(articles)} articles", ours, "stock pipeline", stock)])


if __name__ == "__main__":
    main()
