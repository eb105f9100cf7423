"""A short title for an event, made of its sentence's own words.

The dated piece of the sentence is parsed, and a log-linear model weighs each way of cutting a title from its tree
against there being no good title. `python -m benchmarks.titles --train` fits it to model-labelled titles.
"""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, repeat
from math import exp, prod
from pathlib import Path
from typing import NamedTuple

from notables.dates import Date
from notables.dates.events.cut_features import features_of_none
from notables.dates.events.cuts import cuts_of
from notables.dates.events.headlines import Referent, Wording, as_headline, excerpt, wording_of
from notables.dates.events.parsing import parse
from notables.dates.events.tellings import Telling
from notables.dates.events.tokens import Token, dated_piece
from notables.dates.events.trees import DatedTree, Tree
from notables.learn.model_files import load_model

SHIPPED = Path(__file__).with_name("titles.json.gz")
KIND, FORMAT = "event titles", 1
DOUBTFUL = 0.2
"""A title that is less likely than this to be right gives way to a quotation, which cannot mislead."""
FOR_NAMES = (0, 2.0, 2.7, 3.0)
"""What is added to a cut's score for no name, for one, and so on."""
FOR_A_WORD, BAD_END = 0.35, 2.0
"""What is added for each word of a short cut, and what is taken if it stops before "of" or too late."""
USUAL_WORDS, TOO_LONG = 10, 0.2
"""So much is taken from the score, times the square of the number of words past the usual."""
NAMELESS = 0.6
"""What is left of a title's chances if it names nobody and no place."""
LEANING = 0.4
"""What is left of a title's chances if it has a pronoun that is not explained."""
_REMEMBERED = 20_000

Scored = Sequence[tuple[float, Sequence[int]]]
Wordings = list[tuple[float, Wording]]
Parsed = list[tuple[Hashable, Wordings]]

_NAME = r"[A-ZÀ-Þ][\w’'.-]*(?: (?:of |the |de )?[A-ZÀ-Þ][\w’'.-]*)*"
_ONLY_A_NAME = re.compile(rf"(?:and |but )?({_NAME}),? (?:in|on) (?:the )?")


class DatedClause(NamedTuple):
    """A telling with its sentence's ``text``, all the ``dates`` there, and the pronouns whose persons are known."""

    text: str
    telling: Telling
    dates: Sequence[Date] = ()
    referents: Sequence[Referent] = ()


class Title(NamedTuple):
    """``sureness`` is how likely the words are to say what happened; 0 for a quotation.

    ``leans`` says that it takes the sentence before to know who or what is meant. ``head`` is the main verb or noun.
    """

    text: str
    sureness: float = 0
    leans: bool = True
    head: str = ""


def titles_of(clauses: Sequence[DatedClause], weights: Mapping[str, float] | None = None) -> list[Title]:
    """Such as "Battle of Castillon", "Death of Cromwell" or "Louis XVI executed". Many at once take far less time.

    A pronoun among the referents gives way to its name. The text is "" if the sentence has nothing but its date.
    ``weights`` replace those of the shipped model.
    """
    found = _all_wordings(clauses, weights)
    best = (_of_a_life(clause) or _best(own, clause) for clause, own in zip(clauses, found, strict=True))
    return list(map(_of_its_own_clause, clauses, best))


def parse_for_later(clauses: Sequence[DatedClause]) -> Parsed:
    """The slow part of `titles_of`, to be done in one process and handed to `remember_parsed` in another."""
    return list(zip(map(_key, clauses), _all_wordings(clauses, None), strict=True))


def remember_parsed(parsed: Parsed) -> None:
    for key, wordings in parsed:
        _remembered(key)[:] = wordings


def _all_wordings(clauses: Sequence[DatedClause], weights: Mapping[str, float] | None) -> list[Wordings]:
    found = [[] if weights else _remembered(_key(clause)) for clause in clauses]
    new = [(clause, own) for clause, own in zip(clauses, found, strict=True) if not own]
    for (clause, own), dated in zip(new, dated_trees([clause for clause, _ in new]), strict=True):
        own[:] = _wordings(clause, dated, weights or _shipped_weights()) if dated else [(0, Wording())]
    return found


def _key(clause: DatedClause) -> Hashable:
    """All that its wordings depend on."""
    telling = clause.telling
    return clause.text, telling.start, telling.end, telling.date, telling.name, *clause.dates


def dated_trees(clauses: Sequence[DatedClause]) -> Iterator[DatedTree | None]:
    """None stands for a sentence that has nothing but its date."""
    pieces = [dated_piece(clause.text, clause.telling.date, clause.dates) for clause in clauses]
    parses = iter(parse([[token.word for token in tokens] for tokens, _ in pieces if tokens]))
    for (tokens, date), (_, telling, *_) in zip(pieces, clauses, strict=True):
        name = _within(tokens, telling.name.start, telling.name.end) if telling.name else range(0)
        own = _within(tokens, telling.start, telling.end)
        yield DatedTree(Tree(tokens, next(parses)), date, own, name) if tokens else None


