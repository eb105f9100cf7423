"""Finding and grouping people, beside the stock spaCy pipeline: quality, speed and memory.

Each labelled article is read by a finder that was not trained on it, and ranked by frequency.
"""

import tempfile
from pathlib import Path

import orjson

import notables
from benchmarks.common import DATA, NOTABLES, Case, labelled_articles, run, run_stock_pipeline, score_people, show
from benchmarks.finder import held_out_finders
from notables.output import write_rows

KNOWLEDGE = [DATA / "knowledge/people.csv", DATA / "wikipedia/biographies.txt.gz"]


def figures(finders: dict[str, Path], **options: object) -> dict[str, float]:
    people = [
        person
        for article in labelled_articles()
        for person in notables.rank(article, model="frequency", finder=finders[article.stem], **options)
    ]
    return score_people("".join(orjson.dumps(person).decode() + "\n" for person in people))


def main() -> None:
    articles, finders = labelled_articles(), held_out_finders()
    stock = run_stock_pipeline(*articles)
    ours = run(*NOTABLES, "rank", *articles, "--format", "jsonl", one_core=True)
    systems = {
        "stock pipeline": score_people(stock.output),
        "notables": figures(finders),
        "notables --paper": figures(finders, paper=True),
    }
    with tempfile.TemporaryDirectory() as folder, notables.open_store(Path(folder) / "graph", write=True) as store:
        notables.load_knowledge(KNOWLEDGE, graph=store)
        systems["notables with knowledge"] = figures(finders, graph=store)
    write_rows({"system": system, **measured} for system, measured in systems.items())
    print()
    show([Case("rank", "command, one core", f"{len(articles)} articles", ours, "stock pipeline", stock)])


if __name__ == "__main__":
    main()
