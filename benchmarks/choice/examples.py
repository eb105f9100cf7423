"""Examples for the choice, from links, biographies' titles, printed indexes and model-written labels.

No source says outright whom every mention means, so an example marks the options that may be right.
"""

import random
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks import score_index
from benchmarks.choice.texts import Found, as_indexed, index_labels, page_of
from benchmarks.common import ROOT
from notables.names.forms import forms
from notables.names.parts import cannot_be_one, could_shorten, parse
from notables.names.rules import Likeness
from notables.names.sex import FEMALE, sex_of_title
from notables.names.titles import split_title
from notables.people.choosing.cues import is_of_kind, last_title
from notables.people.choosing.features import features
from notables.people.choosing.model import matrix
from notables.people.choosing.options import Doubt, Options
from notables.people.components import Component
from notables.people.sets import Grouper
from notables.people.shown_names import name_to_show
from notables.people.subject import find_subject
from notables.records import Mention
from notables.text import fold

BARE_NAMES = ROOT / "benchmarks/labels/bare_names.toml"
GIVEN = (Likeness.FIRST_NAME, Likeness.MIDDLE_NAME)
CLOSE = 8
"""Sentences within which a bare given name is taken to be that of someone just named in full."""
FULL_WEIGHT_USES = 25
"""A name that is used more often than this counts for less each time, so that no one text decides."""

Label = Callable[[Doubt, Mention], set[Component]]
"""The people whom a mention may mean; none if it is not known. The doubt's short name stands for someone unnamed."""


class Example(NamedTuple):
    """``right`` marks rows of the options, and ``weight`` has an item for each mention, 0 if it has no label."""

    options: Options
    rows: np.ndarray
    right: np.ndarray
    weight: np.ndarray


def example(grouper: Grouper, doubts: list[Doubt], label: Label) -> Iterator[Example]:
    story = grouper.story
    labels = {story.number[m]: label(doubt, m) for doubt in doubts for m in doubt.short.mentions}
    if not any(labels.values()):
        return
    options = grouper.options(doubts)
    pairs = zip(options.mention.tolist(), options.person.tolist(), strict=True)
    right = np.array([options.people[person] in labels[mention] for mention, person in pairs])
    share = np.bincount(options.question, right) / np.bincount(options.question)
    uses = np.array([len(doubt.short.mentions) for doubt in doubts])[options.doubt[options.starts]]
    weight = ((share > 0) & (share < 1)) * np.minimum(1, np.sqrt(FULL_WEIGHT_USES / uses))
    if weight.any():
        yield Example(options, matrix(features(options)).astype(np.float16), right, weight)


def is_named_by(title: str, names) -> bool:
    """Whether one of these names is the one in a page's title."""
    wanted = split_title(title.replace("_", " ").partition(" (")[0])[1]
    spelt = {form.id: form.whole for form in forms(wanted)}
    return any(
        (form.id in spelt and (form.whole or spelt[form.id]) and (" " in form.id or (form.whole and spelt[form.id])))
        and could_shorten(parse(name), parse(wanted))
        and not cannot_be_one(parse(name), parse(wanted))
        for name in names
        for form in forms(name)
    )


def texts_of(person: Component) -> list[str]:
    return [name.text for name in person.names]


def from_wikipedia(found: Found, chance: random.Random) -> Iterator[Example]:
    """The whole article and its opening, with the links hidden and sometimes the title too."""
    yield from _from_article(found, len(found.topic.sentences), chance)
    yield from _from_article(found, chance.randint(4, 30), chance)


