"""The story that follows a date.

A book gives a battle pages, and dates it in passing: "On June 14th, the two armies met." What makes that an event is
the passage after it, and that the chapter is called "Naseby".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import log, log1p

from notables.dates.events.headlines import as_headline
from notables.dates.events.tellings import Telling
from notables.dates.events.vocabulary import CUES, WORDS, stems_of
from notables.records import Topic

LONGEST = 30
"""The most sentences that are taken to tell of one date."""
RARE = 0.6
"""How rare, from 0 to 1, a word of a heading must be to stand for one event, as "Naseby" does."""
LEAD_UP = 12
"""The most sentences before a date that may name the place of its event."""
WELL_KNOWN = 1.3
"""A landmark of this worth, which takes three looks back, gives its name to its event."""
RECALLED = 1.0
"""Two looks back are enough for a place that is among the subjects of a heading."""
NAMED_OUTRIGHT = 10
"""A dated "stormed Drogheda" or "battle of Dunbar" counts as so many mentions of the place."""
CLOSE = 0.75
LEADING_PEOPLE = 30
LONGEST_SUBJECT = 6
"""A phrase of a heading with more words than this is no name for an event."""

_BETWEEN_SUBJECTS = re.compile(
    r"(?i)^(?:chapter|book|part|section) \w+|\(?\d[^a-z]*|--|[—,;:()]|\.(?!\w)| and |\bfrom | to "
)
_LOOKED_BACK_ON = re.compile(
    r"\b(?:(?P<past>[Aa]fter|since|before|anniversary of|as at)|(?:[Bb]attle|victory|defeat|siege|fall|slaughter"
    r"|massacre|storm|storming|sack) (?:of|at)|stormed) (?P<place>[A-Z]\w+)(?![\w’'])"
)
_GREAT_DEEDS = stems_of(" ".join(CUES["war"] | CUES["downfall"]))
_DEEDS = stems_of("anniversary battle victory defeat siege fall slaughter massacre storm storming stormed sack")
"""Few sentences have one of these, which is far quicker to see than a match of the pattern."""
_FIGHTING = stems_of("battle army armies attack attacked charge charged routed victory defeat defeated siege fought")
_HAPPENINGS = WORDS["brief_events"] | {"execution", "death", "murder", "assassination"}
"""What takes one day. A chapter called "The Voyage" or "The End" has many, and names none of them."""


class Episodes:
    """For each telling, the sentences up to the next date, and which of the work's subjects is told there.

    A subject is a phrase of the section's heading, or a place by which the work tells time, as in "after Naseby".
    """

    def __init__(self, topic: Topic, tellings: Sequence[Telling], stems: Sequence[frozenset[str]]) -> None:
        """``tellings`` are in order of the text, and ``stems`` are those of each sentence.

        ``uses`` counts the sentences that have each stem.
        """
        self._topic, self._tellings, self._stems = topic, tellings, stems
        self.uses = Counter(chain.from_iterable(stems))
        most_named = sorted(topic.name_sets, key=lambda name_set: -len(name_set.mentions))[:LEADING_PEOPLE]
        self._people = stems_of(" ".join(variant for name_set in most_named for variant in name_set.variants))
        self._story_ends = list(self._ends())
        self._words = [
            Counter(chain(telling.stems, *stems[telling.sentence + 1 : end]))
            for telling, end in zip(tellings, self._story_ends, strict=True)
        ]
        self._cues = [log1p(sum(words[stem] for stem in _GREAT_DEEDS & words.keys())) for words in self._words]
        self.evidence = [
            {"heading_subject": 0.0, "heading_in_story": 0.0, "landmark": 0.0, "story_cues": own} for own in self._cues
        ]
        self._subjects: dict[int, str] = {}
        self._find_landmarks()
        self._find_subjects_of_headings()

    def subject(self, at: int) -> str:
        """What the story after a date is about, if its own clause does not say; otherwise ""."""
        return self._subjects.get(at, "")

    def _ends(self) -> Iterator[int]:
        sentences = self._topic.sentences
        section_ends = {sentence.section: number + 1 for number, sentence in enumerate(sentences)}
        following = [telling.sentence for telling in self._tellings[1:]]
        for telling, other in zip(self._tellings, [*following, len(sentences)], strict=False):
            yield min(other, section_ends[sentences[telling.sentence].section], telling.sentence + LONGEST)

    def _rarity(self, stem: str) -> float:
        total = len(self._topic.sentences) + 1
        return log(total / self.uses[stem]) / log(total)

    def _find_subjects_of_headings(self) -> None:
        in_section = defaultdict(list)
        for at, telling in enumerate(self._tellings):
            in_section[self._topic.sentences[telling.sentence].section].append(at)
        for section, own in in_section.items():
            phrases = list(filter(stems_of, _BETWEEN_SUBJECTS.split(self._topic.sections[section].title[:300])))
            for phrase in phrases:
                rarity = {stem: self._rarity(stem) for stem in stems_of(phrase) if stem in self.uses}
                if not rarity:
                    continue
                rarest = max(sorted(rarity), key=rarity.__getitem__)
                told = {at: sum(worth * log1p(self._words[at][s]) for s, worth in rarity.items()) for at in own}
                for at in own:
                    self.evidence[at]["heading_in_story"] = max(self.evidence[at]["heading_in_story"], told[at])
                if not (naming := [at for at in own if self._words[at][rarest]]):
                    continue
                # A chapter builds up to its subject, so of stories that tell it about equally the last is taken.
                fit = {at: told[at] * self._exactness(at) * (4 + self._cues[at]) for at in naming}
                least = CLOSE * max(fit.values())
                at, name = max(at for at in naming if fit[at] >= least), self._as_event(phrase, rarest)
                row, telling = self.evidence[at], self._tellings[at]
                row["heading_subject"] = max(row["heading_subject"], 1 if name else min(rarity[rarest], RARE))
                is_told = all(self._words[at][stem] for stem in rarity)
                if _HAPPENINGS.isdisjoint(name.lower().split()):
                    is_told = self._is_a_fight(at) and (len(phrases) == 1 or row["landmark"] >= RECALLED)
                is_one_day = telling.date.day and telling.date.last_day in (None, telling.date.day)
                if name and is_told and is_one_day and rarest not in self._stems[telling.sentence]:
                    self._subjects[at] = name

    def _find_landmarks(self) -> None:
        """A landmark belongs to the story that names it most, on either side of its date, without looking back."""
        places, past, outright = Counter[str](), set[tuple[int, str]](), set[tuple[int, str]]()
        for number, sentence in enumerate(self._topic.sentences):
            text = sentence.text
            may_look_back = "fter " in text or "since " in text or "before " in text or "as at " in text
            for match in _LOOKED_BACK_ON.finditer(text) if may_look_back or _DEEDS & self._stems[number] else ():
                places[match["place"]] += 1
                (past if match["past"] else outright).update((number, stem) for stem in stems_of(match["place"]))
        wanted = {stem: place for place in places for stem in stems_of(place) - self._people}
        landmarks, best = frozenset(wanted), dict[str, tuple[float, int]]()
        for at, story in enumerate(self._wider_stories()):
            own = self._tellings[at].sentence
            told: dict[str, int] = defaultdict(int)
            for number in story:
                for stem in landmarks & self._stems[number]:
                    told[stem] += 0 if (number, stem) in past else 1 if number < own else 2
                    told[stem] += NAMED_OUTRIGHT * (number == own and (number, stem) in outright)
            for stem, times in told.items():
                fit = log1p(times) * self._exactness(at) * (2 + self._cues[at])
                best[stem] = max(best.get(stem, (0, 0)), (fit, at))
        for stem, (fit, at) in sorted(best.items()):
            times = places[wanted[stem]]
            worth = log1p(times) * min(1, 5 * times / self.uses[stem])
            if fit and worth > self.evidence[at]["landmark"]:
                self.evidence[at]["landmark"] = worth
                self._subjects.pop(at, None)
                telling = self._tellings[at]
                is_unnamed = stem not in self._stems[telling.sentence]
                if worth >= WELL_KNOWN and telling.date.day and is_unnamed and self._is_a_fight(at):
                    self._subjects[at] = wanted[stem]

    def _wider_stories(self) -> Iterator[range]:
        """Each story, with the undated sentences that lead up to it."""
        sentences, dated = self._topic.sentences, sorted({telling.sentence for telling in self._tellings})
        before = dict(zip(dated, [-1, *dated], strict=False))
        for telling, end in zip(self._tellings, self._story_ends, strict=True):
            own = telling.sentence
            first = max(before[own] + 1, own - LEAD_UP)
            first = next(n for n in range(first, own + 1) if sentences[n].section == sentences[own].section)
            yield range(first, max(end, own + 1))

    def _is_a_fight(self, at: int) -> bool:
        """Only a battle goes by the bare name of its place."""
        return sum(self._words[at][stem] for stem in _FIGHTING) >= 3

    def _exactness(self, at: int) -> float:
        date = self._tellings[at].date
        return 1 + 0.3 * date.exact + 0.5 * bool(date.day)

    def _as_event(self, phrase: str, rarest: str) -> str:
        """The phrase as a title. "Marston Moor" and "the King's execution" are events, and "Early life" is none."""
        words = re.sub(r"(?i)^\s*the ", "", phrase).split()
        if _HAPPENINGS.isdisjoint(map(str.lower, words)):
            is_rare = len(words) <= 2 and self._rarity(rarest) >= RARE
            # A word that the work also writes with a small letter is no name.
            is_event = is_rare and rarest not in self._people and f" {rarest}" not in self._text
        else:
            is_event = 2 <= len(words) <= LONGEST_SUBJECT
        return as_headline(" ".join(words)) if is_event else ""

    @cached_property
    def _text(self) -> str:
        return " ".join(sentence.text for sentence in self._topic.sentences)
