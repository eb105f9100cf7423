"""Learning the evidence: three linear models, a network, and what a word's vector says about it."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from notables.errors import ModelError
from notables.people.finding.candidates import Candidates
from notables.people.finding.context import context_of
from notables.people.finding.evidence import LEXICON_COLUMNS, Evidence, group_keys, spelling_keys
from notables.people.finding.hashing import STEPS, Floats, Indices, KeyedRows, Keys, hashes
from notables.people.finding.training.counting import FEWEST_TEXTS, WordCounts
from notables.people.finding.training.network import learn_network
from notables.people.finding.training.seeds import share_after
from notables.people.finding.training.vectors import Vectors
from notables.people.finding.words import Words

OCCURRENCES_A_GROUP = 6
"""So that a biography's subject does not outweigh everyone else."""
SORTS = 5


@dataclass(frozen=True)
class Sample:
    """One text's candidates as features of the linear models, made once and labelled anew in each round."""

    context: Keys
    windows: Keys
    context_group: Indices
    name: Keys
    words: Words
    sort: Indices
    """For each group, were it no person: 2 if it mostly follows "in", 3 if "the", else 4."""

    @classmethod
    def of(cls, found: Candidates) -> Self:
        counts = np.bincount(found.group)[found.group]
        kept = np.random.default_rng(0).random(len(counts)) * counts < OCCURRENCES_A_GROUP
        words = Words.of([piece.core for piece in found.groups])
        inside, the = share_after(found, "in", "at", "near", "from"), share_after(found, "the", "a")
        context = context_of(found)
        return cls(
            context.phrases[kept],
            context.tokens[context.windows[kept]],
            found.group[kept],
            group_keys(found.groups, words),
            words,
            np.select([the > 0.4, inside > 0.1], [3, 2], 4),
        )


def learn_evidence(
    samples: Sequence[Sample], labels: Sequence[Floats], counts: WordCounts, vectors: Vectors
) -> Evidence:
    """``labels`` has 1, 0 or NaN for each group of each sample."""
    pairs = list(zip(samples, labels, strict=True))
    each = np.concatenate([label[sample.context_group] for sample, label in pairs])
    context = _linear(np.vstack([sample.context for sample in samples]), each, strength=0.15, most=80_000)
    windows, common = np.vstack([sample.windows for sample in samples]), counts.inner.most_common(50_000)
    network = learn_network(windows[~np.isnan(each)], each[~np.isnan(each)], [word for word, _ in common], vectors)
    name = _linear(np.vstack([sample.name for sample in samples]), np.concatenate(labels), strength=1, most=150_000)
    words, uses = _uses(pairs)
    rare = [at for at, word in enumerate(words) if counts.inner[word.lower()] < 20]
    personal = uses[rare, :2].sum(axis=1) > 0.5
    spelling = _linear(spelling_keys([words[at] for at in rare]), personal.astype(np.float32), 0.1, most=40_000)
    lower = [word for word, count in counts.inner.items() if count > 2 and word.isalpha() and word.islower()]
    shares = [_shares(lower, cue, counts) for cue in ("the", "he", "who")]
    lower_case = KeyedRows.of(
        hashes(lower), np.column_stack([_scaled([counts.inner[word] for word in lower]), *shares])
    )
    return Evidence(lower_case, _lexicon(words, uses, counts, vectors), context, name, spelling, network)


def _linear(keys: Keys, labels: Floats, strength: float, most: int) -> KeyedRows:
    """Logistic regression on the labelled rows, cut down to its ``most`` largest weights. The key 0 is padding."""
    known = ~np.isnan(labels)
    if len(np.unique(labels[known])) < 2:
        raise ModelError("the texts hold too few names to learn from; give more of them")
    distinct, columns, seen = np.unique(keys[known], return_inverse=True, return_counts=True)
    cells = ((seen > (1 if len(distinct) > 10 * most else 0)) & (distinct > 0))[columns.ravel()].astype(float)
    rows = csr_matrix((cells, columns.ravel(), np.arange(0, cells.size + 1, keys.shape[1])))
    rows.sum_duplicates()
    rows.eliminate_zeros()
    model = LogisticRegression(C=strength, solver="liblinear", dual=True, tol=0.3, fit_intercept=False, random_state=0)
    weights = model.fit(rows, labels[known]).coef_[0]
    kept = np.argsort(-np.abs(weights) * np.sqrt(np.minimum(seen, 100)), kind="stable")[:most]
    kept = kept[(np.abs(weights[kept]) > 0.5 / STEPS) | (np.arange(len(kept)) == 0)]
    return KeyedRows.of(distinct[kept], weights[kept])