def _from_article(found: Found, length: int, chance: random.Random) -> Iterator[Example]:
    title, mentions = found.topic.name, [mention for mention in found.mentions if mention.sentence < length]
    links = {m._replace(link=None): m.link for m in mentions if m.link}
    topic = replace(found.topic, name=title if chance.random() < 0.6 else "", sentences=found.topic.sentences[:length])
    grouper = Found(topic, [mention._replace(link=None) for mention in mentions]).grouper()
    story, doubts = grouper.story, grouper.bare_doubts()
    opening = [p for p in grouper.components.all() if p.mentions[0].sentence == 0 and is_named_by(title, texts_of(p))]
    subject = opening[0] if opening else None
    if titled := find_subject(replace(topic, name=title), [n for p in grouper.components.all() for n in p.names]):
        subject = grouper.components.of[titled.names[0].id]
    own = [doubt for doubt in doubts if subject is doubt.short or subject in doubt.fits]
    usual = max(own, key=lambda doubt: len(doubt.short.mentions), default=None)

    def linked(doubt: Doubt, target: str) -> set[Component]:
        same = {person for person in doubt.fits if any(links.get(mention) == target for mention in person.mentions)}
        same = same or {person for person in doubt.fits if is_named_by(target, texts_of(person))}
        if same or parse(target.replace("_", " ").partition(" (")[0]).size > 1:
            return same or {doubt.short}
        # A title of one word, such as "Cicero", may be the page of a person whom the text names in full.
        return {
            doubt.short,
            *(p for p in doubt.fits if doubt.fits[p] not in GIVEN and not any(map(links.get, p.mentions))),
        }

    brought_in = {
        doubt.short: [(m, linked(doubt, links[m])) for m in doubt.short.mentions if m in links] for doubt in doubts
    }

    def label(doubt: Doubt, mention: Mention) -> set[Component]:
        if mention in links:
            return linked(doubt, links[mention])
        distances = {
            p: mention.sentence - max(earlier).sentence
            for p in doubt.fits
            if (earlier := [m for m in p.mentions if m < mention])
        }
        if doubt is usual:
            if story.cues["relative"][story.number[mention]]:
                return {doubt.short, *doubt.fits} - {subject}
            if doubt.fits.get(subject) == Likeness.SURNAME:
                return set() if mention.title else {subject}
            return {subject, *(person for person, distance in distances.items() if distance <= 2)}
        known = {p for p, distance in distances.items() if distance <= CLOSE or doubt.fits[p] not in GIVEN}
        if len(doubt.fits) == 1 and not brought_in[doubt.short] and doubt.is_uncommon:
            return set(doubt.fits)
        known = known.union(*(people for earlier, people in brought_in[doubt.short] if earlier < mention))
        return known if links or len(doubt.fits) == 1 else set()

    yield from example(grouper, doubts, label)


def usual_surname(found: Found) -> tuple[Grouper, Doubt | None]:
    """A biography's names without their links, and the surname by which its subject mostly goes, if any."""
    grouper = Found(found.topic, [mention._replace(link=None) for mention in found.mentions]).grouper()
    subject = grouper.subject and grouper.components.of[grouper.subject.names[0].id]
    doubts = [doubt for doubt in grouper.bare_doubts() if doubt.fits.get(subject) == Likeness.SURNAME]
    return grouper, max(doubts, key=lambda doubt: len(doubt.short.mentions), default=None)


def from_passages(found: Found, chance: random.Random) -> Iterator[Example]:
    """A passage of a biography by itself, in which a relative is named in full.

    The subject often is not, unless the passage is given the opening mention too.
    """
    grouper, usual = usual_surname(found)
    if not usual:
        return
    subject = grouper.components.of[grouper.subject.names[0].id]
    topic, theirs = replace(found.topic, name=""), {mention for mention in usual.short.mentions if not mention.title}
    named = [mention.sentence for person in usual.fits for mention in person.mentions if mention.sentence]
    for sentence in chance.sample(named, min(4, len(named))):
        start, stop = sentence - chance.randint(0, 8), sentence + chance.randint(1, 6)
        opening = subject.mentions[:1] if chance.random() < 0.5 else []
        mentions = [m for m in grouper.story.mentions if max(1, start) <= m.sentence < stop or m in opening]
        passage = Found(topic, mentions).grouper()

        def label(doubt: Doubt, mention: Mention) -> set[Component]:
            in_full = {person for person in doubt.fits if person.mentions[0] in subject.mentions}
            return (in_full or {doubt.short}) if mention in theirs else set()

        yield from example(passage, passage.bare_doubts(), label)


