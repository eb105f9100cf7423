"""An entity as the model sees it: the forms that a text may give its name, and the words that go with it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from notables.features.cues import word_lists
from notables.names.parts import parse
from notables.stream.entities import Anchor, Followed
from notables.stream.learned.vocabulary import LISTS, Vocabulary, word_list
from notables.stream.matcher import words_of
from notables.stream.methods.disambiguator import type_words

MAX_WORDS_TO_SHORTEN = 10
RARE = 5.0
"""Bits. A single word of a name that is rarer than this may stand for it where the name itself does not occur."""
VERY_RARE = 7.0
OPENING = 4
STEM = 5
"""Words that share so many first letters count as one: "Russia" and "Russians"."""
MIN_ANCHOR_SHARE = 0.3

JOINING, _LEGAL = word_list("joining"), word_list("legal")
_ENDINGS: dict[str, str] = LISTS["endings"]
_ADJECTIVES: dict[str, str] = word_lists()["adjectives"] | LISTS["adjectives"]
_UNIONS = ("United", "European")
"""What opens a name whose first two words are mostly initials: "UN General Assembly"."""
_PERSON_TYPES = frozenset(("human", "person"))
_WORD = re.compile(r"[^\W_]+")


Features = dict[str, float]
UNKNOWN = float("nan")


class Kind(IntEnum):
    """From the surest form to the least sure."""

    NAME = 0
    ALIAS = 1
    PLURAL = 2
    VARIANT = 3
    """The name without a middle name, a company's ending or what follows a comma."""
    ANCHOR = 4
    ACRONYM = 5
    ADJECTIVE = 6
    TURNED = 7
    """The name with what follows "of" in front: "Canadian Senate", "US President"."""
    PART = 8
    """Several words of the name: "Security Council"."""
    LAST_WORD = 9
    WORD = 10


class Form(NamedTuple):
    text: str
    kind: Kind


def _acronyms(words: Sequence[str]) -> tuple[str, ...]:
    initials = [word[0] for word in words if word.lower() not in JOINING]
    return ("".join(initials), ".".join(initials)) if len(initials) > 1 and all(map(str.isupper, initials)) else ()


def _other_number(name: str) -> str:
    return name[:-1] if name.endswith("s") else f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"


