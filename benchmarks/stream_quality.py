"""All six stream methods on the judged news and on namesakes: `python -m benchmarks.stream_quality`.

Whatever learns is cross-validated by document, over several deals of the folds, and never sees the test pages.
"""

import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks import stream_data as data
from benchmarks.stream_model import link_tables, news_entities, news_table, untitled
from benchmarks.stream_people import described, people
from notables import Report
from notables.learn.statistics import group_folds
from notables.output import write_rows
from notables.stream import Settings
from notables.stream.background import with_background
from notables.stream.learned.evidence import Describer
from notables.stream.learned.fitting import fit_trees
from notables.stream.learned.model import Learned, Model, shipped
from notables.stream.methods.affixes import Affixes, PrefixSuffix
from notables.stream.methods.base import TOP_SCORE, NameMatch, whole_score
from notables.stream.methods.dictionary import Dictionary
from notables.stream.methods.disambiguator import Disambiguator
from notables.stream.methods.settings import PRESETS
from notables.stream.methods.trigrams import LanguageModel, Trigrams
from notables.stream.scoring import score_rows
from notables.text import title_key

FOLDS, DEALS, SMITHS = 5, 2, 10
OPEN_CUT_OFF = 5000
"""A perplexity that lets most documents through, so that the run's cut-offs do the tuning."""


def rows_of(method, examples):
    """What `stream run` would write."""
    documents = [example.document for example in examples]
    scored = zip(documents, method.score(documents), strict=True)
    hits = [(document.id, method.entities[hit[0]], hit[1]) for document, found in scored for hit in found]
    highest = defaultdict(lambda: method.floor)
    for _, entity, score in hits:
        highest[entity.id] = 1 if method.floor is None else max(highest[entity.id], score)
    return [(id, entity.id, whole_score(score / highest[entity.id])) for id, entity, score in hits if not entity.rival]


def unlearned(entities):
    methods = {"name": NameMatch(entities), "disambiguator": Disambiguator(entities, Settings().context)}
    return methods | {name: Dictionary(entities, settings) for name, settings in PRESETS.items()}


def supervised(entities, examples):
    trigrams = Trigrams.learn(entities, examples)
    return {
        "prefix-suffix": PrefixSuffix(entities, Affixes.learn(entities, examples)),
        "trigram, 100": LanguageModel(entities, trigrams, Settings().perplexity),
        f"trigram, {OPEN_CUT_OFF}": LanguageModel(entities, trigrams, OPEN_CUT_OFF),
    }


def best_f(rows, examples, level, unjudged_wrong, without=None):
    judged = {(e.document.id, entity): r for e in examples for entity, r in e.ratings.items() if r != without}
    return score_rows("", rows, judged, unjudged_wrong, Report()).best(level).f


def on_news(entities, table, links):
    news = data.news()
    runs = defaultdict(lambda: defaultdict(list))
    for given in ("table", "graph"):
        for name, method in unlearned(entities[given]).items():
            runs[name, given][0] = rows_of(method, news)
    for deal in range(DEALS):
        folds = group_folds(range(len(news)), FOLDS, deal)
        for fold in range(FOLDS):
            test, train = ([news[at] for at in np.flatnonzero(part)] for part in (folds == fold, folds != fold))
            model = Model(fit_trees(table.only(folds[table.documents] != fold), links), 0, data.vocabulary())
            for name, method in supervised(entities["table"], train).items():
                runs[name, "table"][deal] += rows_of(method, test)
            for given, followed in entities.items():
                runs["default", given][deal] += rows_of(Learned(followed, model), test)
            runs["default, no titles", "table"][deal] += rows_of(Learned(entities["table"], model), untitled(test))
    for (name, given), deals in runs.items():
        row = {"method": name, "entities": given}
        for label, level in (("central", "central"), ("+relevant", "central+relevant")):
            row[label] = fmean(best_f(rows, news, level, False) for rows in deals.values())
            row[f"{label}, unjudged wrong"] = fmean(best_f(rows, news, level, True) for rows in deals.values())
        yield row | {"central by deal": [best_f(rows, news, "central", False) for rows in deals.values()]}


