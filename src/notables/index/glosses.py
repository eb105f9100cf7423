"""A few words after a heading that tell namesakes apart: "Cromwell, Richard (son of Oliver)"."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from notables.names.sex import sex_of_given_name
from notables.people.descriptions import ONLY_NAMED, relatives_of
from notables.records import NameSet, Topic
from notables.text import fold

MOST_CHARACTERS = 45


def filed_under(heading: str) -> str:
    """The word by which a reader finds the entry."""
    return fold(heading.split()[0]) if heading.strip() else ""


def glosses(topic: Topic, people: Sequence[NameSet], headings: Sequence[str]) -> list[str]:
    """A gloss for everyone whose heading is one word, or starts as another's does. Equal headings get unequal ones."""
    relatives, times = relatives_of(topic), Counter(map(filed_under, headings))
    found = [
        _gloss(person, heading, relatives.get(person.id, ""))
        if times[filed_under(heading)] > 1 or " " not in heading
        else ""
        for person, heading in zip(people, headings, strict=True)
    ]
    alike = defaultdict(list)
    for at, heading in enumerate(headings):
        alike[heading].append(at)
    for twins in (own for own in alike.values() if len(own) > 1):
        choices = (
            [found[at] for at in twins],
            [found[at] or people[at].description for at in twins],
            [(people[at].entity or "").replace("_", " ") for at in twins],
            [", ".join(filter(None, [found[at], str(number)])) for number, at in enumerate(twins, 1)],
        )
        for at, gloss in zip(twins, next(each for each in choices if len(set(each)) == len(twins)), strict=True):
            found[at] = gloss
    return found


def _gloss(person: NameSet, heading: str, relative: str) -> str:
    """A relative of the same family comes first, and needs no surname."""
    surname = heading.partition(",")[0]
    if relative.endswith(f" {surname}") and not relative.endswith(f" of {surname}"):
        return relative.removesuffix(f" {surname}")
    if person.description.startswith(relative) and relative:  # Its surname is another, so the tie is less sure.
        return relative if sex_of_given_name(fold(heading)) else ""
    said = person.description.replace(" (", ", ").removesuffix(")")
    if len(said) > MOST_CHARACTERS:
        said = person.description.partition(" (")[0]
    telling = said and not said.startswith(ONLY_NAMED) and said != "ruler" and len(said) <= MOST_CHARACTERS
    return said if telling and fold(said) not in fold(heading) else ""
