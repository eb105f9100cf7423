"""Train the shipped stream model: `python -m benchmarks.stream_model`."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks import stream_data as data
from notables import Report
from notables.learn.model_files import save_model
from notables.stream import Followed, read_entities
from notables.stream.background import with_background
from notables.stream.learned.evidence import Describer
from notables.stream.learned.fitting import UNJUDGED, RatedPairs, fit_trees, tabulate, tune_threshold
from notables.stream.learned.forms import FormKind
from notables.stream.learned.model import SHIPPED, Model
from notables.stream.methods.settings import DEFAULT, MODEL_FORMAT, MODEL_KIND


def news_entities(graph):
    """The same entities as users may give them. The model learns from all three, so that it needs none of them."""
    table = read_entities(data.NEWS / "entities.csv")
    titles = [Followed.from_title(entity.id) for entity in table]
    return {"table": table, "titles": titles, "graph": with_background(table, graph, Report())}


def news_table(entities):
    """With the documents once more without their titles, as plain text files often are."""
    describers = [Describer(given, data.vocabulary()) for given in entities.values()]
    tables = [tabulate(describer, data.news(), weight=0.25) for describer in describers]
    return RatedPairs.joined([*tables, tabulate(describers[0], untitled(data.news()), weight=0.25), strangers()])


def strangers():
    """People of `people.csv` whom a news document does not name in full, and was not judged for: "Hurricane Wilma"."""
    people = read_entities(data.PEOPLE)
    titles = [Followed.from_title(person.id) for person in people]
    table = RatedPairs.joined(
        [tabulate(Describer(given, data.vocabulary()), data.news()) for given in (people, titles)]
    )
    kind, words = table.features["kind"], table.features["form_words"]
    table = table.only((table.ratings == UNJUDGED) & ((kind > FormKind.TURNED) | (words == 1)))
    return table._replace(groups=np.arange(len(table.groups)), weights=2 * table.weights)


def untitled(examples):
    return [example._replace(document=example.document._replace(title="")) for example in examples]


def link_tables(graph):
    namesakes, everyday = data.namesakes(), data.everyday()
    examples = data.passages("train", namesakes)
    return [
        tabulate(Describer(namesakes, data.vocabulary()), examples, weight=0.25),
        tabulate(Describer(with_background(namesakes, graph, Report()), data.vocabulary()), examples, weight=0.25),
        tabulate(Describer(everyday, data.vocabulary()), data.passages("train", everyday)[::2], weight=0.5),
    ]


def main():
    with tempfile.TemporaryDirectory() as folder:
        graph = data.build_graph(Path(folder) / "graph")
        news, links = news_table(news_entities(graph)), link_tables(graph)
    model = Model(fit_trees(news, links), tune_threshold(news, links), data.vocabulary())
    save_model(SHIPPED, MODEL_KIND, MODEL_FORMAT, {"method": DEFAULT, **model.to_data()})
    print(f"{SHIPPED.name}: {SHIPPED.stat().st_size:,} bytes, alerts above {model.threshold}")


if __name__ == "__main__":
    main()
