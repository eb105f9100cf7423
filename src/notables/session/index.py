"""A sparse index in memory, ranked by Dirichlet query likelihood as Indri's ``#weight`` is."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import NotablesError
from notables.report import Report
from notables.session.counts import Counts
from notables.session.records import Document, Hit
from notables.session.terms import STOP_WORDS, Terms, opening, plain, term
from notables.text import words

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]

SNIPPET_MU, INDRI_MU = 100.0, 2500.0
DOCUMENT_LENGTHS_IN_MU = 2.5
MAX_WORDS = 1_000_000_000
BAGS_KEPT = 512


class Openings(NamedTuple):
    """How each document begins, for an encoder to read: row ``r`` has the UTF-8 of ``text[ends[r]:ends[r + 1]]``."""

    text: NDArray[np.uint8]
    ends: NDArray[np.int64]


class Field:
    """Term counts, a row a document, smoothed with the collection's language."""

    def __init__(self, counts: Counts, columns: Mapping[str, int], background: Scores, mu: float) -> None:
        self.counts, self.mu, self._columns, self._background = counts, mu, columns, background
        self.lengths = counts.row_sums()
        self._length_cost: Scores = np.log1p(self.lengths / mu)

    def likelihood(self, query: Mapping[str, float]) -> tuple[Scores, Rows]:
        """Every document's score, and the rows that have a term of the query. Unknown terms are passed over.

        The score is the sum of weight * log(P(term | document) / P(term | collection)). That is Indri's score, but
        for a factor and a constant that all documents share.
        """
        gains, total = np.zeros(len(self.lengths)), 0.0
        for name, weight in query.items():
            if weight > 0 and (column := self._columns.get(name)) is not None:
                rows, counts = self._postings.row(column)
                ratios = np.multiply(counts, 1 / (self.mu * self._background[column]), dtype=np.float32)
                np.add.at(gains, rows, np.multiply(np.log1p(ratios, out=ratios), weight, dtype=np.float64))
                total += weight
        return gains - total * self._length_cost, np.flatnonzero(gains > 0)

    @cached_property
    def _postings(self) -> Counts:
        return self.counts.transposed(len(self._columns))


