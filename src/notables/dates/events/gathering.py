"""Gathering the sentences that tell one event."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from notables.dates import Date, dates_of
from notables.dates.events.tellings import Telling, find_tellings
from notables.records import Topic

COMPARED = 40
"""A telling is compared with at most so many events of its year: the first half of them, and the latest."""
SHARED_WORDS = 0.5
"""Two clauses of one date tell one event if they share this much of the shorter one's words."""


class GatheredEvent(NamedTuple):
    """One event. ``tellings`` are its dated clauses, in order of the text.

    ``recalled_in`` numbers the further sentences that use its ``name``, which is "" if it has none.
    """

    id: str
    name: str
    tellings: tuple[Telling, ...]
    recalled_in: tuple[int, ...] = ()

    @property
    def people(self) -> list[str]:
        """The ids of the name sets that its tellings name."""
        return list(dict.fromkeys(person for telling in self.tellings for person in telling.people))


def gather_events(topic: Topic, era: str | None = None) -> list[GatheredEvent]:
    """The events of a topic, in the order in which it first tells them. ``era`` is as for `dates_of`.

    Clauses tell one event if their dates agree, and so do their names for it, or enough of their words and people.
    """
    groups: list[list[Telling]] = []
    of_year: dict[int, list[list[Telling]]] = defaultdict(list)
    for telling in find_tellings(topic, dates_of(topic, era)):
        known = of_year[telling.date.first]
        compared = known if len(known) <= COMPARED else known[: COMPARED // 2] + known[-COMPARED // 2 :]
        if group := next((group for group in compared if _belongs(telling, group)), None):
            group.append(telling)
        else:
            known.append([telling])
            groups.append(known[-1])
    names = [next((t.name.text for t in group if t.name), "") for group in groups]
    recalled = _recalled(topic, names, groups)
    return [
        GatheredEvent(id, name, tuple(group), tuple(recalled.get(at, ())))
        for at, (id, name, group) in enumerate(zip(_ids(topic, groups), names, groups, strict=True))
    ]


def _belongs(telling: Telling, group: Sequence[Telling]) -> bool:
    some = group if len(group) <= 4 else [*group[:2], *group[-2:]]
    return any(_same(telling, other) for other in some) and all(_agree(telling.date, other.date) for other in some)


def _agree(one: Date, other: Date) -> bool:
    """Whether two dates that start in one year can be the same."""
    if one.exact != other.exact:
        return False
    return not (one.month and other.month) or (
        one.month == other.month and (one.day == other.day or not (one.day and other.day))
    )


def _same(one: Telling, other: Telling) -> bool:
    if one.name and other.name and one.name.text.lower() == other.name.text.lower():
        return True
    shared = len(one.stems & other.stems)
    if not shared or (one.name and other.name and one.name.brief and other.name.brief):
        return False
    if one.date.day and other.date.day:
        shared += 1 + (not set(one.people).isdisjoint(other.people))
    return shared >= max(2, SHARED_WORDS * min(len(one.stems), len(other.stems))) or one.stems == other.stems


def _ids(topic: Topic, groups: Iterable[Sequence[Telling]]) -> list[str]:
    """That of the first telling. Where a sentence stands twice, the second gets a number."""
    ids, times = [], defaultdict[str, int](int)
    for group in groups:
        times[id := group[0].id(topic)] += 1
        ids.append(id if times[id] == 1 else f"{id}-{times[id]}")
    return ids


def _recalled(topic: Topic, names: Sequence[str], groups: Sequence[Sequence[Telling]]) -> dict[int, list[int]]:
    """The sentences that use each event's name without telling it. A shared name means the nearest event."""
    bearers = defaultdict(list)
    for at, name in enumerate(names):
        if name:
            bearers[name].append(at)
    if not bearers:
        return {}
    events = list(bearers.values())
    search = AhoCorasick(list(bearers), matchkind=MatchKind.LeftmostLongest)
    telling = [{t.sentence for at in same for t in groups[at]} for same in events]
    recalled = defaultdict(list)
    for number, sentence in enumerate(topic.sentences):
        if found := search.find_matches_as_indexes(sentence.text):
            for name_at in {at for at, _, end in found if not sentence.text[end : end + 1].isalpha()}:
                if number not in telling[name_at]:
                    after = bisect_left(events[name_at], number, key=lambda at: groups[at][0].sentence)
                    around = events[name_at][max(0, after - 1) : after + 1]
                    recalled[min(around, key=lambda at: abs(groups[at][0].sentence - number))].append(number)
    return recalled
