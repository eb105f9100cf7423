"""What a run read, kept and skipped."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from notables.errors import NotablesError

MAX_PROBLEMS_KEPT = 100
WORDS_READ = "words read"
WORDS_LEFT_OUT = "words left out as"


@dataclass
class Report:
    """Pass one to a long job to follow it, and to have it go on past a bad file or line.

    ``counts`` is keyed by plural phrases such as "articles loaded". `skip` is for a bad record among good ones,
    `fail` for a whole input that could not be used; after a failure the command line exits with 1.
    ``notices`` tell of what the user may not expect, such as an article that was replaced or removed.
    ``left_out`` has the source, kind and text of each passage left out of a `Book` that asks to show them.
    """

    counts: Counter[str] = field(default_factory=Counter)
    skipped: list[NotablesError] = field(default_factory=list)
    failed: list[NotablesError] = field(default_factory=list)
    on_progress: Callable[["Report"], None] | None = None
    notices: list[str] = field(default_factory=list)
    left_out: list[tuple[str, str, str]] = field(default_factory=list)

    def count(self, what: str, number: int = 1) -> None:
        self.counts[what] += number
        if self.on_progress:
            self.on_progress(self)

    def skip(self, problem: NotablesError, what: str = "records skipped") -> None:
        if len(self.skipped) < MAX_PROBLEMS_KEPT:
            self.skipped.append(problem)
        self.count(what)

    def fail(self, problem: NotablesError) -> None:
        self.failed.append(problem)

    def absorb(self, other: "Report") -> None:
        """Add what a worker process counted."""
        self.skipped += other.skipped[: MAX_PROBLEMS_KEPT - len(self.skipped)]
        self.failed += other.failed
        self.notices += other.notices
        self.left_out += other.left_out
        for what, number in other.counts.items():
            self.count(what, number)