class Profile:
    def __init__(self, entity: Followed, anchors: Sequence[Anchor], vocabulary: Vocabulary) -> None:
        self.entity, self.vocabulary = entity, vocabulary
        self.anchors = {anchor.text: anchor for anchor in anchors}
        self.written = _WORD.findall(name := entity.names[0])
        self.person = not _PERSON_TYPES.isdisjoint(entity.types)
        self.shortened = _WORD.findall(name.partition(",")[0].partition(" of " if self.person else ",")[0])
        """The words that short forms are made of: a king is not called by his realm, nor a town by its state."""

    def forms(self) -> list[Form]:
        """What makes a document a candidate: each spelling once, as its surest kind."""
        found: dict[str, Form] = {}
        for text, kind in self._forms():
            found.setdefault(text.lower(), Form(text, kind))
        return list(found.values())

    def _forms(self) -> Iterator[tuple[str, Kind]]:
        (name, *aliases), written = self.entity.names, self.written
        yield name, Kind.NAME
        yield from ((alias, Kind.ALIAS) for alias in aliases)
        yield from ((variant, Kind.VARIANT) for variant in self._variants(name))
        yield from ((a.text, Kind.ANCHOR) for a in self.anchors.values() if a.p_entity >= MIN_ANCHOR_SHARE)
        if not self.person:
            if name[-1].islower() and self.words and self.vocabulary.of(self.words[-1]).lower > 0.3:
                yield _other_number(name), Kind.PLURAL
            yield from ((form, Kind.ACRONYM) for form in _acronyms(written))
            yield from ((form, Kind.ADJECTIVE) for word in self._adjectives(name) for form in (word, f"{word}s"))
            yield from ((form, Kind.TURNED) for form in self._turned(name))
        if 1 < len(written) <= MAX_WORDS_TO_SHORTEN:
            yield from ((part, Kind.PART) for part in self._parts())
            for word, form in self.single_words.items():
                known = self.vocabulary.of(word)
                if known.lower < 0.5 and known.rarity > RARE and (form.kind == Kind.LAST_WORD or not self.person):
                    yield form

    def _parts(self) -> Iterator[str]:
        """But for a country, which has an adjective: "North Korea" does not stand for its army."""
        for first, last in combinations(range(len(words := self.shortened)), 2):
            if all(len(word) > 1 and word.lower() not in JOINING for word in (words[first], words[last])):
                part = " ".join(words[first : last + 1])
                if self.person or not self._adjectives(part):
                    yield part

    def _variants(self, name: str) -> Iterator[str]:
        written = self.written
        if "," in name:
            yield name.partition(",")[0]
        if len(written) > 1 and written[-1].lower() in _LEGAL:
            yield " ".join(written[:-1])
        if len(written) > 2 and written[0] == "The":
            yield " ".join(written[1:])
        if 2 < len(written) < 5 and all(word[0].isupper() for word in written) and len(stems := parse(name).stems) > 2:
            yield f"{stems[0]} {stems[-1]}".title()

    def _turned(self, name: str) -> Iterator[str]:
        head, of, owner = name.partition(" of ")
        if of and len(self.written) <= MAX_WORDS_TO_SHORTEN:
            owner = owner.removeprefix("the ")
            fronts = (owner, f"{owner}'s", *_acronyms(owner.split()), *self._adjectives(owner))
            yield from (f"{front} {head}" for front in fronts)
            if len(words := head.split()) > 1:  # "United States Secretary of Defense"
                yield f"{owner} {words[-1]}"
        if 2 < len(words := name.split()) <= MAX_WORDS_TO_SHORTEN and words[0] in _UNIONS:
            yield from (" ".join((front, *words[2:])) for front in _acronyms(words[:2]))

    def _adjectives(self, name: str) -> list[str]:
        """Listed ones, or those of the last word that the vocabulary knows as names."""
        if listed := _ADJECTIVES.get(name.lower()):
            return listed.split()
        *front, last = name.split() or [name]
        old = max(filter(last.endswith, _ENDINGS), key=len)
        if len(front) > 1 or "," in name or not last.istitle() or len(last) < 4:
            return []
        known, made = self.vocabulary.words, (last.removesuffix(old) + new for new in _ENDINGS[old].split())
        return [" ".join((*front, word)) for word in made if word.lower() in known and known[word.lower()].lower < 0.3]

    def stands_alone(self, form: Form) -> bool:
        """Whether a form likely means the entity once it is named: "Obama" does, "California" not its Senate."""
        if form.kind == Kind.WORD:
            return self.vocabulary.of(form.text.lower()).rarity > VERY_RARE
        has_of = not JOINING.isdisjoint(self.shortened)
        return form.kind != Kind.LAST_WORD or not has_of or self.vocabulary.of(form.text.lower()).rarity > VERY_RARE

    @cached_property
    def words(self) -> list[str]:
        words = words_of(self.entity.names[0])
        return [word for word in words if word not in JOINING] or words

    @cached_property
    def single_words(self) -> dict[str, Form]:
        """The words of a longer name, which count as mentions once a form has occurred."""
        written = [
            word for word in self.shortened if len(word) > 2 and word.lower() not in JOINING and not word.isdigit()
        ]
        kinds = {word: Kind.LAST_WORD if word == written[-1] else Kind.WORD for word in written}
        return {"".join(words_of(word)): Form(word, kind) for word, kind in kinds.items() if len(self.written) > 1}

    @cached_property
    def own_words(self) -> frozenset[str]:
        return frozenset(words_of(" ".join(self.entity.names)))

    def spells(self, word: str) -> bool:
        """Whether a word is one of the names', or another spelling of one, as "Dmitri" is of "Dmitry"."""
        return any(abs(len(word) - len(own)) <= 1 for own in self.own_words if own[:OPENING] == word[:OPENING])

    @cached_property
    def weights(self) -> dict[str, float]:
        """The stems of the main name, each with its share of the name's rarity."""
        rarities = {word[:STEM]: self.vocabulary.of(word).rarity + 1 for word in self.words}
        return {stem: rarity / sum(rarities.values()) for stem, rarity in rarities.items()}

    @cached_property
    def types(self) -> frozenset[str]:
        return type_words(self.entity) - self.own_words

    @cached_property
    def qualifier(self) -> frozenset[str]:
        return frozenset(words_of(self.entity.qualifier)) - JOINING

    @cached_property
    def described(self) -> frozenset[str]:
        return self.types.union(words_of(self.entity.description)) - self.own_words - JOINING

    @cached_property
    def company(self) -> frozenset[str]:
        kinds = self.qualifier or self.types
        return frozenset(word for kind in kinds for word in self.vocabulary.company.get(kind, ())) - self.own_words

    @cached_property
    def related(self) -> frozenset[str]:
        words = frozenset(words_of(" ".join(self.entity.related))) - self.own_words
        return frozenset(word for word in words if self.vocabulary.of(word).rarity > 2)

    @cached_property
    def features(self) -> Features:
        """What holds of the entity in any document."""
        figures = [self.vocabulary.of(word) for word in self.words] or [self.vocabulary.of("")]
        return {
            "words": len(self.words),
            "small_letters": sum(word[0].islower() and word.lower() not in JOINING for word in self.written),
            "rarest_word": max(word.rarity for word in figures),
            "last_word_rarity": figures[-1].rarity,
            "last_word_lower": figures[-1].lower,
            "least_lower": min(word.lower for word in figures),
            "has_adjective": bool(self._adjectives(self.entity.names[0])),
            "first_word_the": figures[0].after_the,
            "qualified": bool(self.qualifier),
            "person": self.person if self.entity.types else UNKNOWN,
            "sitelinks": self.entity.sitelinks or UNKNOWN,
        }
