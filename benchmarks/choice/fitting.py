"""Fitting the chooser's two networks, so that the options that may be right get the most chance together."""

import re
from collections.abc import Sequence

import numpy as np

from benchmarks.choice.examples import Example
from notables.people.choosing.echoes import echoes
from notables.people.choosing.features import features
from notables.people.choosing.model import Chooser, Network, matrix, softmax

RUNS = 8
"""So many networks are fitted from different starts and averaged, since one alone varies much with its luck."""
HIDDEN = 12
STEPS = 600
MENTIONS_A_STEP = 512
RATE = 0.02
DECAY = 2e-3
STRANGER_COST = 0.6
"""Taken from the log-odds of someone unnamed, since a false row costs a reader more than a stray mention."""
WITHOUT_FAME = 0.3
"""The share of mentions for which fame is hidden, since most users' people are in no table."""

FOR = re.compile(
    r"named before|clos(e|est) (before|after)|(sentence|paragraph|section) before|(named|share) within \d+"
    r"|.*takes the stage|times named|share of naming|spread|opens .*|first of the options"
    r"|timely|alive|same title|.* agrees?|in the title|in a heading|(share of )?company|(the subject's )?family"
    r"|comes into use .*|fame.*|named amid .*|the (latest|founder) .*|.*: (sum|mean)"
)
AGAINST = re.compile(
    r"far (before|after)|mostly (relative|bracketed|listed)|brought in as kin|.* ahead|named once|goes by .*"
    r"|less timely|years too .*|in use before .*|not yet born|dead|dies before|has died|acts though dead"
    r"|another ruler's time|other title|crowns .*on a given name|another age|a woman (in office|after .*)"
    r"|an age from the stretch|has a successor|a later ruler.*|a crown on .*|a saint .*|a given name as surname"
    r"|a relative .*|an heir still to come|acts after their death|acts in another age|dies before their deeds"
)
"""The features that may only speak for a person, and only against. Left free, they take on the quirks of books."""
AT_LEAST = {
    "takes the stage": 0.4,
    "a ruler takes the stage": 0.6,
    "an heir takes the stage": 0.8,
    "another ruler's time": 1.5,
    "acts though dead": 1.0,
    "a relative in passing": 0.8,
    "a woman after a namesake": 0.3,
    "a relative named once": 0.4,
    "an heir still to come": 0.5,
    "acts after their death": 0.8,
    "acts in another age": 0.8,
    "dies before their deeds": 1.0,
    "unbroken: mean": 2.0,
    "an age from the stretch": 3.0,
    "the founder of the line": 3.0,
    "times named": 0.8,
    "share of naming": 0.8,
    "in the title": 0.7,
    "named amid its uses": 0.4,
    "has a successor": 0.4,
    "a later ruler, not yet named": 1.0,
    "a later ruler, ahead of his years": 1.0,
    "a crown on a commoner": 1.0,
    "a saint with a number": 1.0,
    "a given name as surname": 1.0,
    "fame with nobody just named": 0.5,
    "fame as the best-known bearer": 0.4,
}
"""The least strength of some features, set by hand and checked by cross-validation. The examples alone make these too
weak: few turn on them, and a biography's labels give its subject even what is plainly another's."""


def fit_chooser(examples: Sequence[Example], weights: Sequence[float]) -> Chooser:
    """``weights`` has a factor for each example."""
    names = list(features(examples[0].options))
    alone = _fit(examples, weights, [example.rows for example in examples], names)
    rows = []
    for options, own, _, _ in examples:
        chances = softmax(alone.scores(own.astype(np.float32)), options.starts, options.question)
        further = echoes(options, chances)
        rows.append(np.hstack([own, matrix(further)], dtype=np.float16))
    together = _fit(examples, weights, rows, [*names, *further])
    together.direct[names.index("unnamed")] -= STRANGER_COST
    return Chooser(alone, together)


def _fit(
    examples: Sequence[Example], weights: Sequence[float], tables: Sequence[np.ndarray], names: list[str]
) -> Network:
    """The mean of several networks, which is itself one network with all their hidden units."""
    rows, right = np.concatenate([np.ascontiguousarray(t) for t in tables]), np.concatenate([e.right for e in examples])
    sizes = np.concatenate([np.bincount(example.options.question) for example in examples])
    weight = np.concatenate([example.weight * factor for example, factor in zip(examples, weights, strict=True)])
    direct, hidden, bias, output = zip(
        *(_fit_once(rows, right, sizes, weight, names, seed) for seed in range(RUNS)), strict=True
    )
    return Network(np.mean(direct, axis=0), np.hstack(hidden), np.hstack(bias), np.hstack(output) / RUNS)


def _fit_once(rows, right, sizes, weight, names: list[str], seed: int) -> Network:
    """Adam, on mentions that are drawn by their weight. ``sizes`` has the number of rows of each mention."""
    firsts = np.cumsum(sizes) - sizes
    chance, width = np.random.default_rng(seed), rows.shape[1]
    signs = np.array([bool(FOR.fullmatch(name)) - bool(AGAINST.fullmatch(name)) for name in names])
    of_fame = ["fame" in name for name in names]
    floors = np.array([AT_LEAST.get(name, 0) for name in names])
    floored = floors > 0
    units = np.resize([1, -1], HIDDEN)
    allowed = signs, np.outer(signs, units), np.zeros(HIDDEN), units
    start = np.zeros(width), chance.normal(0, 0.1, (width, HIDDEN)), np.zeros(HIDDEN), 0.2 * units
    network = Network(*(values.astype(np.float32) for values in start))
    means, squares = ([np.zeros_like(values) for values in network] for _ in range(2))
    for step, drawn in enumerate(chance.choice(len(sizes), (STEPS, MENTIONS_A_STEP), p=weight / weight.sum())):
        starts, question = np.cumsum(sizes[drawn]) - sizes[drawn], np.repeat(np.arange(len(drawn)), sizes[drawn])
        taken = (firsts[drawn] - starts)[question] + np.arange(len(question))
        batch = rows[taken].astype(np.float32)
        batch[np.ix_((chance.random(len(drawn)) < WITHOUT_FAME)[question], of_fame)] = 0
        slopes = _slopes(network, batch, right[taken], starts, question)
        for values, sign, slope, mean, square in zip(network, allowed, slopes, means, squares, strict=True):
            slope += DECAY * values
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            values -= RATE * min(step / 100, 1 - step / STEPS) * mean / (np.sqrt(square) + 1e-8)
            values[values * sign < 0] = 0
        network.direct[floored] = signs[floored] * np.maximum(np.abs(network.direct), floors)[floored]
    return network


def _slopes(network: Network, rows, right, starts, question) -> list[np.ndarray]:
    """The gradient of minus the logarithm of the chance of the right rows."""
    scores, active = network.scores(rows), np.maximum(rows @ network.hidden + network.bias, 0)
    wanted = softmax(np.where(right, scores, -1e9), starts, question)
    error = ((softmax(scores, starts, question) - wanted) / len(starts)).astype(np.float32)
    inner = np.outer(error, network.output) * (active > 0)
    return [error @ rows, rows.T @ inner, inner.sum(axis=0), error @ active]
