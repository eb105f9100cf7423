"""The rules by which two names are one person's, and the vetoes by which they are not."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from notables.names.spelling import REALM_LETTERS, spelt_alike, words_fit

if TYPE_CHECKING:
    from notables.names.parts import Parts, Words


class MergeRule(StrEnum):
    """What proposes to join two names of a topic. Four of them are the queries of `cypher/merge`."""

    CORRECTION = "correction"
    LINK = "link"
    SHARED_FORM = "shared-form"
    ALIAS = "alias"
    SHORT_NAME = "short-name"
    TITLE = "title"
    BYNAME = "byname"


EQUALITIES = (MergeRule.CORRECTION, MergeRule.LINK, MergeRule.SHARED_FORM)
"""These say that two names are equal, and are tried in this order. The others lead from a short name to a person."""


class FormRule(StrEnum):
    """How a form is made from a name. `SHORTENINGS` has those that do not write the whole name."""

    AS_WRITTEN = "as written"
    DIACRITICS = "diacritics"
    UMLAUTS = "umlauts"
    TITLES = "titles"
    NUMBER = "number"
    PARTICLES = "particles"
    TRANSLITERATION = "transliteration"

    SAME_NAME = "same name"
    STYLE = "style"
    PEERAGE = "peerage"
    GENERATION = "generation"
    INITIALS = "initials"
    TWO_WORDS = "two words"
    FIRST_WORDS = "first words"
    LAST_WORDS = "last words"
    INNER_WORDS = "inner words"
    NICKNAME = "nickname"
    SURNAME = "surname"
    FIRST_NAME = "first name"
    MIDDLE_NAME = "middle name"
    OWN_NAME = "own name"
    RARE_NAME = "rare name"
    WITHOUT_NUMBER = "without number"
    SPELLING = "spelling"
    ALSO_CALLED = "also called"
    MARRIED = "married name"
    WELL_KNOWN = "well known as"
    ALIAS = "alias"


class Likeness(Enum):
    """What a short name is to the person whom it fits. The learnt choice tells these apart, and nothing finer."""

    SURNAME = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    OWN_NAME = auto()
    RARE_NAME = auto()
    WITHOUT_NUMBER = auto()


GIVEN_NAMES = (Likeness.FIRST_NAME, Likeness.MIDDLE_NAME)


class Shortening(NamedTuple):
    """How texts use a short name that a rule makes.

    A short name of several words is the person's if the story keeps it within ``years`` of them, or within
    ``years_ahead`` where it comes first and so may be a forebear's. ``kin_share`` says that fathers and sons often
    differ in just this way, as John Adams and John Quincy Adams do. ``renames`` says that the short name may contradict
    the wording, as "James VI" does "James I".
    """

    likeness: Likeness
    years: int = 200
    years_ahead: int = 66
    kin_share: bool = False
    renames: bool = False


SHORTENINGS = {
    FormRule.SAME_NAME: Shortening(Likeness.RARE_NAME),
    FormRule.ALSO_CALLED: Shortening(Likeness.RARE_NAME, renames=True),
    FormRule.MARRIED: Shortening(Likeness.SURNAME, 70, 70, renames=True),
    FormRule.STYLE: Shortening(Likeness.OWN_NAME, 130, 110),
    FormRule.RARE_NAME: Shortening(Likeness.RARE_NAME),
    FormRule.SURNAME: Shortening(Likeness.SURNAME, 120, 40),
    FormRule.NICKNAME: Shortening(Likeness.OWN_NAME),
    FormRule.OWN_NAME: Shortening(Likeness.OWN_NAME, 60, 40),
    FormRule.WITHOUT_NUMBER: Shortening(Likeness.WITHOUT_NUMBER, 60, 20),
    FormRule.INITIALS: Shortening(Likeness.SURNAME, 60, 60),
    FormRule.PEERAGE: Shortening(Likeness.WITHOUT_NUMBER, 35, 35),
    FormRule.SPELLING: Shortening(Likeness.RARE_NAME, 70, 70, kin_share=True),
    FormRule.WELL_KNOWN: Shortening(Likeness.RARE_NAME, 70, 70, renames=True),
    FormRule.ALIAS: Shortening(Likeness.RARE_NAME, 45, 15),  # The only Henry III known may be another country's.
    FormRule.TWO_WORDS: Shortening(Likeness.SURNAME, 60, 45, kin_share=True),
    FormRule.FIRST_WORDS: Shortening(Likeness.SURNAME, 25, 8, kin_share=True),
    FormRule.GENERATION: Shortening(Likeness.SURNAME, 15, 5, kin_share=True),
    FormRule.LAST_WORDS: Shortening(Likeness.SURNAME, 60, 45, kin_share=True),
    FormRule.INNER_WORDS: Shortening(Likeness.MIDDLE_NAME, 25, 8, kin_share=True),
    FormRule.FIRST_NAME: Shortening(Likeness.FIRST_NAME, 40, 13),
    FormRule.MIDDLE_NAME: Shortening(Likeness.MIDDLE_NAME, 40, 13),
}
"""From the surest to the least sure. Where a name fits a person in two ways, the first counts."""


def _other_number(first: "Parts", second: "Parts") -> bool:
    return bool(first.numbers and second.numbers) and set(first.numbers).isdisjoint(second.numbers)


def _other_epithet(first: "Parts", second: "Parts") -> bool:
    return _differ(first.epithet, second.epithet)


def _other_generation(first: "Parts", second: "Parts") -> bool:
    return _differ(first.generation, second.generation)


def _other_holder(first: "Parts", second: "Parts") -> bool:
    """One man can be the 1st Duke and the 5th Earl of a place, so only numbers of the same rank part two."""
    return _differ(first.succession, second.succession) and (first.rank, first.realm) == (second.rank, second.realm)


def _other_realm(first: "Parts", second: "Parts") -> bool:
    if not (first.realm and second.realm) or not len(first.stems) == len(second.stems) < 2:
        return False
    return {word[:REALM_LETTERS] for word in first.realm}.isdisjoint(
        word[:REALM_LETTERS] for word in second.realm
    ) and all(map(spelt_alike, first.stems, second.stems))


def _other_member(first: "Parts", second: "Parts") -> bool:
    ours, theirs = first.stems, second.stems
    if len(ours) < 2 or len(theirs) < 2:
        return False
    return (ours[-1] == theirs[-1] or ours[0] == theirs[0]) and not words_fit(ours, theirs)


def _differ(first: "Words | str", second: "Words | str") -> bool:
    return bool(first and second) and first != second


class Veto(NamedTuple):
    """A way in which two names contradict each other, with two names that do."""

    applies: Callable[["Parts", "Parts"], bool]
    example: tuple[str, str]


VETOES = (
    Veto(_other_number, ("Louis XIV", "Louis XV")),
    Veto(_other_epithet, ("Charles the Bald", "Charles the Bold")),
    Veto(_other_generation, ("Tom King Jr.", "Tom King Sr.")),
    Veto(_other_holder, ("Thomas Howard, 2nd Duke of Norfolk", "Thomas Howard, 3rd Duke of Norfolk")),
    Veto(_other_realm, ("Henry II of England", "Henry II of France")),
    Veto(_other_member, ("Ada King", "Tom King")),
)