def from_shortened_names(found: Found, chance: random.Random) -> Iterator[Example]:
    """Cut some later mentions of rulers down to the bare name: "Henry" for "Henry VIII"."""
    mentions = [mention._replace(link=None) for mention in found.mentions]
    rulers = [p for p in Found(found.topic, mentions).grouper().components.all() if p.names[0].parts.numbers]
    kept: dict[Mention, Mention] = {}
    for ruler in rulers:
        for mention in ruler.mentions[1:]:
            if len(parse(mention.name).core) == 1 and chance.random() < 0.35:
                word = mention.name.split()[0].rstrip(",")
                mentions[mentions.index(mention)] = short = mention._replace(name=word)
                kept[short] = ruler.mentions[0]
    if kept:
        grouper = Found(found.topic, mentions).grouper()
        yield from example(
            grouper, grouper.bare_doubts(), lambda d, m: {p for p in d.fits if kept.get(m) in p.mentions}
        )


def from_index(book: Found) -> Iterator[Example]:
    """A bare name on a page means someone whom the printed index has on that page.

    An index leaves out most pages of the book's own subject, who therefore stays possible everywhere.
    """
    grouper, topic = book.grouper(), book.topic
    doubts, labels = grouper.bare_doubts(), index_labels(book)
    people = {as_indexed(topic, name_to_show(p.mentions, p.names), p.mentions): p for p in grouper.components.all()}
    shorts = {doubt.short for doubt in doubts}
    named = [indexed for indexed, person in people.items() if person not in shorts]
    matched = score_index.match(labels, named)
    left = [label for label in labels if label not in matched]
    wanted = {person for doubt in doubts for person in doubt.fits}
    pages = {
        person: own
        for indexed, person in people.items()
        if person in wanted
        and (own := set().union(*(label.pages for label in labels if score_index.person_fit(label, indexed) > 0.5)))
    }
    bare = [indexed for indexed, person in people.items() if person in shorts]
    pages |= {people[indexed]: label.pages for label, indexed in score_index.match(left, bare).items()}
    subjects = {p for p in people.values() if p.size > 1 and any(text in topic.name for text in texts_of(p))}

    def label(doubt: Doubt, mention: Mention) -> set[Component]:
        page = page_of(topic, mention)
        listed = {person for person in (doubt.short, *doubt.fits) if page in pages.get(person, ())}
        unlisted = {p for p in doubt.fits if p not in pages and any(page_of(topic, m) == page for m in p.mentions)}
        return listed and listed | unlisted | (set() if mention.title else subjects)

    yield from example(grouper, doubts, label)


def from_labels(book: Found) -> Iterator[Example]:
    """By `benchmarks/labels/bare_names.toml`, which says who has each bare name in a book, but not where."""
    entries = tomllib.loads(BARE_NAMES.read_text("utf-8")).get(book.stem.removesuffix(".txt"), {})
    bearers = {fold(key): {fold(name) for name in names.split("|")} for key, names in entries.items()}
    grouper = book.grouper()

    def label(doubt: Doubt, mention: Mention) -> set[Component]:
        title = last_title(mention.title)
        is_office = not (is_of_kind(title, "crowns") or sex_of_title(title) == FEMALE)
        names = bearers.get(
            fold(f"{title} {mention.name}"), bearers.get(fold(mention.name), set()) if is_office else set()
        )
        named = {person for person in doubt.fits if not names.isdisjoint(map(fold, texts_of(person)))}
        return named | ({doubt.short} if "" in names else set())

    yield from example(grouper, grouper.bare_doubts(), label)
