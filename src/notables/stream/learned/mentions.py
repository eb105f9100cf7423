"""Where a document mentions an entity, and which of those places are unlikely to mean something else."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from notables.names.titles import is_title
from notables.stream.learned.profile import JOINING, STEM, Form, Kind, Profile
from notables.stream.learned.reading import Reading

MAX_ACRONYM = 5
MAX_EXTENSION = 4

_INSIDE_NAME = (" ", "-", "'", "’")
_ENOUGH = (Kind.NAME, Kind.ALIAS, Kind.ADJECTIVE)
"""These make a candidate even inside a longer name: the "Australian Treasurer" is Australia's."""
_FIRST_WORDS = (Kind.VARIANT, Kind.WORD)
"""The kinds of "Apple" for "Apple Inc.", which is not meant by the headline of a text on apples."""

Finds = Sequence[tuple[int, int, list[tuple[int, Form]]]]
"""What the matcher gives: a start, an end, and the entities that have a form there."""
Match = tuple[int, int, Form, bool]
"""The start and end of a form in the content, the form, and whether it lies inside another followed name."""


class Mention(NamedTuple):
    """The words from ``first`` to ``last``.

    A capitalised word before or after it may make it part of another name: "Michelle" is a ``forename`` of "Obama".
    A ``clean`` mention is no such part, or is a whole name of several words.
    """

    first: int
    last: int
    sentence: int
    form: Form
    as_written: bool
    capitalised: bool
    forename: bool
    extended: bool
    clean: bool


class Found(NamedTuple):
    """An entity's ``mentions`` in order. The surest is ``best``, and ``kept`` are those that go with it.

    ``weights`` has the stems of the name's words that speak of this entity here, with their shares of the name.
    """

    mentions: list[Mention]
    kept: list[Mention]
    best: Mention
    weights: dict[str, float]

    def share_in(self, stems: Container[str]) -> float:
        return sum(weight for stem, weight in self.weights.items() if stem in stems)


def find_entity(reading: Reading, profile: Profile, matches: list[Match]) -> Found | None:
    """None if there are only short forms, and each is part of some other name."""
    mentions, starts = list(_mentions(reading, profile, matches)), {match[0] for match in matches}
    if not any(m.form.kind in _ENOUGH or (m.clean and reading.starts[m.first] in starts) for m in mentions):
        return None
    best, weights = min(mentions, key=_doubt), profile.weights
    opening = next((m for m in mentions if m.first >= reading.body), best)
    if opening.form.kind == Kind.LAST_WORD and opening.forename and best.form.kind <= Kind.VARIANT:
        # A text that brings in Hillary Clinton first does not mean Bill by "Clinton".
        mentions = [m for m in mentions if m.form != opening.form]
        weights = {stem: weight for stem, weight in weights.items() if stem != reading.words[opening.last][:STEM]}
    kept = [m for m in mentions if m.clean and (m.form == best.form or profile.stands_alone(m.form))]
    return Found(mentions, kept or [best], best, weights)


def _doubt(mention: Mention) -> tuple[bool, bool, Kind, bool]:
    return mention.form.kind > Kind.VARIANT, not mention.clean, mention.form.kind, not mention.as_written


def _mentions(reading: Reading, profile: Profile, matches: list[Match]) -> Iterator[Mention]:
    """In order, from the forms that were matched and the single words of the name. The longer of two wins."""
    starts, content = reading.starts, reading.content
    spans = list(matches)
    for word, form in profile.single_words.items():
        spans += ((starts[at], reading.ends[at], form, False) for at in reading.places.get(word, ()))
    reached = 0
    for start, end, form, covered in sorted(spans, key=lambda span: (span[0], -span[1], span[2].kind, -span[3])):
        if start < reached or not fits(seen := content[start:end], form):
            continue
        first, last = bisect_left(starts, start + 1) - 1, bisect_left(starts, end) - 1
        if form.kind in _FIRST_WORDS and first == last and form.text.istitle() and reading.has_in_lower_case(first):
            continue
        reached = end
        forename = _extends(reading, profile, first, -1)
        extended = forename or _extends(reading, profile, last, 1)
        whole = (form.kind <= Kind.VARIANT or form.kind == Kind.TURNED) and last > first
        clean = not covered and (whole or not extended)
        cased = seen == form.text, not seen.islower()
        yield Mention(first, last, reading.sentence(first), form, *cased, forename, extended, clean)


def _extends(reading: Reading, profile: Profile, place: int, step: int) -> bool:
    """Whether the name goes on, one way from a word, with a word that is not the entity's."""
    for at in range(place + step, place + step * MAX_EXTENSION, step):
        if reading.gap(max(at, at - step)) not in _INSIDE_NAME or not reading.is_name(at):
            break
        if not profile.spells(word := reading.words[at]):
            return word not in JOINING and not (step < 0 and is_title(word))
    return False


def fits(seen: str, form: Form) -> bool:
    """Whether the case allows it: "us" is not "US", and a short form keeps its capital."""
    if seen == form.text:
        return True
    if form.text.isupper() and len(form.text) <= MAX_ACRONYM:
        return seen.isupper()
    if form.kind <= Kind.PLURAL or (form.kind in (Kind.TURNED, Kind.PART) and not form.text.istitle()):
        return True
    return seen[0].isupper() or not form.text[0].isupper()


def by_entity(finds: Finds, content: str) -> dict[int, list[Match]]:
    """The matcher's finds that fit in case, for each entity."""
    matches: dict[int, list[Match]] = defaultdict(list)
    cover = (0, 0)
    for start, end, entries in sorted(finds, key=lambda find: (find[0], -find[1])):
        seen, covered = content[start:end], end <= cover[1] and (start, end) != cover
        for entity, form in entries:
            if fits(seen, form):
                matches[entity].append((start, end, form, covered))
        if end > cover[1] and any(form.kind <= Kind.ALIAS for _, form in entries):
            cover = start, end
    return matches
