"""What is put right after the trees: the cases that training text has too few of."""

import numpy as np
from numpy.typing import NDArray

from notables.names.titles import HONORIFICS
from notables.people.finding.features import Features
from notables.people.finding.pieces import Kind, Tail
from notables.people.finding.runs import FUNCTION_WORDS, LISTS
from notables.people.finding.windows import LEFT, RIGHT
from notables.people.finding.works import only_works
from notables.text import fold

Odds = NDArray[np.float64]

HONORIFIC_BONUS, LATIN_DOUBT = 3.0, 3.0
UNCLEAR_CONTEXT, PLAIN_CONTEXT_WEIGHT = (-1.5, -0.3), 0.7
"""A context outside this range adds to the odds. The trees learn mostly from names that are what they seem to be, and
so make too little of "Colonel Pride" or of "..., who died"."""
FAME_BONUS = 2.5
FAMOUS, SELDOM = 1.0, 0.375
"""On the lexicon's scales: pages in about 45 Wikipedias, and about one use in six."""
CERTAIN = 4.0
"""The log-odds of a biography's subject, and of "the Cid" and the few others who are called so."""
COMMON_WORD = 1.5
"""The lower-case count, on the lexicon's scale, from which "Wall" alone needs a longer name to be a person."""
CLEAR_CONTEXT = 1.5
"""Enough for "Grace" or "Mark", which have a capital more often than not."""
UNVOUCHED = -3.0
VOUCHING = 1.0
"""The log-odds from which a longer or titled name speaks for its bare word."""
BOOK, PASSING_DOUBT = 200_000, 0.7
"""In a text of so many characters, a name that occurs once loses these log-odds. Just above even odds, half of such
names are places or titles of works, and a wrong heading harms an index more than a passing name helps it."""
MIXED_USE = -1.0
"""The mean context above which some uses of a word may be a person, if the text or fame offers one."""
ABBREVIATED_USES = 6
_KINSHIP = {word.title() for word in LISTS["kinship"]}