@lru_cache(maxsize=_REMEMBERED)
def _remembered(_key: Hashable) -> Wordings:
    """A list for the wordings of one clause, empty at first. So a correction has no sentence parsed twice."""
    return []


def _of_a_life(clause: DatedClause) -> Title | None:
    """The dates in brackets that open a biography tell a birth and a death, in no words."""
    name = clause.telling.name
    return Title(name.text, 1, False) if name and clause.telling.date.life else None


def _of_its_own_clause(clause: DatedClause, title: Title) -> Title:
    """In "Richelieu died in 1642, and Louis XIII in 1643", the second clause borrows the verb but not the name."""
    telling = clause.telling
    alone = _ONLY_A_NAME.fullmatch(clause.text, telling.start, telling.date.start) if telling.start else None
    if not alone or alone[1] in title.text:
        return title
    names = re.findall(_NAME, title.text)
    if len(names) == 1 and title.text.startswith(names[0]):
        return title._replace(text=alone[1] + title.text.removeprefix(names[0]))
    return Title(alone[1])


def _within(tokens: Sequence[Token], start: int, end: int) -> range:
    return range(sum(token.start < start for token in tokens), sum(token.start < end for token in tokens))


def _wordings(clause: DatedClause, dated: DatedTree, weights: Mapping[str, float]) -> Wordings:
    """The best cut around each likely verb or noun, with how likely that head is; and last the quotation."""

    def score(features: Sequence[str]) -> float:
        return sum(map(weights.get, features, repeat(0.0)))

    found = []
    for cuts in cuts_of(dated):
        if cuts.openings and cuts.endings:
            openings = [(score(part.features), part.words) for part in cuts.openings]
            endings = [(score(part.features), part.words) for part in cuts.endings]
            odds = exp(score(cuts.features)) * prod(sum(exp(own) for own, _ in part) for part in (openings, endings))
            found.append((odds, cuts.head, openings, endings))
    found.sort(reverse=True)
    total = exp(score(features_of_none(dated))) + sum(odds for odds, *_ in found)
    worded = [
        (odds / total, wording_of(clause.text, dated, head, _fitting(dated, openings, endings)))
        for odds, head, openings, endings in found
        if odds > DOUBTFUL / 2 * total
    ]
    subject = next((words for _, _, openings, _ in found if (words := openings[0][1])), ())
    return [*worded, (0, excerpt(clause.text, dated, min(subject, default=None)))]


def _fitting(dated: DatedTree, openings: Scored, endings: Scored) -> list[int]:
    """The best opening with the best ending. The model prefers the shortest that is right, but a reader wants more."""
    tree = dated.tree

    def worth(score: float, words: list[int]) -> float:
        too_long = max(0, len(words) - USUAL_WORDS)
        ends_badly = tree.words[words[-1] + 1 :][:1] == ["of"] and not tree.is_time(words[-1] + 1)
        ends_badly = ends_badly or words[0] <= dated.date < dated.own.stop <= words[-1]  # It runs into the next event.
        score += FOR_NAMES[min(_names(tree, words), 3)] + FOR_A_WORD * min(len(words), USUAL_WORDS - 2)
        return score - TOO_LONG * too_long**2 - BAD_END * ends_badly

    cuts = ((one + other, [*opening, *ending]) for one, opening in openings for other, ending in endings)
    return max(cuts, key=lambda cut: worth(*cut))[1]


def _names(tree: Tree, words: Sequence[int]) -> int:
    return sum(is_name for is_name, _ in groupby(map(tree.is_name, words)))


def _best(wordings: Sequence[tuple[float, Wording]], clause: DatedClause) -> Title:
    """``wordings`` are as `_wordings` gives them. The name of the event is better than a title that names nothing."""
    offered = []
    for share, wording in wordings if wordings[0][0] >= DOUBTFUL else wordings[-1:]:
        text, leans = wording.written(clause.referents)
        left = LEANING if leans else 1 if wording.has_name or wording.pointing else NAMELESS
        offered.append((share * left, Title(text, share, leans, wording.head)))
    best, name = max(offered)[1], clause.telling.name
    if name and (best.leans or best.text[1:].islower()) and name.text.lower() not in best.text.lower():
        return Title(as_headline(name.text), DOUBTFUL, False, name.text.split()[0].lower())
    return best


@cache
def _shipped_weights() -> dict[str, float]:
    return dict(load_model(SHIPPED, KIND, FORMAT)["weights"])
