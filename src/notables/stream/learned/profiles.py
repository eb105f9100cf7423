"""The followed entities as the model sees them, in columns: their forms, and the words that go with them."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from notables.names.sex import FEMALE, MALE, sex_of_given_name
from notables.stream.entities import Followed
from notables.stream.learned import forms
from notables.stream.learned.arrays import UNKNOWN, Column, Flags, Floats, Groups, HashTable, Ints, joined, mixed, only
from notables.stream.learned.forms import FormKind
from notables.stream.learned.people_model import PeopleModel
from notables.stream.learned.reading import JOINING_WORDS, TITLE_WORDS
from notables.stream.learned.vocabulary import WordStatistics
from notables.stream.learned.words import STEM, Phrases, WordArrays, hashes_of, word_set

MIN_ANCHOR_SHARE = 0.3
MAX_ACRONYM = 5
OPENING = 4
"""A word that opens as one of a name's does is taken for another spelling of it: "Dmitri" of "Dmitry"."""
STATED_ODDS, OWN_NAME_ODDS = 3.0, -4.0
"""Log odds: the least for a surname that is given as an alias, and those for the "Elizabeth" of "Elizabeth II"."""
SEXES = {"": 0, FEMALE: 1, MALE: 2}

_OF_OTHERS = re.compile(r" (?:of|to|for|under) (?:(?! and )[^,;])*")
_PERSON_TYPES = frozenset(("human", "person"))
_PERSON_WORDS = word_set(_PERSON_TYPES)

Features = dict[str, Column]


class Bag(NamedTuple):
    """Words of entities, sorted by entity."""

    entity: Ints
    word: Ints
    stem: Ints
    rarity: Floats


class Forms(NamedTuple):
    """``last_word`` is a hash, and ``case`` is `WordArrays.case` of the first word and the last.

    A form that is ``sought`` makes its document a candidate. One that ``stands_alone`` likely means the entity once
    that is named: "Obama" does, but "California" does not mean its Senate.
    """

    entity: Ints
    kind: Ints
    size: Ints
    last_word: Ints
    first_case: Ints
    last_case: Ints
    acronym: Flags
    sought: Flags
    stands_alone: Flags


