"""The graph as the workbench uses it: open only during a request, with what was read kept until the graph changes."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, TypeVar, cast

import notables
from notables import Correction, NotablesError, Ranking, Report, Store, open_store
from notables.people.corrector import Corrector
from notables.people.marked_text import MarkedText
from notables.ranking.stored import read_ranking
from notables.store import revision
from notables.timeline.page import COLOURS

T = TypeVar("T")

RESULTS_KEPT = 24
SECONDS_TO_WAIT = 60
"""How long a request waits for its turn at the graph."""


class OpenWork:
    """A stored topic, ready to be shown and corrected. ``rows`` and ``colours`` go by name sets' ids."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.topic, self.name = ranking, ranking.topic, ranking.topic.id
        self.text, self.corrector = MarkedText(ranking.topic), Corrector(ranking.topic)
        self.rows = {person.id: person for person in ranking.people}
        self.colours = {person.id: colour for colour, person in enumerate(ranking.people[:COLOURS])}


class Change(NamedTuple):
    """What one click did to the graph's corrections. ``lost`` are those that it overruled or took back."""

    number: int
    said: str
    made: list[Correction]
    lost: list[Correction]


class Workspace:
    """One graph, for all the threads of a server. They take turns at it."""

    def __init__(self, graph: str) -> None:
        self.graph = graph
        self._turn = threading.RLock()
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._revision = ""
        self._changes: dict[int, Change] = {}
        self._numbers = count(int(time.time()))  # So that a page from before a restart names no new change.
        with self.writing():
            pass

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """What ``make`` gives, which is called again only once a request or a command has changed the graph."""
        with self._my_turn():
            if (now := revision(self.graph)) != self._revision:
                self._revision = now
                self._results.clear()
            if key not in self._results:
                self._results[key] = make()
            self._results.move_to_end(key)
            while len(self._results) > RESULTS_KEPT:
                self._results.popitem(last=False)
            return cast(T, self._results[key])

    def ask(self, function: Callable[..., T], *arguments: Hashable, **options: Hashable) -> T:
        """The cached result of a function of the API that takes ``graph=``."""
        key = (function, arguments, *options.items())
        return self.cached(key, lambda: function(*arguments, graph=self.graph, **options))

    def work(self, name: str) -> OpenWork:
        """Raises `NotablesError` if the graph has no topic of this name."""

        def read() -> OpenWork:
            with open_store(self.graph) as store:
                return OpenWork(read_ranking(store, name))

        return self.cached(("work", name), read)

    def corrections(self) -> list[Correction]:
        return self.ask(notables.corrections)

    @contextmanager
    def writing(self) -> Iterator[Store]:
        with self._my_turn(), open_store(self.graph, write=True) as store:
            yield store

    def correct(self, said: str, corrections: Iterable[Correction], report: Report, *, undo: bool = False) -> Change:
        """Keep corrections or take them back, as one change that `undo` reverses. ``said`` describes it."""
        with self.writing() as store:
            before = notables.corrections(graph=store)
            notables.correct(corrections, graph=store, undo=undo, report=report)
            after = notables.corrections(graph=store)
            change = Change(next(self._numbers), said, _without(after, before), _without(before, after))
            self._changes[change.number] = change
            return change

    def undo(self, number: int | None = None) -> Change:
        """Reverse a change of this run of the server, by default the last, and bring back what it overruled."""
        with self.writing() as store:
            change = self._changes.get(number or max(self._changes, default=0))
            if change is None:
                raise NotablesError("there is nothing to undo here; the Corrections page has the older changes")

            def reverse() -> None:
                if made := [each for each in notables.corrections(graph=store) if each in change.made]:
                    notables.correct(made, graph=store, undo=True)
                if change.lost:
                    notables.correct(change.lost, graph=store)

            store.atomically(reverse)
            return self._changes.pop(change.number)

    @contextmanager
    def _my_turn(self) -> Iterator[None]:
        if not self._turn.acquire(timeout=SECONDS_TO_WAIT):
            raise NotablesError("the workbench is still reading files; try again when the Library shows them")
        try:
            yield
        finally:
            self._turn.release()


def _without(corrections: Sequence[Correction], others: Iterable[Correction]) -> list[Correction]:
    unwanted = set(others)
    return [correction for correction in corrections if correction not in unwanted]