class Index:
    """Documents as stemmed terms. ``spellings`` holds the commonest word behind each term.

    Without ``mu``, smoothing follows the documents' length: 100 for snippets, up to Indri's 2,500 for whole pages.
    """

    def __init__(
        self,
        ids: Sequence[str],
        terms: Sequence[str],
        spellings: Sequence[str],
        whole: Counts,
        titles: Counts,
        mu: float | None = None,
        openings: Openings | None = None,
    ) -> None:
        if mu is not None and not 0 < mu < np.inf:
            raise NotablesError(f"mu must be a number above 0, not {mu}")
        self.ids, self.terms, self.spellings, self.openings = ids, terms, spellings, openings
        self.row, self.column = dict(zip(ids, count())), dict(zip(terms, count()))
        self.frequencies = whole.column_sums(len(terms))
        self.background: Scores = self.frequencies / max(self.frequencies.sum(), 1)
        usual = DOCUMENT_LENGTHS_IN_MU * self.frequencies.sum() / max(len(ids), 1)
        self.whole = Field(whole, self.column, self.background, mu or float(np.clip(usual, SNIPPET_MU, INDRI_MU)))
        self.titles = Field(titles, self.column, self.background, SNIPPET_MU)
        self._is_stop = np.fromiter(map(STOP_WORDS.__contains__, spellings), dtype=bool)
        self._bags: dict[str, Terms] = {}

    @classmethod
    def build(cls, documents: Iterable[Document], mu: float | None = None, report: Report | None = None) -> Self:
        """Index documents in one pass. Of two with one id, the first is kept."""
        report = report or Report()
        ids: dict[str, None] = {}
        numbers: dict[str, int] = defaultdict(count().__next__)
        tokens, ends, title_tokens, title_ends = array("i"), array("i", [0]), array("i"), array("i", [0])
        begun, begun_ends = bytearray(), array("q", [0])
        for document in documents:
            if document.id in ids:
                report.count("repeated documents left out")
                continue
            ids[document.id] = None
            title, text = plain(document.title), plain(document.text)
            tokens.extend(map(numbers.__getitem__, words(title)))
            title_tokens.extend(tokens[ends[-1] :])
            tokens.extend(map(numbers.__getitem__, words(text)))
            begun += opening(title, text).encode(errors="replace")
            ends.append(len(tokens))
            title_ends.append(len(title_tokens))
            begun_ends.append(len(begun))
            if len(tokens) > MAX_WORDS:
                raise NotablesError(f"more than {MAX_WORDS:,} words to index; rerank another engine's candidates")
            report.count("documents indexed")
        terms, spellings, column_of_word = _stemmed(list(numbers), np.bincount(tokens))
        whole = Counts.of(np.asarray(tokens), np.asarray(ends), column_of_word)
        titles = Counts.of(np.asarray(title_tokens), np.asarray(title_ends), column_of_word)
        return cls(list(ids), terms, spellings, whole, titles, mu, Openings(np.asarray(begun), np.asarray(begun_ends)))

    def __len__(self) -> int:
        return len(self.ids)

    def frequency(self, name: str) -> int:
        """How often the collection has a term."""
        return int(self.frequencies[self.column[name]]) if name in self.column else 0

    def rows(self, ids: Iterable[str]) -> Rows:
        """The rows of those documents that are here."""
        return np.array([self.row[name] for name in ids if name in self.row], dtype=np.intp)

    def search(self, query: Mapping[str, float], depth: int = 10) -> list[Hit]:
        """The best documents for weighted terms, as `terms.query_terms` makes them."""
        return self.best(*self.whole.likelihood(query), depth)

    def best(self, scores: Scores, rows: Rows, depth: int) -> list[Hit]:
        """The best of the rows. Ties keep the rows' order."""
        if depth < 1:
            raise NotablesError(f"the depth must be at least 1, not {depth}")
        if len(rows) > depth:
            among = scores[rows]
            rows = rows[among >= np.partition(among, -depth)[-depth]]
        rows = rows[np.argsort(-scores[rows], kind="stable")[:depth]]
        return list(map(Hit, map(self.ids.__getitem__, rows.tolist()), scores[rows].tolist()))

    def language(self, weights: Mapping[str, float], size: int) -> Terms:
        """The ``size`` likeliest terms, other than stop words, in a weighted mixture of documents given by id."""
        whole, columns, masses = self.whole.counts, [np.zeros(0, dtype=np.int32)], [np.zeros(0)]
        for document_id, weight in weights.items():
            if (row := self.row.get(document_id)) is not None:
                own, counts = whole.row(row)
                content = ~self._is_stop[own]
                counts = counts[content]
                columns.append(own[content])
                masses.append(counts * (weight / max(counts.sum(), 1)))
        distinct, places = np.unique(np.concatenate(columns), return_inverse=True)
        total = np.bincount(places, np.concatenate(masses))
        top = np.argsort(-total, kind="stable")[:size]
        return dict(zip(map(self.terms.__getitem__, distinct[top].tolist()), total[top].tolist(), strict=True))

    def bag(self, document_id: str) -> Terms:
        """The shares of a document's terms, other than stop words. Empty if the document is not here."""
        if (bag := self._bags.get(document_id)) is None:
            if len(self._bags) >= BAGS_KEPT:
                self._bags.clear()
            self._bags[document_id] = bag = self.language({document_id: 1.0}, len(self.terms))
        return bag

    def opening(self, document_id: str) -> str:
        """How a document begins. An index that keeps no text gives its title's words, then its most frequent ones."""
        if (row := self.row.get(document_id)) is None:
            return ""
        if self.openings is not None:
            text, ends = self.openings
            return text[ends[row] : ends[row + 1]].tobytes().decode(errors="replace")
        columns = [*self.titles.counts.row(row)[0], *map(self.column.__getitem__, self.bag(document_id))]
        return opening("", " ".join(self.spellings[column] for column in columns))

    @cached_property
    def stop_word_shares(self) -> Scores:
        """For each document: high in running prose, low in menus and lists of keywords."""
        return np.asarray(self.whole.counts.row_sums(self._is_stop) / np.maximum(self.whole.lengths, 1))

    @cached_property
    def forms_by_initial(self) -> dict[str, list[str]]:
        """The terms and their spellings, commonest first and without stop words."""
        groups = defaultdict(list)
        pairs = compress(zip(self.terms, self.spellings, strict=True), ~self._is_stop)
        for form in dict.fromkeys(chain.from_iterable(pairs)):
            groups[form[0]].append(form)
        return dict(groups)


def _stemmed(vocabulary: list[str], counts: NDArray[np.intp]) -> tuple[list[str], list[str], NDArray[np.int32]]:
    """The terms in order of their commonest word, that word for each, and the term's number for each word."""
    columns: dict[str, int] = {}
    spellings: list[str] = []
    column_of_word = np.zeros(len(vocabulary), dtype=np.int32)
    for number in np.argsort(-counts, kind="stable").tolist():
        column_of_word[number] = column = columns.setdefault(term(vocabulary[number]), len(columns))
        if column == len(spellings):
            spellings.append(vocabulary[number])
    return list(columns), spellings, column_of_word
