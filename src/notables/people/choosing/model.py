"""The two small networks that choose among a mention's options, and their file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.learn.model_files import load_model, save_model
from notables.people.choosing.echoes import echoes
from notables.people.choosing.exclusions import without_the_excluded
from notables.people.choosing.features import features
from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers

SHIPPED = Path(__file__).with_name("chooser.json.gz")
KIND, FORMAT = "chooser", 1

_CALIBRATION = {0: 0, 0.8: 0.8, 0.94: 0.86, 0.99: 0.94, 1: 1}
"""Chances, and the share of right choices at each. `benchmarks.choice.scoring` checks them."""

Matrix = NDArray[np.float32]


class Network(NamedTuple):
    """A linear score plus one hidden layer. It costs far less for each row than trees do."""

    direct: Matrix
    hidden: Matrix
    bias: Matrix
    output: Matrix

    def scores(self, rows: Matrix) -> Matrix:
        return np.asarray(rows @ self.direct + np.maximum(rows @ self.hidden + self.bias, 0) @ self.output)


def matrix(columns: Mapping[str, Numbers]) -> Matrix:
    return np.array(list(columns.values()), dtype=np.float32).T


def softmax(scores: Matrix, starts: Numbers, question: Numbers) -> Numbers:
    """Each row's chance among the rows of its mention."""
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[question], dtype=float)
    return np.asarray(odds / np.add.reduceat(odds, starts)[question])


def calibrated(chances: Numbers) -> Numbers:
    """How often choices of such a chance are right in texts that the networks have not learnt from."""
    return np.asarray(np.interp(chances, list(_CALIBRATION), list(_CALIBRATION.values())))


def _as_one(options: Options, chances: Numbers, dies_too_early: Numbers) -> Numbers:
    """An uncommon name that fits one person is theirs throughout or not at all, so its mentions share their chance.

    That does not hold where a bearer of the name dies before that person's time.
    """
    alone = np.array([len(doubt.fits) == 1 and doubt.is_uncommon for doubt in options.doubts])
    alone = (alone & (np.bincount(options.doubt, dies_too_early) == 0))[options.doubt]
    alone &= np.bincount(options.question)[options.question] > 1
    _, pair = np.unique(2 * options.doubt[alone] + options.unnamed[alone], return_inverse=True)
    chances[alone] = (np.bincount(pair, chances[alone]) / np.bincount(pair))[pair]
    return chances


class Chooser(NamedTuple):
    """``alone`` judges each mention by itself, and ``together`` judges it again in the light of all the others."""

    alone: Network
    together: Network

    def chances(self, options: Options) -> Numbers:
        """How likely each row is right. The rows of a mention add up to 1."""
        rows = matrix(found := features(options))
        chances = softmax(self.alone.scores(rows), options.starts, options.question)
        rows = np.hstack([rows, matrix(echoes(options, chances))])
        chances = softmax(self.together.scores(rows), options.starts, options.question)
        return without_the_excluded(options, _as_one(options, chances, found["dies before their deeds"]))

    def save(self, path: Path) -> None:
        networks = [[weights.astype(float).round(4).tolist() for weights in network] for network in self]
        save_model(path, KIND, FORMAT, {"networks": networks})


@cache
def shipped_chooser() -> Chooser:
    networks = load_model(SHIPPED, KIND, FORMAT)["networks"]
    return Chooser(*(Network(*(np.array(weights, dtype=np.float32) for weights in network)) for network in networks))
