"""Reordering a method's best documents by how near in meaning they are to the session."""

from collections.abc import Sequence

import numpy as np

from notables.session import evidence
from notables.session.encoder import Encoder
from notables.session.index import Index, Scores
from notables.session.records import Hit, Turn
from notables.session.terms import opening, plain

REORDERED = 100
DECIMALS = 4
"""Beyond these, an encoder's results differ between processors, which must not decide a tie."""


def by_meaning(
    hits: Sequence[Hit], turns: Sequence[Turn], encoder: Encoder, index: Index, documents: Index
) -> list[Hit]:
    """The hits, of which the first `REORDERED` are scored half as before and half by their cosine to the session.

    ``documents`` holds the hits. ``index`` holds the results of the session, where a log gives only their ids.
    """
    best, rest = hits[:REORDERED], hits[REORDERED:]
    if not best or (session := _session_vector(turns, encoder, index)) is None:
        return list(hits)
    cosines = encoder.vectors([documents.opening(hit.id) for hit in best]).astype(float) @ session
    scores = (_standardised(np.array([hit.score for hit in best])) + _standardised(cosines)) / 2
    scores = scores.round(DECIMALS) + 0.0  # Adding zero turns -0.0 into 0.0.
    reordered = [Hit(best[n].id, float(scores[n])) for n in np.argsort(-scores, kind="stable")]
    # Evaluators sort a run by score, so the rest must score lower.
    return reordered + [Hit(hit.id, hit.score - rest[0].score + reordered[-1].score - 1) for hit in rest]


def _session_vector(turns: Sequence[Turn], encoder: Encoder, index: Index) -> Scores | None:
    """The mean of the queries on the current subject, and at half its weight the mean of what was clicked for them."""
    on_subject = [turn for factor, turn in evidence.relatedness(turns, index) if factor == 1]
    queries = [(1.0, turn.query.strip()) for turn in on_subject]
    clicked = [
        (weight, opening(plain(result.title), plain(result.text)) or index.opening(result.id))
        for turn in on_subject
        for position, weight in evidence.satisfaction(turn).items()
        for result in [turn.results[position]]
    ]
    means = []
    for share, texts in ((1.0, queries), (evidence.INFERRED, clicked)):
        if known := [(weight, text) for weight, text in texts if weight and text]:
            total = np.array([weight for weight, _ in known]) @ encoder.vectors([text for _, text in known])
            means.append(share * total / max(np.linalg.norm(total), 1e-12))
    return np.sum(means, axis=0) if means else None


def _standardised(values: Scores) -> Scores:
    """Values that differ only by rounding count as equal."""
    return np.asarray((values - values.mean()) / max(values.std(), 1e-4))
