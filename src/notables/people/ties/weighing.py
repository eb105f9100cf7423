"""From what sentences state to ties that fit together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import median_low

from notables.dates import dates_of
from notables.names.parts import parse
from notables.people.lives import life_of
from notables.people.sureness import DOUBTFUL, LIKELY, USUAL, sex_of_person
from notables.people.ties.kinds import OPPOSITE, PARENT, SIBLING, SPOUSE, SUCCESSOR, WORDS, may_state_a_tie
from notables.people.ties.outlines import Mark, outlines
from notables.people.ties.statements import statements
from notables.records import NameSet, Tie, Topic

MOST_YEARS_APART = 80
"""Between the usual years of two tied people. Any more, and one of the names meant a namesake."""
LONGEST_SENTENCE = 2000
"""A longer one is a list or a table, and is not searched."""
SURE_ENOUGH = USUAL * LIKELY - 0.01
"""The least product of the sureness of a statement's two people."""

Stated = tuple[int, str, int]
"""A person's number, and what a second person is to them."""


def find_ties(topic: Topic) -> tuple[Tie, ...]:
    """Each tie that the text states, with the sentence that does so most surely. Spouses and siblings go both ways."""
    texts = (sentence.text for sentence in topic.sentences)
    wanted = (at for at, text in enumerate(texts) if len(text) <= LONGEST_SENTENCE and may_state_a_tie(text))
    people, fits = topic.name_sets, _Plausibility(topic)
    said: dict[Stated, list[tuple[float, int]]] = defaultdict(list)
    for sentence, outline, marks in outlines(topic, wanted):
        for one, word, other in ((marks[a], word, marks[b]) for a, word, b in statements(outline)):
            kind, sex = WORDS[word]
            sureness = one.sureness * _as_relative(other, people[other.person], people[one.person])
            if (
                one.person != other.person
                and sureness >= SURE_ENOUGH
                and fits.sexes(one.person, kind, other.person, sex)
            ):
                said[_in_order(one.person, kind, other.person)].append((sureness, -sentence))
                fits.told_sex.setdefault(other.person, sex)
    best_first = sorted(
        filter(fits.years, said), key=lambda tie: (-sum(s for s, _ in set(said[tie])), -max(said[tie])[1])
    )
    ties = [
        Tie(people[a].id, kind, people[b].id, -max(said[a, kind, b])[1]) for a, kind, b in fits.together(best_first)
    ]
    mirrored = (Tie(t.other, t.kind, t.name_set, t.sentence) for t in ties if t.kind in (SPOUSE, SIBLING))
    return tuple(sorted((*ties, *mirrored)))


def _as_relative(mark: Mark, person: NameSet, of: NameSet) -> float:
    """A short name that a sentence brings in, as in "his daughter Margaret", is often not its usual bearer's.

    A surname in common makes it likely.
    """
    if mark.is_pronoun or not DOUBTFUL <= mark.sureness <= USUAL:
        return mark.sureness
    ours, theirs = parse(person.own_name), parse(of.own_name)
    return LIKELY if len(ours.stems) > 1 and ours.stems[-1:] == theirs.stems[-1:] else min(mark.sureness, DOUBTFUL)


def _in_order(one: int, kind: str, other: int) -> Stated:
    """One way to write each tie."""
    if kind in OPPOSITE:
        return other, OPPOSITE[kind], one
    return (min(one, other), kind, max(one, other)) if kind in (SPOUSE, SIBLING) else (one, kind, other)


class _Plausibility:
    """A name or a pronoun that was misread often shows as a son called Mary, or as a second father."""

    def __init__(self, topic: Topic) -> None:
        people, dates = topic.name_sets, dates_of(topic)
        self.told_sex: dict[int, str] = {}
        self._sex = cache(lambda at: sex_of_person(people[at]))
        self._life = cache(lambda at: life_of(people[at], topic, dates))
        self._years = cache(lambda at: [year for m in people[at].mentions if (year := dates.near(m.sentence))])

    def sexes(self, one: int, kind: str, other: int, sex: str) -> bool:
        """``sex`` is what the statement's word implies of the other person."""
        ours, theirs = self._sex(one), self._sex(other)
        return not (sex and theirs and sex != theirs) and not (kind == SPOUSE and ours and ours == (theirs or sex))

    def years(self, tie: Stated) -> bool:
        one, kind, other = tie
        if (ours := self._life(one)) and (theirs := self._life(other)):
            gap = max(ours.first - theirs.last, theirs.first - ours.last)
            return gap <= MOST_YEARS_APART / 2 and (kind != PARENT or theirs.first < ours.first)
        years = self._years(one), self._years(other)
        return not all(years) or abs(median_low(years[0]) - median_low(years[1])) <= MOST_YEARS_APART

    def together(self, best_first: Iterable[Stated]) -> Iterator[Stated]:
        """Those that no better one contradicts. A pair has one family tie, and a child one father and one mother."""
        tied: set[tuple[frozenset[int], bool]] = set()
        parents: dict[int, list[int]] = defaultdict(list)
        for one, kind, other in best_first:
            pair = frozenset((one, other)), kind == SUCCESSOR
            if pair in tied or (kind == PARENT and not self._may_be_parent(other, one, parents)):
                continue
            tied.add(pair)
            if kind == PARENT:
                parents[one].append(other)
            yield one, kind, other

    def _may_be_parent(self, parent: int, child: int, parents: dict[int, list[int]]) -> bool:
        sexes = Counter(self._sex(at) or self.told_sex.get(at, "") for at in (parent, *parents[child]))
        is_grandchild = any(child in parents[grandparent] for grandparent in parents[parent])
        return sexes.total() <= 2 and not is_grandchild and all(count == 1 for sex, count in sexes.items() if sex)
