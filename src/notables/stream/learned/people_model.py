"""What is known of people in general: who is famous under a surname, and which words go with which calling."""

from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from notables.stream.learned.arrays import Flags, Floats, HashTable, Ints, mixed

SHIPPED_PEOPLE = Path(__file__).with_name("people.npz")
VECTOR_LENGTH = 127
"""So that each number fits in a byte."""
UNLISTED_FAME = 1.0
"""The fame of a followed person who is not among the best known. The least of those has about as much."""
OTHERS_FAME = 0.25
"""What unknown people claim of a surname, for each of its known bearers and one more."""
SHARPNESS = 2.0
"""Writers use a surname alone only for the bearer whom every reader thinks of, so the odds of fame count twice."""
RARE_WORD_ODDS = 2.5
"""The log odds that a followed surname names a person, if it is too rare to be a well-known place or thing."""
ODDS_OF_A_NAME = 6.0
"""That a full name means the followed person, before the story is read, if one other notable person has it."""
LEAST_ODDS, MOST_ODDS, MOST_IF_QUALIFIED, MOST_IF_FAMOUS = 5.0, 60.0, 10.0, 1000.0
MOST_AGAINST = -3.0
"""Anyone may be in a story on any subject, so one that states no other calling takes no more from the log odds."""
OTHER_CALLING, LIKE_CALLING = -1.5, 0.55
"""What is added where the calling beside the name is less like the described ones than the second figure."""


class PeopleModel:
    """Arrays that `benchmarks/stream_people.py` learns. Words and names are held as hashes."""

    def __init__(self, arrays: dict[str, Any]) -> None:
        self.arrays = arrays
        self._names, self._surnames = HashTable(arrays["names"]), HashTable(arrays["surnames"])
        self._household = HashTable(arrays["household_surnames"])
        self.given_names, self.callings = HashTable(arrays["given_names"]), HashTable(arrays["callings"])

    def _value(self, name: str, rows: Ints, default: float) -> Floats:
        return np.where(rows < 0, default, self.arrays[name][rows].astype(float))

    def fame(self, given: Ints, surname: Ints) -> Floats:
        """0 for a name that is not among the best known."""
        return self._value("name_fame", self._names.find(mixed(given, surname)), 0)

    def household_name(self, surname: Ints) -> Ints:
        """The given name of the one bearer who needs no introduction, as "Barack" for "Obama"; 0 if there is none."""
        rows = self._household.find(surname)
        return np.where(
            (rows >= 0) & (self.surname_odds(surname, surname)[1] > 0), self.arrays["household_given"][rows], 0
        )

    def surname_odds(self, given: Ints, surname: Ints) -> tuple[Floats, Floats]:
        """The log odds that a surname alone means this bearer and not another, and that it names a person at all."""
        rows, fame = self._surnames.find(surname), self.fame(given, surname)
        others = np.maximum(self._value("surname_fame", rows, 0) - fame, 0)
        others += OTHERS_FAME * (1 + self._value("surname_bearers", rows, 0))
        return SHARPNESS * np.log(np.maximum(fame, UNLISTED_FAME) / others), self._value(
            "surname_personal", rows, RARE_WORD_ODDS
        )

    def name_odds(self, given: Ints, surname: Ints, qualified: Flags) -> Floats:
        """The log odds that a full name means its followed bearer: higher for a name that few can have.

        A ``qualified`` title, such as "Ida Brandt (pianist)", says that there are namesakes.
        """
        bearers = self._value("surname_bearers", self._surnames.find(surname), 1)
        namesakes = np.maximum(bearers, 1) * self._value("given_share", self.given_names.find(given), 1e-5)
        most = np.select([qualified, self.fame(given, surname) > 0], [MOST_IF_QUALIFIED, MOST_IF_FAMOUS], MOST_ODDS)
        return np.asarray(np.log(np.clip(ODDS_OF_A_NAME / namesakes, LEAST_ODDS, most)))

    def calling_odds(self, evidence: Floats) -> Floats:
        """The log of how much likelier each story is for the described person than for a namesake of any calling."""
        by_subject, by_calling = self.arrays["weights"] @ evidence.T
        by_calling += OTHER_CALLING * (evidence[:, 4] < LIKE_CALLING)
        return np.asarray(np.where(evidence[:, 3] > 0, by_calling, np.maximum(by_subject, MOST_AGAINST)))

    @cached_property
    def vectors(self) -> tuple[HashTable, Any]:
        """Words that have a subject, and the names of the very famous, with their vectors of length `VECTOR_LENGTH`."""
        return HashTable(self.arrays["words"]), self.arrays["vectors"]


@cache
def shipped_people() -> PeopleModel:
    with np.load(SHIPPED_PEOPLE) as arrays:
        return PeopleModel(dict(arrays))
