"""What is kept of a name set, to compare it with those of other topics without reading their text again."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

import orjson

from notables.dates import dates_of
from notables.names.aliases import well_known_forms
from notables.names.forms import forms
from notables.names.parts import parse
from notables.names.sex import sex_of
from notables.names.titles import split_title
from notables.people.persons.shipped import commonness
from notables.records import NameSet, Topic
from notables.text import fold

BARE, CALLED = "bare:", "called:"
"""Prefixes of keys. "bare:napoleon" files those who have no other name, and "called:napoleon" those who have."""
SHORTER = "shorter:"
"""The prefix of a form that a name can be cut to."""
NEIGHBOURS = 3
"""A person's company is so many people before and after each of their first mentions."""
_MENTIONS_LOOKED_AT = 12
_MOST_YEARS = 16
_TOO_COMMON = 8
_MENTIONS_READ, _CHARACTERS_READ, _WORDS_OF_A_SETTING = 3, 60, 20
# Words are cut short, so that "England" meets "English". Short words, and those that open a sentence, say little.
_CUE = re.compile(r"(?<= )(?:[A-Z][a-z]{3}|[a-z]{5}(?=[a-z]))")
_PROPER_WORD = re.compile(r"[a-z,] ([A-Z][a-z]{3})")


class Mark(NamedTuple):
    """A `same` or `different` correction speaks of this name set, by the ``position`` of one of its names.

    ``exact`` says that the name came with a place, and so can mean no namesake.
    """

    correction: str
    same: bool
    position: int
    exact: bool


class Profile(NamedTuple):
    """``names`` are the variants, the best first. ``company`` holds a word of the name of each person named nearby.

    ``known`` says that ``entity`` is sure to differ from every other. A mere link may be to a redirect.
    ``cues`` are words around its first mentions. ``setting`` has the topic's commonest proper words, and ``era`` is
    the topic's middle year.
    """

    id: str
    topic: str
    names: tuple[str, ...]
    mentions: int
    entity: str | None
    known: bool
    sex: str
    years: tuple[int, ...]
    company: tuple[str, ...]
    marks: tuple[Mark, ...] = ()
    titles: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    setting: tuple[str, ...] = ()
    era: int | None = None

    @property
    def all_names(self) -> tuple[str, ...]:
        """With the title of its entity, which often says more: "Charles II of Spain" for "Charles II"."""
        title = self.entity.partition("_(")[0].replace("_", " ") if self.entity else ""
        return (*self.names, split_title(title)[1]) if " " in title else self.names

    @property
    def is_bare(self) -> bool:
        """Whether only one word tells who it is. Such a name set can join a Person, but never joins two together."""
        return not (self.entity or any(full_forms(self.all_names)) or any(mark.same for mark in self.marks))

    @property
    def bonds(self) -> frozenset[str]:
        """The keys of its names of several parts, its entity and its corrections, under which others find it."""
        said = [f"same:{mark.correction}" for mark in self.marks if mark.same]
        whole, shorter = full_forms(self.all_names)
        entity = [f"entity:{self.entity}"] if self.entity else []
        return frozenset([*whole, *(SHORTER + form for form in shorter), *said, *entity])

    @property
    def sought(self) -> frozenset[str]:
        """The bonds of the name sets that it may be one with. Two names that only shorten alike are not among them."""
        whole, shorter = full_forms(self.all_names)
        own = (bond for bond in self.bonds if not bond.startswith(SHORTER))
        return frozenset([*own, *shorter, *(SHORTER + form for form in whole)])

    @property
    def words(self) -> frozenset[str]:
        """The single words by which another text may call the person.

        So many are "Smith" or "Henry" that such a word counts only if this text uses it alone too.
        """
        if self.is_bare:
            return frozenset([last_word(self.names[0])])
        return _words(self.names)

    @property
    def keys(self) -> frozenset[str]:
        """All that it is filed under. Only name sets that share a key are ever compared."""
        return self.bonds | {(BARE if self.is_bare else CALLED) + word for word in self.words}

    def to_json(self) -> str:
        return orjson.dumps(self, default=tuple).decode()

    @classmethod
    def from_json(cls, text: str) -> "Profile":
        read = cls._make(tuple(value) if isinstance(value, list) else value for value in cls(*orjson.loads(text)))
        return read._replace(marks=tuple(Mark(*mark) for mark in read.marks))


