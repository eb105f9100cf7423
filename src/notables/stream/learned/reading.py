"""A batch of documents as the model sees it: their words, where sentences open, and the capitalised names."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from notables.names.titles import TITLES
from notables.pages.words import WORDS
from notables.stream.documents import Document
from notables.stream.learned.arrays import Flags, Floats, Groups, HashTable, Ints, distinct, mixed, ranges
from notables.stream.learned.vocabulary import WordStatistics, word_list
from notables.stream.learned.words import STEM, Places, WordArrays, word_set

JOINING_WORDS, TITLE_WORDS = word_set(word_list("joining")), word_set(TITLES)
_ABBREVIATIONS = word_set(WORDS["before_names"] - {"Card", "Sex", "App", "Alex", "lit"})


def one_of(points: Ints, marks: str) -> Flags:
    """Which of the characters are among the marks."""
    return np.asarray(np.logical_or.reduce([points == ord(mark) for mark in marks]))


class NewsBatch(WordArrays):
    """Document ``n`` has the words from ``start[n]`` up to ``end[n]``, and ``body[n]`` is the first after its title."""

    def __init__(self, documents: Sequence[Document], vocabulary: WordStatistics) -> None:
        super().__init__([part for document in documents for part in (document.title, document.text)])
        self.vocabulary, self.size = vocabulary, len(documents)
        self.start, self.body, self.end = self.bounds[:-1:2], self.bounds[1::2], self.bounds[2::2]

    def document(self, places: Ints) -> Ints:
        return self.owners[places] >> 1

    def before(self, places: Ints) -> Ints:
        """The first character between each word and the one before it."""
        return self.points[self.ends[places - 1]].astype(np.int64)

    def gap(self, places: Ints) -> Ints:
        """The number of characters between each word and the one before it."""
        return self.starts[places] - self.ends[places - 1]

    def follows_abbreviation(self, places: Ints) -> Flags:
        """As the last words of "Mr. Pitt" and "J. Smith" do."""
        short = (self.lengths[places - 1] == 1) & self.capitalised[places - 1]
        return np.asarray((self.before(places) == ord(".")) & (short | _ABBREVIATIONS.has(self.hashes[places - 1])))

    def follows_title(self, places: Ints) -> Flags:
        """As the last words of "President Obama" and "Mr. Pitt" do."""
        follows = TITLE_WORDS.has(self.hashes[places - 1])
        at = places[follows]
        follows[follows] = ((self.gap(at) == 1) & (self.before(at) == ord(" "))) | self.follows_abbreviation(at)
        return follows

    @cached_property
    def opens(self) -> Flags:
        """The first word of a title, of a line, and after a stop. That is near enough to sentences for counting."""
        opens = np.zeros(len(self.starts), bool)
        ends, starts = self.ends[:-1], self.starts[1:]
        after = 1 + np.flatnonzero((starts - ends > 1) | (self.points.take(ends) == ord("\n")))
        gap, characters = ranges(self.ends[after - 1], self.starts[after])
        marks, gaps = self.points.take(characters).astype(np.int64), Groups(gap, len(after))
        stop = gaps.any(one_of(marks, ".!?")) & self.capitalised[after] & ~self.follows_abbreviation(after)
        opens[after[(stop | gaps.any(marks == ord("\n"))) & (self.owners[after] & 1 == 1)]] = True
        opens[self.bounds] = True
        return opens

    @cached_property
    def opening_places(self) -> Ints:
        return np.flatnonzero(self.opens)

    def sentence(self, places: Ints) -> Ints:
        """Counted in each document from 0 for the title."""
        body = self.body[self.document(places)]
        return np.asarray(self.opening_places.searchsorted(places, "right") - self.opening_places.searchsorted(body))

    @cached_property
    def explained(self) -> Flags:
        """Where any word would have a capital: at the start of a sentence, and in A Title Like This."""
        document, places = ranges(self.start + 1, self.body)
        common = self.vocabulary.figures(self.hashes[places]).lower > 0.7
        votes = Groups(document[common], self.size).sum(2.0 * self.capitalised[places[common]] - 1)
        explained = self.opens.copy()
        explained[places[votes[document] > 0]] = True
        return explained

    @cached_property
    def is_name(self) -> Flags:
        """Whether a word has a capital that its place does not explain."""
        is_name, doubtful = self.capitalised.copy(), np.flatnonzero(self.capitalised & self.explained)
        is_name[doubtful] = self.vocabulary.figures(self.hashes[doubtful]).lower <= 0.3
        is_name[[0, -1]] = False
        return is_name

    def in_one_name(self, places: Ints) -> Flags:
        """Whether only a space, a hyphen, an apostrophe or an initial's stop parts each word from the one before."""
        close = (self.gap(places) == 1) & one_of(self.before(places), " -'’")
        initial = (self.lengths[places - 1] == 1) & (self.gap(places) == 2) & (self.before(places) == ord("."))
        return np.asarray(close | (initial & self.capitalised[places - 1] & (self.before(places - 1) != ord("."))))

    def has_in_lower_case(self, places: Ints) -> Flags:
        """Whether each word owes its capital to its place, since its document also has it without one."""
        keys = mixed(self.hashes[places], self.document(places))
        first = HashTable(keys).find(keys)
        once = distinct(first)  # Each word of a document is looked up once, however often it is asked about.
        which, others = self.find(self.hashes[places[once]], self.document(places[once]))
        return self.explained[places] & Groups(once[which], len(places)).any(~self.capitalised[others])[first]

    def find(self, words: Ints, documents: Ints) -> tuple[Ints, Ints]:
        """Each occurrence of a word in its document: which word it is, and its place."""
        return self._places.find(words, self.start[documents], self.end[documents])

    @cached_property
    def _places(self) -> Places:
        return Places(self.hashes)

    @cached_property
    def stems(self) -> Places:
        return Places(self.openings(STEM))

    @cached_property
    def runs(self) -> Ints:
        """The first word of each run of capitalised words: about one for each name, followed or not."""
        places = np.flatnonzero(self.is_name)
        return np.asarray(
            places[~self.is_name[places - 1] | (self.gap(places) != 1) | (self.before(places) != ord(" "))]
        )

    @cached_property
    def most_mentions(self) -> Floats:
        """How often each document's most frequent capitalised word occurs."""
        places = np.flatnonzero(self.is_name & (self.lengths > 1))
        places = places[~JOINING_WORDS.has(self.hashes[places])]
        bits = (1 << self.size.bit_length()) - 1
        keys, counts = np.unique((mixed(self.hashes[places]) & ~bits) | self.document(places), return_counts=True)
        return Groups(keys & bits, self.size).max(counts, 1)
