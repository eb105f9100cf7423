"""A sentence with each person in it replaced by a number, so that a pattern need not know what names look like."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from notables.names.sex import FEMALE, MALE
from notables.people.chains import Pronoun, resolve_pronouns
from notables.people.referents import find_referents
from notables.people.sureness import LIKELY, Sureness, sex_of_person
from notables.records import Topic

MAIN_SHARE = 0.2
"""Whoever is named first in a work and has this share of its mentions is the one whom it is about."""
SHORT_WORK = 15
"""In a work of so few sentences, being named first is enough."""

_BRACKETS = re.compile(r" ?\([^()]*\)|[\"“”]")
_ASIDE = re.compile(r" ?\(((?:the )?[a-z]+ of <\d+>) ?\)")
_AND = re.compile(r"(?: ?\([^()]*\))? ?,? (?:and|with|by|as well as) ")
_KIN = r"\b(?:\w*son|\w*daughter|wife|husband|widow|\w*father|\w*mother|brother|sister|uncle|aunt|nephew|niece|law)s?"
_A_RELATIVE = re.compile(rf"{_KIN}(?: of|,)? $")
_UNNAMED = re.compile(
    rf"\b(?:[Hh]e|[Ss]he|[Tt]he (?i:king|queen|emperor|empress|prince|princess|duke|duchess|earl|pope|sultan|latter))\b"
    rf"(?! of| [A-Z])|\b(?:[Hh]is|[Hh]er|['’]s) (?:\w+ )?{_KIN}\b(?!,? [A-Z])"
)
_LOOSE = re.compile(r" +(?=[,.;:]|'s\b)| (?= )")
_POSSESSIVE = re.compile(r"(?<=>) ?['’]s?(?!\w)")
_AFTER_AN_OBJECT = re.compile(r"\W*(?:$|[,;]|(?:and|as|at|by|for|from|in|on|to|with|when|after|the|an?)\b)")


class Mark(NamedTuple):
    """A name or a pronoun. ``person`` indexes the topic's name sets, and ``sureness`` is as `Sureness.of` gives it."""

    start: int
    end: int
    person: int
    sureness: float
    is_pronoun: bool = False
    owns: bool = False


class Outline(NamedTuple):
    """ "In 1620 he married Lady Ida Brandt (d. 1665), Otto's niece" gives "In 1620 <0> married <1>, <2>'s niece".

    The numbers index ``marks``. "His" gives "<0>'s".
    """

    sentence: int
    text: str
    marks: list[Mark]


def outlines(topic: Topic, wanted: Iterable[int]) -> Iterator[Outline]:
    """The outline of each numbered sentence that names someone and has a second person, by name or by pronoun."""
    named: dict[int, list[Mark]] = {number: [] for number in wanted}
    sureness = Sureness(topic)
    for person, name_set in enumerate(topic.name_sets):
        for mention in name_set.mentions:
            sentence, start, end, _, title, _ = mention
            if sentence in named:
                titled = title and topic.sentences[sentence].text.endswith(f"{title} ", 0, start)
                front = start - len(title) - 1 if titled else start
                named[sentence].append(Mark(front, end, person, sureness.of(person, mention)))
    named = {number: sorted(marks) for number, marks in named.items() if marks}
    pronouns = _Pronouns(topic, named) if named else None
    for number, marks in named.items():
        text = topic.sentences[number].text.replace("<", "‹")
        if pronouns and len(marks := pronouns.added(number, marks)) > 1:
            pieces, done = list[str](), 0
            for at, mark in enumerate(marks):
                pieces += text[done : mark.start], f"<{at}>" + "'s" * mark.owns
                done = mark.end
            outline = _POSSESSIVE.sub("'s", _BRACKETS.sub("", _ASIDE.sub(r", \1,", "".join(pieces) + text[done:])))
            yield Outline(number, _LOOSE.sub("", outline.replace(" - ", "-")), marks)


class _Pronouns:
    """Who "he" and "she" are in some sentences, where there is little room for doubt."""

    def __init__(self, topic: Topic, sentences: dict[int, list[Mark]]) -> None:
        self.topic, self.found = topic, defaultdict(list)
        for pronoun in resolve_pronouns(topic.sentences, topic.name_sets):
            self.found[pronoun.sentence].append(pronoun)
        self.referents = find_referents(topic, sentences) if self.found else {}
        counts = [len(person.mentions) for person in topic.name_sets]
        first = topic.name_sets[0].mentions[0]
        is_main = len(topic.sentences) <= SHORT_WORK or counts[0] >= MAIN_SHARE * sum(counts)
        self.main = 0 if is_main and first.sentence == 0 and first.start < 20 else None
        self.sexes: dict[int, str] = {}

    def added(self, sentence: int, names: list[Mark]) -> list[Mark]:
        """The names of a sentence with its pronouns, in order."""
        text, marks = self.topic.sentences[sentence].text, list(names)
        for pronoun in self.found[sentence]:
            word = text[pronoun.start : pronoun.end].lower()
            other_sex = MALE if word in ("she", "her") else FEMALE
            earlier = [mark for mark in sorted(marks) if mark.end <= pronoun.start]
            if meant := self._meant(pronoun, text, [mark for mark in earlier if self._sex(mark.person) != other_sex]):
                owns = word == "his" or (word == "her" and not _AFTER_AN_OBJECT.match(text, pronoun.end))
                if self._sex(meant[0]) != other_sex:
                    marks.append(Mark(pronoun.start, pronoun.end, *meant, is_pronoun=True, owns=owns))
        return sorted(marks)

    def _meant(self, pronoun: Pronoun, text: str, earlier: list[Mark]) -> tuple[int, float] | None:
        """A person and the sureness. ``earlier`` are those of the right sex who stand before it in the sentence."""
        if not earlier:
            name = self.topic.name_sets[pronoun.person].name
            agreed = any(one[:2] == (pronoun.start, name) for one in self.referents.get(pronoun.sentence, ()))
            is_main = pronoun.person == self.main and not _UNNAMED.search(text, 0, pronoun.start)
            return (pronoun.person, LIKELY) if agreed or is_main else None
        last, people = earlier[-1], {mark.person for mark in earlier}
        if _AND.fullmatch(text, last.end, pronoun.start) and not text.startswith(" own ", pronoun.end):
            # "the son of Otto and his wife Ida", but not "his uncle Otto, and his wife Ida".
            in_list = _A_RELATIVE.search(text, 0, last.start) and len(people) > 1
            if not in_list or (text.endswith(" of ", 0, last.start) and "," not in text[last.end : pronoun.start]):
                return last.person, last.sureness
        unnamed = (found.start() for found in _UNNAMED.finditer(text, 0, pronoun.start))
        if len(people) > 1 or not {mark.start for mark in earlier}.issuperset(unnamed):
            return None
        return (last.person, min(last.sureness, LIKELY)) if pronoun.person == last.person else None

    def _sex(self, person: int) -> str:
        if person not in self.sexes:
            self.sexes[person] = sex_of_person(self.topic.name_sets[person])
        return self.sexes[person]