def _uses(pairs: Sequence[tuple[Sample, Floats]]) -> tuple[list[str], NDArray[np.float64]]:
    """For each word, the shares of the labelled names with it: a person's first word, another, then `Sample.sort`."""
    numbers: dict[str, int] = {}
    cells = []
    for sample, labels in pairs:
        words = sample.words
        own = np.array([numbers.setdefault(word, len(numbers)) for word in words.words])
        label, sort = np.repeat(labels, words.sizes), np.repeat(np.where(labels == 1, 1, sample.sort), words.sizes)
        sort[words.starts[(labels == 1) & (words.sizes > 1)]] = 0
        cells.append((own[words.flat] * SORTS + sort)[~np.isnan(label)])
    uses = np.bincount(np.concatenate(cells), minlength=len(numbers) * SORTS).reshape(-1, SORTS)
    seen = np.asarray(uses.any(axis=1))
    return [word for word, at in numbers.items() if seen[at]], uses[seen] / uses[seen].sum(axis=1, keepdims=True)


def _lexicon(seen: list[str], uses: NDArray[np.float64], counts: WordCounts, vectors: Vectors) -> KeyedRows:
    """Counts, and the uses that a small network expects from a word's vector, also of words that no text had.

    Two words that often stand together, as "Mao Zedong", have a row too.
    """
    frequent = (word for word, count in counts.inner.items() if count > 3 and word[0].isupper())
    # Of a long list, a word that only one little-known person bears would cost more room than it is worth.
    names = (word for word in counts.given | counts.fame | counts.family if _is_worth_keeping(word, counts))
    with_vectors = vectors.capitalised()
    words = list(dict.fromkeys([*with_vectors, *frequent, *names, *counts.towns]))
    values = np.zeros((len(words), len(LEXICON_COLUMNS)))
    values[:, 3 + SORTS] = _scaled([counts.fame[word] // 4 for word in words])
    values[:, -1] = _scaled([counts.towns[word] // 500 for word in words])
    values[:, 4 + SORTS : -1] = np.column_stack([_shares(words, cue, counts) for cue in ("at", "the", "'s")])
    for column, counter in enumerate((counts.inner, counts.given, counts.family)):
        values[:, column] = _scaled([counter[word] for word in words])
    if shared := [at for at, word in enumerate(seen) if word.istitle() and word.isalpha() and word in vectors.rows]:
        network = MLPRegressor(
            hidden_layer_sizes=(96,), alpha=0.01, batch_size=min(256, len(shared)), max_iter=10, random_state=0
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(vectors.of([seen[at] for at in shared]), uses[shared].astype(np.float32))
        expected = network.predict(vectors.of(with_vectors))
        values[: len(with_vectors), 3 : 3 + SORTS] = (expected.clip(0, 1) * 8).round() / 8
    # Most words with a vector are neither names nor places, and would only make the file larger.
    useful = values[:, :3].any(axis=1) | (values[:, 3:6].sum(axis=1) > 0.4) | (values[:, -1] > 0)
    pairs = [pair for pair, texts in counts.pairs.items() if texts >= FEWEST_TEXTS]
    seen_together = np.zeros((len(pairs), len(LEXICON_COLUMNS)))
    seen_together[:, 0] = 1
    seen_together[:, 3 + SORTS] = _scaled([counts.fame[pair] // 4 for pair in pairs])
    return KeyedRows.of(np.append(hashes(words)[useful], hashes(pairs)), np.vstack([values[useful], seen_together]))


def _is_worth_keeping(word: str, counts: WordCounts) -> bool:
    return " " not in word and (counts.bearers(word) > 0.1 or counts.fame[word] >= 15)


def _shares(words: Sequence[str], cue: str, counts: WordCounts) -> NDArray[np.float64]:
    """The root of the share of each word's uses that are beside the cue, in coarse steps; 0 for a rare word."""
    beside = counts.beside[cue]
    uses = np.array([(beside[word], counts.inner[word] + 2, counts.texts[word]) for word in words]).reshape(-1, 3)
    return np.asarray((1 + (6 * np.sqrt(uses[:, 0] / uses[:, 1])).round()) / 8 * (uses[:, 2] >= FEWEST_TEXTS))


def _scaled(counts: Sequence[int]) -> NDArray[np.float64]:
    """Logarithms in coarse steps, which fit a byte and compress well."""
    return np.asarray(np.log2(1 + np.array(counts)).round() / 4)