def vouched(features: Features, odds: Odds, *sides: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each group, whether its last word is at one of these sides of a longer or titled name of a person."""
    marked = np.zeros(len(features.words.words), bool)
    for side in sides:
        marked[side[(odds > VOUCHING) & ~features.bare]] = True
    return marked[features.words.last]


def _only_words(features: Features, odds: Odds) -> NDArray[np.bool_]:
    """The groups that are English words, such as "Wall" and "Bill of Rights", with nothing to say otherwise."""
    words, columns = features.words, features.columns
    common, mostly_lower = np.asarray(columns["last_lower"]) >= COMMON_WORD, np.asarray(columns["last_commonness"]) > 0
    unclear = np.asarray(columns["context_sum"]) < CLEAR_CONTEXT
    alone = features.bare & (mostly_lower | unclear) & ~vouched(features, odds, words.first, words.last)
    phrase = (features.tails == Tail.REALM) & (np.asarray(columns["tail_lower"]) >= COMMON_WORD)
    return np.asarray(common & (alone | (phrase & mostly_lower & (features.kinds == Kind.PLAIN))))


def _abbreviations(features: Features) -> NDArray[np.bool_]:
    """The groups that always end in a full stop, as "Nat." does in a list of galleries."""
    stops = np.bincount(features.candidates.group, features.candidates.has(RIGHT, "."))
    short = np.asarray(features.columns["letters"]) <= len("Acad")
    return np.asarray(features.bare & short & (stops >= np.maximum(0.95 * features.counts, ABBREVIATED_USES)))


def _families(features: Features) -> NDArray[np.bool_]:
    """The groups such as "the Frank Austens", in a text that has an Austen."""
    words = features.words
    known = set(words.words)
    plural = np.array([word[-1] == "s" and word[:-1] in known for word in words.words])
    return np.asarray(plural[words.last] & (np.asarray(features.columns["the"]) > 0.5) & (features.kinds == Kind.PLAIN))


def _adjectives(features: Features, odds: Odds) -> NDArray[np.bool_]:
    """The words that only ever stand between "the" and a noun: "the Justinian code"."""
    the, noun, verb = (np.asarray(features.columns[name]) for name in ("the", "right_noun", "right_verb"))
    alone = features.bare & ~vouched(features, odds, features.words.first, features.words.last)
    return np.asarray(alone & (the == 1) & (noun >= SELDOM) & (noun > verb))


def _only_opening(features: Features) -> NDArray[np.bool_]:
    """The words that have a capital only where any word would, and that look English: "Veiling", "Sociologically"."""
    found, words, known = features.candidates, features.words, features.known
    opening = np.bincount(found.group, found.has(LEFT, "\n", "—", "-", ".", '"', "“")) == features.counts
    unknown = (known["capitalised"] == 0) & (known["family"] == 0) & (known["given"] == 0)
    english = np.array([len(word) > 6 and word.isalpha() and word.endswith(("ing", "lly")) for word in words.words])
    return np.asarray(features.bare & opening & (english & unknown)[words.first])


def _latin_titles(features: Features) -> NDArray[np.bool_]:
    """The groups such as "De Oratore": "De" and an ablative that nobody is known to bear."""
    words = features.words
    is_de = np.array([word == "De" for word in words.words])[words.first] & (features.kinds == Kind.PLAIN)
    ablative = np.array([word.endswith(("o", "e", "a", "is", "bus")) for word in words.words])
    return np.asarray(is_de & (ablative & (features.known["family"] == 0))[words.last])


def _of_subject(features: Features) -> NDArray[np.bool_]:
    """The name that a biography opens with, and its last word alone."""
    subject, last = features.candidates.subject, features.words.last
    if subject is None:
        return np.zeros(len(last), bool)
    return np.asarray((np.arange(len(last)) == subject) | (features.bare & (last == last[subject])))


def _famous(features: Features) -> NDArray[np.bool_]:
    """The groups that are what a very well-known person is called, and seldom a place or a thing: "Dante"."""
    fame, place, thing, commonness = (
        np.asarray(features.columns[f"last_{name}"]) for name in ("fame", "after_at", "after_the", "commonness")
    )
    likely = np.asarray(features.columns["context_mean"]) > MIXED_USE
    return np.asarray(
        features.bare & (fame >= FAMOUS) & (place <= SELDOM) & (thing <= SELDOM) & (commonness < 0) & likely
    )


def _addressed(features: Features) -> NDArray[np.bool_]:
    """The groups with "Mr." or the like before them, or "Ibn" at their start."""
    titles = [piece.title.rpartition(" ")[2].rstrip(".").lower() for piece in features.candidates.groups]
    kin = np.array([word.partition("-")[0] in _KINSHIP for word in features.words.words])
    return np.asarray(kin[features.words.first] | [title in HONORIFICS for title in titles])


def for_groups(features: Features, odds: Odds) -> Odds:
    """Each group's log-odds, from those of the trees."""
    groups = features.candidates.groups
    odds = odds + HONORIFIC_BONUS * _addressed(features) - LATIN_DOUBT * _latin_titles(features)
    no_names = _only_words(features, odds) | _adjectives(features, odds)
    no_names |= _abbreviations(features) | _families(features) | _only_opening(features)
    odds = np.where(no_names, np.minimum(odds, UNVOUCHED), odds)
    context = np.asarray(features.columns["context_mean"])
    odds = odds + FAME_BONUS * _famous(features) + PLAIN_CONTEXT_WEIGHT * (context - context.clip(*UNCLEAR_CONTEXT))
    odds = np.where(only_works(features, odds), np.minimum(odds, UNVOUCHED), odds)
    odds -= PASSING_DOUBT * ((features.counts == 1) & (features.candidates.length > BOOK))
    with_article = [piece.name.lower() in LISTS["with_article"] for piece in groups]
    odds = np.where(with_article | _of_subject(features), np.maximum(odds, CERTAIN), odds)
    return _with_capitals(features, odds)


def _with_capitals(features: Features, odds: Odds) -> Odds:
    """Books set names in capitals, which otherwise mark an acronym. Such a name goes by its ordinary spelling."""
    groups = features.candidates.groups
    capitals = [at for at, piece in enumerate(groups) if piece.name.isupper() and len(piece.name) > len("NATO")]
    if not capitals:
        return odds
    written = {piece.name.upper(): at for at, piece in enumerate(groups) if not piece.name.isupper()}
    of_persons = {word for name, at in written.items() if odds[at] > VOUCHING for word in fold(name).split()}
    of_persons -= FUNCTION_WORDS
    for at in capitals:
        words = fold(groups[at].name).split()
        if groups[at].name in written:
            odds[at] = odds[written[groups[at].name]]
        elif len(words) > 1 and len(words[-1]) > 2 and of_persons.issuperset(words):
            odds[at] = max(odds[at], VOUCHING)
    return odds
