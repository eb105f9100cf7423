"""What a session says about terms and about documents, for the learnt method to weigh."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from notables.session.expansion import agreed_terms
from notables.session.index import Index, Scores
from notables.session.ranker import RECENT_TURNS, RESULTS_READ, result_bag, result_terms
from notables.session.records import Document, Turn
from notables.session.terms import Terms, mixed, normalised, plain_words, query_terms, shares, term

DECAY = 0.8
"""What a turn counts for beside the one after it."""
UNRELATED = 0.1
"""What a turn counts for if the searcher has since changed the subject."""
INFERRED = 0.5
"""What terms that the searcher did not type count for, beside a query."""
SUBJECT_TERMS = 200
SATISFIED_SECONDS = 30
RARE = 2
"""A term that the collection has at most this often may be misspelt."""
TIMES_AS_COMMON = 5
MAX_WORDS_CORRECTED = 10

Related = list[tuple[float, Turn]]


def term_sources(turns: Sequence[Turn], index: Index, aliases: Terms) -> dict[str, Terms]:
    """Weighted terms by where they come from. All earlier queries together count as much as the current one."""
    related, current = relatedness(turns, index), shares(query_terms(turns[-1].query))
    queries = mixed((f * DECAY**age, shares(query_terms(turn.query))) for age, (f, turn) in enumerate(related[1:]))
    # Normalising would undo the discount, where all that came before is on another subject.
    earlier = mixed([(max((factor for factor, _ in related[1:]), default=0), normalised(queries))])
    clicked = from_results(mixed([(1, current), (1, earlier)]), related, index, satisfaction)
    return {
        "current query": current,
        "earlier queries": earlier,
        "spellings": spellings(turns[-1].query, index),
        "other names": mixed([(INFERRED, aliases)]),
        "clicked snippets": mixed([(INFERRED, clicked)]),
    }


def from_results(query: Terms, related: Related, index: Index, chosen: Callable[[Turn], dict[int, float]]) -> Terms:
    """The terms of chosen results that others of their lists agree on. ``chosen`` weighs a turn's results by place."""
    weights: dict[str, float] = {}
    bags: dict[str, Terms] = {}
    trust = 0.0
    for age, (factor, turn) in enumerate(related):
        if places := chosen(turn):
            trust = max(trust, factor)
            for position, result in _read(turn):
                weights[result.id] = weights.get(result.id, 0) + factor * DECAY**age * places.get(position, 0)
                bags[result.id] = bags.get(result.id) or result_bag(index, result)
    return mixed([(trust, agreed_terms(query, ((weights[name], bag) for name, bag in bags.items())))])


def relatedness(turns: Sequence[Turn], index: Index) -> Related:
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
    typed = {term(word): word for word in plain_words(query) if len(word) >= 5 and word.isalpha()}
    for name in [name for name in typed if name in own and index.frequency(name) <= RARE][:MAX_WORDS_CORRECTED]:
        least = TIMES_AS_COMMON * index.frequency(name)
        # The stem allows for another ending, and the word for a slip in the ending, which the stemmer then misses.
        near = (other for form in (name, typed[name]) for other in _near(form, index))
        if meant := next((other for other in near if index.frequency(other) > least), None):
            found.append((own[name], {meant: 1.0}))
    return mixed(found)


def satisfaction(turn: Turn) -> dict[int, float]:
    """For the place of each clicked result, from 0 to 1: how long the searcher stayed. 0.5 if that is not known."""
    found: dict[int, float] = {}
    for position, seconds in turn.clicks:
        if position < RESULTS_READ:
            stay = 0.5 if seconds is None else min(1.0, seconds / SATISFIED_SECONDS)
            found[position] = max(found.get(position, 0), stay)
    return found


def dwell(turns: Sequence[Turn], index: Index) -> Scores:
    """For each document, the most `satisfaction` that a click on it gave, discounted if on another subject."""
    column = np.zeros(len(index))
    if any(turn.clicks for turn in turns[-RECENT_TURNS:]):
        for factor, turn in relatedness(turns, index):
            for position, stay in satisfaction(turn).items():
                if (row := index.row.get(turn.results[position].id)) is not None:
                    column[row] = max(column[row], factor * stay)
    return column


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