def on_namesakes(graph, table, links):
    """A link says who is meant, so the supervised methods learn every linked entity as central."""
    titles = data.namesakes()
    train, test = data.passages("train", titles), data.passages("test", titles)
    train = [e._replace(ratings={id: 2 * r for id, r in e.ratings.items() if r != data.NEUTRAL}) for e in train]
    model = Model(fit_trees(table, links), 0, data.vocabulary())
    figures = defaultdict(dict)
    for given, entities in {"titles": titles, "graph": with_background(titles, graph, Report())}.items():
        for name, method in (
            unlearned(entities) | supervised(entities, train) | {"default": Learned(entities, model)}
        ).items():
            figures[name][given] = best_f(rows_of(method, test), test, "central+relevant", False, data.NEUTRAL)
    linked = sum(rating >= data.RELEVANT for example in test for rating in example.ratings.values())
    print(f"\nNamesakes: {len(titles):,} entities, {len(test):,} passages, {linked:,} true pairs")
    return [{"method": name, **row} for name, row in figures.items()]


def trusted(entities, document):
    """The entities that would raise an alert if the story were wholly about their name."""
    if not (pairs := Describer(entities, data.vocabulary()).pairs([document])):
        return set()
    return set(pairs.entity[TOP_SCORE * shipped().trees.trust(pairs.features, pairs.group) > shipped().threshold])


def on_swapped_people():
    """The news's people who have a description: with their own, with a namesake's, and all under one name.

    The model of callings has seen no news. Each share is of the pairs whose name is written in full.
    """
    known = {title_key(person["id"]): person for person in people()}
    pairs = [
        (e.document, known[id]) for e in data.news() for id in e.ratings if id in known and known[id]["description"]
    ]
    pairs = [
        (document, person) for document, person in pairs if person["name"] in document.text and " " in person["name"]
    ]
    draw, counts = random.Random(0), Counter()
    for document, person in pairs:
        given, surname = person["name"].split()[0], person["name"].split()[-1]
        title, text = (
            part.replace(person["name"], "John Smith").replace(surname, "Smith").replace(given, "John")
            for part in (document.title, document.text)
        )
        others = draw.sample(
            [p for _, p in pairs if p["id"] != person["id"] and p["description"] != person["description"]], 60
        )
        stranger = next(p for p in others if p["field"] != person["field"])
        smiths = [described({"id": "", "name": "John Smith"}, like) for like in (person, *others[: SMITHS - 1])]
        renamed = document._replace(title=title, text=text)
        counts["own name and description"] += bool(trusted([described(person, person)], document))
        counts["own name, another's description"] += bool(trusted([described(person, stranger)], document))
        counts["John Smith, own description"] += bool(trusted(smiths[:1], renamed))
        counts["John Smith, another's description"] += bool(
            trusted([described({"id": "", "name": "John Smith"}, stranger)], renamed)
        )
        chosen = trusted(smiths, renamed)
        counts[f"the right one of {SMITHS} John Smiths"] += 0 in chosen
        counts[f"a wrong one of {SMITHS} John Smiths"] += bool(chosen - {0})
    print(f"\nPeople: {len(pairs)} pairs")
    return [{"followed": name, "taken for the story's person": count / len(pairs)} for name, count in counts.items()]


def main():
    with tempfile.TemporaryDirectory() as folder:
        graph = data.build_graph(Path(folder) / "graph")
        entities = news_entities(graph)
        table, links = news_table(entities), link_tables(graph)
        write_rows(on_news(entities, table, links))
        write_rows(on_namesakes(graph, table, links))
    write_rows(on_swapped_people())


if __name__ == "__main__":
    main()