def profiles_of(
    topic: Topic, marks: Mapping[str, Sequence[Mark]] | None = None, known: Container[str] = ()
) -> list[Profile]:
    """A profile for each of the topic's name sets. ``marks`` are by the name set's id.

    ``known`` holds the entities that the knowledge or the user vouches for.
    """
    dates, company = dates_of(topic), _company(topic.name_sets)
    words = Counter(_PROPER_WORD.findall(" ".join(sentence.text for sentence in topic.sentences)))
    setting = tuple(sorted(word for word, _ in words.most_common(_WORDS_OF_A_SETTING)))
    era = median_low(told) if (told := [year for year in dates.years if year]) else None
    profiles = []
    for person in topic.name_sets:
        years = sorted({year for m in person.mentions if (year := dates.beside(m) or dates.near(m.sentence))})
        titles = {mention.title for mention in person.mentions}
        sexes = {sex_of(person.own_name, title) for title in titles} - {""}
        profiles.append(
            Profile(
                id=person.id,
                topic=topic.id,
                names=person.variants,
                mentions=len(person.mentions),
                entity=person.entity,
                known=bool(person.entity and (person.entity in known or person.entity.endswith(")"))),
                sex=sexes.pop() if len(sexes) == 1 else "",
                years=tuple(years[:: len(years) // _MOST_YEARS + 1]),
                company=tuple(sorted(company[person.id])),
                marks=tuple(sorted((marks or {}).get(person.id, ()))),
                titles=tuple(sorted({fold(title).rpartition(" ")[2] for title in titles} - {""})),
                cues=_cues(topic, person),
                setting=setting,
                era=era,
            )
        )
    return profiles


@lru_cache(maxsize=1 << 15)
def full_forms(names: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    """The spellings of the names that have several parts, and the shorter ones that still have several.

    For "Louis XIV of France" these are "louis xiv of france", and "louis xiv" among others.
    """
    found = [form for name in names if parse(name).size > 1 for form in forms(name)]
    whole = {form.id for form in found if form.whole}
    shorter = {form.id for form in found if " " in form.id and form.id[1] != " "}  # "j smith" fits too many.
    shorter |= {form.id for name in names for form in well_known_forms(name) if " " in form.id}
    return frozenset(whole), frozenset(shorter - whole)


@lru_cache(maxsize=1 << 15)
def _words(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(last_word(n) for n in names if parse(n).size < 2 or commonness(last_word(n)) < _TOO_COMMON)


@lru_cache(maxsize=1 << 15)
def last_word(name: str) -> str:
    """The surname, or a ruler's own name: "cromwell", "louis", and "wellington" for the Duke of Wellington."""
    parts = parse(name)
    return (parts.stems or parts.realm or (fold(name),))[-1]


def _cues(topic: Topic, person: NameSet) -> tuple[str, ...]:
    cues = set()
    for mention in person.mentions[:_MENTIONS_READ]:
        text = topic.sentences[mention.sentence].text
        cues.update(_CUE.findall(text, mention.start - _CHARACTERS_READ, mention.start))
        cues.update(_CUE.findall(text, mention.end, mention.end + _CHARACTERS_READ))
    return tuple(sorted(cues))


def _company(people: Sequence[NameSet]) -> dict[str, set[str]]:
    in_order = sorted((m[:2], number, at) for at, p in enumerate(people) for number, m in enumerate(p.mentions))
    words = [" ".join((last_word(person.own_name), *parse(person.own_name).numbers[:1])) for person in people]
    company: dict[str, set[str]] = defaultdict(set)
    for place, (_, number, at) in enumerate(in_order):
        if number < _MENTIONS_LOOKED_AT:
            near = in_order[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]
            company[people[at].id].update(words[other] for _, _, other in near if words[other] != words[at])
    return company