class Profiles:
    """Each array has a value for each entity. ``person`` also holds for a bare title that looks like a person's."""

    def __init__(self, entities: Sequence[Followed], vocabulary: WordStatistics, people: PeopleModel) -> None:
        self.entities, self.vocabulary, self.people, self.size = entities, vocabulary, people, len(entities)
        self._qualifiers = [entity.qualifier if entity.id[-1:] == ")" else "" for entity in entities]
        names = WordArrays([" ".join(entity.names) for entity in entities])
        self._own = HashTable(mixed(names.hashes, names.owners))
        self._own_openings = HashTable(mixed(names.openings(OPENING), names.owners))
        own_names = [forms.own_name(entity.names[0]) for entity in entities]
        given, surnames = ([found[at] if found else "" for _, found in own_names] for at in (0, -1))
        self.given_name, self.last_name = hashes_of(given), hashes_of(surnames)
        self.famous = people.fame(self.given_name, self.last_name) > 0
        self.initial = hashes_of(word[:1] for word in given)
        self.sex = np.array([SEXES[sex_of_given_name(word.lower())] for word in given], np.int64)
        self._typed_person = np.array([not _PERSON_TYPES.isdisjoint(entity.types) for entity in entities], bool)
        self.person = self._typed_person | self._look_like_people([short for short, _ in own_names])
        self.goes_by_surname = np.array([word in e.names for word, e in zip(surnames, entities, strict=True)], bool)
        self.has_anchors = np.array([bool(entity.anchors) for entity in entities], bool)
        self.forms, self.form_texts, self.phrases = self._forms(own_names)

    def spells(self, entities: Ints, openings: Ints) -> Flags:
        """Whether each word, given by its `OPENING`, is one of its entity's names'."""
        return self._own_openings.has(mixed(openings, entities))

    def _look_like_people(self, names: list[str]) -> Flags:
        """A well-known person's name, or a given name and a word that is no common one; but no "Annie Hall (film)"."""
        if self._typed_person.all():
            return self._typed_person
        shaped = np.array([1 < len(words := name.split()) < 5 and words[-1][0].isupper() for name in names], bool)
        last = self.vocabulary.figures(self.last_name)
        plausible = (self.sex > 0) & (last.lower < 0.5) & (last.placed < 0.2)
        kinds = self.by_entity(self.types)
        has_calling = kinds.any(self.people.callings.has(self.types.word))
        return np.asarray(
            shaped & (has_calling | ((self.famous | plausible) & (kinds.sum() == 0))) & (self.last_name != 0)
        )

    def _forms(self, own_names: list[tuple[str, list[str]]]) -> tuple[Forms, list[str], Phrases]:
        rows: list[tuple[int, str, int]] = []
        name_kind, alias, variant, anchor, last_word, word = (
            int(FormKind[kind]) for kind in ("NAME", "ALIAS", "VARIANT", "ANCHOR", "LAST_WORD", "WORD")
        )
        for number, (entity, person, (short, singles)) in enumerate(
            zip(self.entities, self.person.tolist(), own_names, strict=True)
        ):
            name = entity.names[0]
            if not person:
                singles = forms.single_words(name)
                rows += [(number, text, kind) for text, kind in forms.short_forms(name, self.vocabulary)]
            elif singles == [name]:
                singles = []
            else:  # Other spellings are filed under this form too. An empty one is not sought.
                rows.append((number, short if short != name and " " in short else "", variant))
            rows.append((number, name, name_kind))
            if len(entity.names) > 1 or entity.anchors:
                others = [(text, alias) for text in entity.names[1:]]
                others += [(a.text, anchor) for a in entity.anchors if a.p_entity >= MIN_ANCHOR_SHARE]
                rows += [(number, text, kind) for text, kind in others if not (person and text in singles[-1:])]
            for single in singles:
                rows.append((number, single, last_word if single is singles[-1] else word))
        owners, texts, kinds = zip(*rows, strict=True)
        owner, kind, words = np.array(owners), np.array(kinds), WordArrays(texts)
        first, last, size = words.bounds[:-1], words.bounds[1:] - 1, np.diff(words.bounds)
        known, of_person = self.vocabulary.figures(words.hashes[last]), self.person[owner]
        rare = (known.lower < 0.5) & (known.rarity > forms.RARE)
        has_of = self.by_entity(self._name).any(JOINING_WORDS.has(self._name.word))[owner]
        cases = words.case(first), words.case(last)
        table = Forms(
            *(owner, kind, size, words.hashes[last], *cases),
            acronym=(np.minimum(*cases) == 2) & (words.ends[last] - words.starts[first] <= MAX_ACRONYM),
            sought=(size > 0) & ((kind < last_word) | np.where(of_person, kind == last_word, rare)),
            stands_alone=(kind < last_word)
            | of_person
            | (known.rarity > forms.VERY_RARE)
            | ((kind == last_word) & ~has_of),
        )
        return table, list(texts), Phrases(words, np.flatnonzero(table.sought))

    def by_entity(self, bag: Bag) -> Groups:
        return Groups(bag.entity, self.size)

    def _bag(self, texts: Iterable[str]) -> Bag:
        words = WordArrays(list(texts))
        hashes = words.hashes[1:-1]
        return Bag(words.owners[1:-1], hashes, words.openings(STEM)[1:-1], self.vocabulary.figures(hashes).rarity)

    def _distinct(self, texts: Iterable[str]) -> Bag:
        """Each word once, without small words and those of the entity's own names."""
        bag = self._bag(texts)
        keys = mixed(bag.word, bag.entity)
        return only(
            bag,
            (HashTable(keys).find(keys) == np.arange(len(keys))) & ~self._own.has(keys) & ~JOINING_WORDS.has(bag.word),
        )

    @cached_property
    def _name(self) -> Bag:
        return self._bag(entity.names[0] for entity in self.entities)

    @cached_property
    def name(self) -> Bag:
        """The main name without its small words. In place of its rarity, each word has its share of the name's."""
        small = JOINING_WORDS.has(self._name.word)
        name = only(self._name, ~small | ~self.by_entity(self._name).any(~small)[self._name.entity])
        return name._replace(rarity=(name.rarity + 1) / self.by_entity(name).sum(name.rarity + 1)[name.entity])

    @cached_property
    def qualifier(self) -> Bag:
        return self._distinct(self._qualifiers)

    @cached_property
    def types(self) -> Bag:
        return self._distinct(" ".join((*e.types, q)) for e, q in zip(self.entities, self._qualifiers, strict=True))

    @cached_property
    def described(self) -> Bag:
        both = zip(self.entities, self._qualifiers, strict=True)
        return self._distinct(" ".join((*entity.types, qualifier, entity.description)) for entity, qualifier in both)

    @cached_property
    def about(self) -> Bag:
        """What is said of a person beyond being one. If nothing is, it is the name, which may be a famous one."""
        about = only(self.described, ~_PERSON_WORDS.has(self.described.word))
        bare = np.flatnonzero(self.person & (self.by_entity(about).sum() == 0))
        names = mixed(self.given_name[bare], self.last_name[bare])
        about = joined(about, Bag(bare, names, names, np.zeros(len(bare))))
        return only(about, about.entity.argsort(kind="stable"))

    @cached_property
    def other_spelling(self) -> Ints:
        """Each person's form for the spellings that are not listed."""
        return self.forms.entity.searchsorted(np.arange(self.size))

    @cached_property
    def surname_odds(self) -> tuple[Floats, Floats]:
        """The log odds that the surname alone means this bearer, and that it names a person at all."""
        bearer, personal = self.people.surname_odds(self.given_name, self.last_name)
        bearer[self.given_name == self.last_name] = OWN_NAME_ODDS
        return np.where(self.goes_by_surname, np.maximum(bearer, STATED_ODDS), bearer), personal

    def hold(self, entities: Ints, titles: Ints) -> Flags:
        """Whether each title is among its person's types and description. The "wife of the president" is none."""
        return self._offices.has(mixed(titles, entities))

    @cached_property
    def _offices(self) -> HashTable:
        both = zip(self.entities, self._qualifiers, strict=True)
        said = WordArrays(
            [" ".join((*e.types, q, e.description and _OF_OTHERS.sub("", e.description))) for e, q in both]
        )
        return HashTable(mixed(said.hashes, said.owners)[TITLE_WORDS.has(said.hashes)])

    @cached_property
    def related(self) -> Bag:
        bag = self._distinct(" ".join(entity.related) for entity in self.entities)
        return only(bag, bag.rarity > 2)

    def company(self, entities: Ints) -> Bag:
        """The words that go with the kinds of the entities, as "album" does with "band", by place in ``entities``."""
        kinds = [self._qualifiers[number] or " ".join(self.entities[number].types) for number in entities.tolist()]
        owner, word, rarity = self.vocabulary.company_of(kinds)
        return only(Bag(owner, word, word, rarity), ~self._own.has(mixed(word, entities[owner])))

    @cached_property
    def features(self) -> Features:
        """What holds of each entity in any document."""
        name, words = self.name, WordArrays([entity.names[0] for entity in self.entities])
        known, groups = self.vocabulary.figures(np.append(name.word, 0)), self.by_entity(name)
        first, last = (extreme(np.arange(len(name.word)), -1).astype(int) for extreme in (groups.min, groups.max))
        small = (
            ~words.capitalised[1:-1]
            & (words.letters[words.starts[1:-1]] > ord("9"))
            & ~JOINING_WORDS.has(self._name.word)
        )
        typed = np.array([bool(entity.types) for entity in self.entities], bool)
        return {
            "words": groups.sum(),
            "small_letters": self.by_entity(self._name).sum(small),
            "rarest_word": groups.max(known.rarity[:-1]),
            "last_word_rarity": known.rarity[last],
            "last_word_lower": known.lower[last],
            "least_lower": groups.min(known.lower[:-1]),
            "has_adjective": Groups(self.forms.entity, self.size).any(self.forms.kind == FormKind.ADJECTIVE),
            "first_word_the": known.after_the[first],
            "qualified": np.array(list(map(bool, self._qualifiers))),
            "person": np.where(typed | self.person, self.person, UNKNOWN),
            "sitelinks": np.array([entity.sitelinks or UNKNOWN for entity in self.entities], float),
        }
