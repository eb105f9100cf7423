"""What a session says about terms and about documents, for the learnt method to weigh."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from notables.session.index import Index, Scores
from notables.session.ranker import RECENT_TURNS, RESULTS_READ, result_terms
from notables.session.records import Click, Document, Turn
from notables.session.terms import Terms, mixed, normalised, query_terms, shares, term, words

DECAY = 0.8
"""What a turn counts for beside the one after it."""
UNRELATED = 0.1
"""What a turn counts for if the searcher has since changed the subject."""
SNIPPET_TERMS = 20
SUBJECT_TERMS = 200
SATISFIED_SECONDS = 30
RARE = 2
"""A term that the collection has at most this often may be misspelt."""
TIMES_AS_COMMON = 5
MAX_WORDS_CORRECTED = 10

BEHAVIOUR = ("shown", "shown high", "clicked", "dwell", "skipped")


def term_sources(turns: Sequence[Turn], index: Index, aliases: Terms) -> dict[str, Terms]:
    """Bags of terms by where they come from. None weighs more than 1 in all."""
    current = shares(query_terms(turns[-1].query))
    related = relatedness(turns, index)
    weighted = [(factor * DECAY**age, turn) for age, (factor, turn) in enumerate(related)]
    earlier = normalised(mixed((weight, shares(query_terms(turn.query))) for weight, turn in weighted[1:]))
    shown = [(weight * _attention(n), result) for weight, turn in weighted for n, result in _read(turn)]
    clicked = [(weight * _satisfaction(c), turn.results[c.position]) for weight, turn in weighted for c in turn.clicks]
    # Normalising a bag would undo the discount, where all that came before is on another subject.
    trust = max((factor for factor, _ in related[1:]), default=1.0)
    trust_results = max((factor for factor, turn in related if turn.results), default=1.0)
    trust_clicks = max((factor for factor, turn in related if turn.clicks), default=1.0)
    return {
        "current query": current,
        "added terms": {name: share for name, share in current.items() if name not in earlier},
        "kept terms": {name: share for name, share in earlier.items() if name in current},
        "dropped terms": {name: trust * share for name, share in earlier.items() if name not in current},
        "spellings": spellings(turns[-1].query, index),
        "other names": aliases,
        "shown snippets": mixed([(trust_results, result_terms(index, shown, SNIPPET_TERMS))]),
        "clicked snippets": mixed([(trust_clicks, result_terms(index, clicked, SNIPPET_TERMS))]),
    }


def relatedness(turns: Sequence[Turn], index: Index) -> list[tuple[float, Turn]]:
    """The recent turns, latest first, each with 1 if it is on the current subject and `UNRELATED` if not.

    A turn is on it if its query shares a term with a later query that is, or if its results have half of the
    current query's terms.
    """
    current = set(query_terms(turns[-1].query))
    subject, related = set(current), [(1.0, turns[-1])]
    for age, turn in enumerate(turns[-2 : -RECENT_TURNS - 1 : -1], 1):
        terms = set(query_terms(turn.query))
        if not (on_subject := bool(terms & subject)):
            results = [result for _, result in _read(turn)]
            if age == 1:  # One search is affordable: what else would the last query have found?
                results += [Document(hit.id) for hit in index.search(shares(terms))]
            seen = result_terms(index, ((1.0, result) for result in results), SUBJECT_TERMS)
            on_subject = 2 * len(current & seen.keys()) >= len(current)
        related.append((1.0 if on_subject else UNRELATED, turn))
        if on_subject:
            subject |= terms
    return related


def spellings(query: str, index: Index) -> Terms:
    """For each rare word of five letters or more, a much commoner term that is a slip of the finger away."""
    own, found = shares(query_terms(query)), []
    typed = {term(word): word for word in words(query) if len(word) >= 5 and word.isalpha()}
    for name in [name for name in typed if name in own and index.frequency(name) <= RARE][:MAX_WORDS_CORRECTED]:
        least = TIMES_AS_COMMON * index.frequency(name)
        # The stem allows for another ending, and the word for a slip in the ending, which the stemmer then misses.
        near = (other for form in (name, typed[name]) for other in _near(form, index))
        if meant := next((other for other in near if index.frequency(other) > least), None):
            found.append((own[name], {meant: 1.0}))
    return mixed(found)


def behaviour(turns: Sequence[Turn], index: Index) -> dict[str, Scores]:
    """What the searcher did with each document: a column of values from 0 to 1 for each of `BEHAVIOUR`."""
    columns = np.zeros((len(BEHAVIOUR), len(index)))
    for factor, turn in relatedness(turns, index):
        dwell: dict[int, float] = {}
        for click in turn.clicks:
            dwell[click.position] = max(dwell.get(click.position, 0), _satisfaction(click))
        last_click = max(dwell, default=0)
        for position, result in _read(turn):
            if (row := index.row.get(result.id)) is not None:
                skipped = position < last_click and position not in dwell
                values = 1, _attention(position), position in dwell, dwell.get(position, 0), skipped
                columns[:, row] = np.maximum(columns[:, row], factor * np.array(values))
    return dict(zip(BEHAVIOUR, columns, strict=True))


def quality(index: Index) -> dict[str, Scores]:
    """What speaks for a document whatever the query: running prose, and a title that names an encyclopedia."""
    encyclopedia = np.zeros(len(index))
    encyclopedia[index.titles.likelihood({term("wikipedia"): 1, term("encyclopedia"): 1})[1]] = 1
    return {"prose": index.stop_word_shares, "encyclopedia": encyclopedia}


def _near(form: str, index: Index) -> list[str]:
    """Terms with the same first letter and one slip, or two in a long word: the nearest first, then the commonest."""
    slips, choices = 1 if len(form) < 8 else 2, index.forms_by_initial.get(form[0], [])
    near = [other for other, _, _ in process.extract(form, choices, scorer=OSA.distance, score_cutoff=slips)]
    return [other if other in index.column else term(other) for other in near]


def _read(turn: Turn) -> "enumerate[Document]":
    return enumerate(turn.results[:RESULTS_READ])


def _attention(position: int) -> float:
    return 1 / math.log2(position + 2)


def _satisfaction(click: Click) -> float:
    return 0.5 if click.dwell is None else min(1.0, click.dwell / SATISFIED_SECONDS)
