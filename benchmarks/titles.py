"""The titles of events against model-labelled ones.

`python -m benchmarks.titles` prints the figures; with `--train` it also writes the shipped model.
"""

import argparse
import re
from collections import Counter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.key_events import graded_events, training_texts
from notables.dates import dates_of
from notables.dates.events import DatedClause, titles_of
from notables.dates.events.cut_features import features_of_none
from notables.dates.events.cuts import cuts_of
from notables.dates.events.tellings import find_tellings
from notables.dates.events.titles import FORMAT, KIND, SHIPPED, dated_trees
from notables.learn.model_files import save_model
from notables.learn.statistics import group_folds
from notables.output import write_rows

FOLDS = 5
PENALTY = 1.0
CLOSE = 0.8
"""Where no cut is right, the model learns from those that are at least so like a right title."""
_WORD = re.compile(r"\w{2,}|[A-Z\d]")
_IGNORED = {"the", "an", "was", "were", "had", "been", "is", "are", "and", "did", "he", "she", "they", "it"}


class Example(NamedTuple):
    """``right`` has the words that each right title must have, and all that it may have."""

    text: str
    clause: DatedClause
    right: list[tuple[set[str], set[str]]]

    def likeness(self, title):
        """1 for a right title, and less by the share of words that are missing or too many."""
        own = words_of(title)
        return max(
            (1 - (len(must - own) + len(own - may)) / len(must | own | {""}) for must, may in self.right), default=0
        )


def words_of(text):
    return {word for word in map(str.lower, _WORD.findall(text)) if word.strip("0123456789ivx")} - _IGNORED


def examples_of(name, topic):
    labels, dates = graded_events().get(name, {}), dates_of(topic)
    for telling in find_tellings(topic, dates):
        if label := labels.get(telling.id(topic)):
            text = topic.sentences[telling.sentence].text
            written = [
                [words_of(" ".join(text[at:].split()[0].split("--")[0] for at in own)) for own in title]
                for title in label.titles
            ]
            right = [(must, must | may) for must, may in written]
            yield Example(name, DatedClause(text, telling, dates.dates[telling.sentence]), right)


def choices(examples):
    """For each example, the features of each cut and of none, and whether that is to be chosen."""
    for example, dated in zip(examples, dated_trees([example.clause for example in examples]), strict=True):
        features, likeness = [], []
        for cuts in cuts_of(dated) if dated else ():
            for opening in cuts.openings:
                for ending in cuts.endings:
                    features.append([*cuts.features, *opening.features, *ending.features])
                    tokens = (dated.tree.tokens[word] for word in (*opening.words, *ending.words))
                    words = (example.clause.text[token.start : token.end] for token in tokens if not token.is_date)
                    likeness.append(example.likeness(" ".join(words)))
        least = max([CLOSE, *likeness])
        if features:
            yield (
                example.text,
                [*features, features_of_none(dated)],
                [*(own >= least for own in likeness), max(likeness) < CLOSE],
            )


def fit(taught):
    """The weights that make it likeliest that one of the right choices is taken."""
    from scipy.optimize import minimize
    from sklearn.feature_extraction import DictVectorizer

    uses = Counter(feature for _, features, _ in taught for feature in set().union(*features))
    columns = DictVectorizer()
    rows = columns.fit_transform(
        {name: 1 for name in own if uses[name] > 1} for _, features, _ in taught for own in features
    )
    is_right = np.concatenate([right for *_, right in taught])
    groups = np.repeat(np.arange(len(taught)), [len(right) for *_, right in taught])

    def loss(weights):
        odds = np.exp(rows @ weights)
        total, right = np.bincount(groups, odds), np.bincount(groups, odds * is_right)
        slope = rows.T @ (odds / total[groups] - odds * is_right / right[groups])
        return np.log(total / right).sum() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    weights = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return {
        name: round(weight, 2)
        for name, weight in zip(columns.feature_names_, weights.tolist(), strict=True)
        if abs(weight) > 0.02
    }


def examples_in(topics):
    return [example for name, topic in topics.items() for example in examples_of(name, topic)]


def unseen_by_text(topics):
    """For the name of each labelled text, the weights of a model that was fitted without its fold."""
    taught, folds = list(choices(examples_in(topics))), dict(zip(topics, group_folds(list(topics), FOLDS), strict=True))
    models = [fit([each for each in taught if folds[each[0]] != fold]) for fold in range(FOLDS)]
    return {name: models[fold] for name, fold in folds.items()}


def figures(examples, titles):
    for kind in ("books", "articles"):
        own = [
            (example.likeness(title.text), title.sureness)
            for example, title in zip(examples, titles, strict=True)
            if example.right and example.text.startswith("book-") == (kind == "books")
        ]
        yield {
            "texts": kind,
            "titles": len(own),
            "as labelled": fmean(likeness == 1 for likeness, _ in own),
            "close": fmean(likeness >= 0.6 for likeness, _ in own),
            "quoted": fmean(not sureness for _, sureness in own),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", action="store_true", help="write the shipped model")
    wants_training = parser.parse_args().train
    labelled = {text.name: text.ranking().topic for text in training_texts()}
    all_examples, unseen = examples_in(labelled), unseen_by_text(labelled)
    if wants_training:
        save_model(SHIPPED, KIND, FORMAT, {"weights": fit(list(choices(all_examples)))})
    write_rows(figures(all_examples, [titles_of([own.clause], unseen[own.text])[0] for own in all_examples]))
