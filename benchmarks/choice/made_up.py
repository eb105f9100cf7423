"""Examples that need no labels: strangers are made to share a bare name, and the choice must part them again."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.choice.examples import GIVEN, Example, example, is_named_by, texts_of
from benchmarks.choice.texts import Found
from notables.names.rules import Likeness
from notables.people.choosing.options import Doubt
from notables.people.components import Component
from notables.records import Mention

PASSAGE = 12
UNNAMED_SHARE = {True: 0.03, False: 0.2}
"""How often made-up namesakes include someone with no fuller name: for surnames, and for rulers' names."""


def _would_be_spelt_out(meant: dict[Mention, Component | None]) -> set[Mention]:
    """A writer gives the full name where the bare one has just meant someone who has it more often."""
    uses, spelt_out, last = Counter(meant.values()), set(), None
    for mention in sorted(meant):
        taken = last and mention.sentence - last.sentence <= 15 and uses[meant[last]] > uses[meant[mention]]
        if taken and meant[mention]:
            spelt_out.add(mention)
        else:
            last = mention
    return spelt_out


def from_made_up_passages(found: Found, chance: random.Random) -> Iterator[Example]:
    """Made-up namesakes in a few sentences, which teach that the story may pass from one to the next."""
    topic, stretches = replace(found.topic, name=""), defaultdict(list)
    for mention in found.mentions:
        stretches[mention.sentence // PASSAGE].append(mention)
    for mentions in stretches.values():
        full = {word for mention in mentions if " " in mention.name for word in mention.name.split()}
        if len(full.intersection(mention.name for mention in mentions)) > 1:
            yield from from_made_up_namesakes(Found(topic, mentions), chance, careful=False)


def from_made_up_namesakes(found: Found, chance: random.Random, *, careful: bool = True) -> Iterator[Example]:
    """Pretend that people whose short names leave no doubt all have the same one.

    A ``careful`` writer would then spell some of them out.
    """
    grouper = Found(found.topic, [mention._replace(link=None) for mention in found.mentions]).grouper()
    doubts, people = grouper.bare_doubts(), grouper.components.all()
    taken = {person for doubt in doubts for person in (doubt.short, *doubt.fits)}
    plain = [person for person in people if person not in taken and not is_named_by(found.topic.name, texts_of(person))]
    bystanders, unnamed = ([p for p in plain if (p.size > 1) == full] for full in (True, False))
    unnamed = [person for person in unnamed if len(person.mentions) > 1 or person.mentions[0].title]
    clear = []
    for doubt in doubts:
        [(person, likeness), *others] = doubt.fits.items()
        timely = likeness != Likeness.WITHOUT_NUMBER or person.mentions[0] < doubt.short.mentions[0]
        if not others and likeness not in GIVEN and timely and not is_named_by(found.topic.name, texts_of(person)):
            clear.append((doubt.short, person, likeness))
    for pool in (clear, bystanders, unnamed):
        chance.shuffle(pool)
    clear.sort(key=lambda item: item[2] == Likeness.SURNAME)

    merged, truth = [], {}
    while clear:
        members = [clear.pop() for _ in range(min(len(clear), chance.choice((1, 1, 2, 2, 3)) if careful else 2))]
        likeness = members[0][2]
        fits = {person: own for _, person, own in members}
        fits |= {bystanders.pop(): likeness for _ in range(min(len(bystanders), chance.choice((0, 1, 1, 2, 3))))}
        meant = {mention: person for short, person, _ in members for mention in short.mentions}
        if unnamed and chance.random() < UNNAMED_SHARE[likeness == Likeness.SURNAME]:
            if len(fits) > 1 and chance.random() < 0.5:
                meant = {}
            meant |= dict.fromkeys(unnamed.pop().mentions)
        spelt_out = _would_be_spelt_out(meant) if careful else set()
        fuller = {p: Component(p.names, [*p.mentions, *(m for m in spelt_out if meant[m] is p)]) for p in fits}
        short = Component(members[0][0].names, meant.keys() - spelt_out)
        if short.mentions:
            merged.append(Doubt(short, {fuller[person]: own for person, own in fits.items()}))
            truth |= {mention: fuller.get(person, short) for mention, person in meant.items()}
    yield from example(grouper, merged, lambda _, mention: {truth[mention]})
