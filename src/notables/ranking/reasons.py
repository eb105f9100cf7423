"""Why a person ranks where they do, in plain words that set them apart from the others of the topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from notables.dates import dates_of
from notables.features.values import Values
from notables.names.titles import HONORIFICS
from notables.numerals import year_text
from notables.people.descriptions import relatives_of
from notables.people.ties import SUCCESSOR
from notables.records import NameSet, Topic
from notables.store import Store

MAX_REASONS = 4
_TOP, _MOST_WHO_SHARE = 25, 4
"""A phrase that fits more than 4 of the top 25 people tells nobody apart, and is left out."""
_DEEDS = {
    "cues.ruling": "ruling or taking office",
    "cues.founding": "founding",
    "cues.discovering": "discovery",
    "cues.fighting": "war",
    "cues.falling": "a fall from power",
    "cues.dying": "a death",
}
_LEADS = {
    "spread.mentions": "the most named",
    "events.events": "in the most events",
    "company.companions": "named with the most people",
    "knowledge.sitelinks": "the most widely known",
}
_LEAST_TO_LEAD = 4
_ONE_LIFE = 70
_OFTEN = 0.5
"""The share of a person's mentions that must have a cue for it to be a reason."""
_USUAL_TITLE = 0.2
"""The share of a person's mentions that must have a title. A king is "Prince" in the chapter on his youth."""
_WITHOUT_THE = re.compile(r"^(?:the|operation)\b|^\w+['’]s |\s[IV]+$", re.IGNORECASE)
_EVENTS = """MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)<-[:INVOLVES]-(e:Event)
RETURN p.id AS id, e.sentences AS sentences, e.year AS year, e.name AS name"""


class Involvement(NamedTuple):
    """An event that a person figures in. ``sentences`` says how much the text says of it; ``name`` may be empty."""

    sentences: int
    year: int
    name: str


Involvements = Mapping[str, Sequence[Involvement]]


def read_involvements(store: Store, topics: Sequence[Topic]) -> Involvements:
    """The events of each name set that has any, by its id."""
    events = defaultdict(list)
    for row in store.read(_EVENTS, topics=[topic.id for topic in topics]):
        events[row["id"]].append(Involvement(row["sentences"], row["year"], row["name"] or ""))
    return dict(events)


def reasons(
    topic: Topic, values: Sequence[Values], best_first: Sequence[int], events: Involvements
) -> list[tuple[str, ...]]:
    """For each name set, how often it is named, and then what stands out among its ``values``.

    Those are the features that the model was given. ``best_first`` has the numbers of the name sets as ranked.
    """
    among = _Among(topic, values, events)
    found = [list(among.phrases(person, own)) for person, own in zip(topic.name_sets, values, strict=True)]
    shared = Counter(phrase for person in best_first[:_TOP] for phrase in found[person])
    return [
        (_count(person, own), *[phrase for phrase in phrases if shared[phrase] <= _MOST_WHO_SHARE][: MAX_REASONS - 1])
        for person, own, phrases in zip(topic.name_sets, values, found, strict=True)
    ]


def _count(person: NameSet, values: Values) -> str:
    count, sections = len(person.mentions), int(values.get("spread.sections", 0))
    named = {1: "named once", 2: "named twice"}.get(count, f"named {count} times")
    return f"{named} in {sections} sections" if sections > 1 else named


class _Among:
    """What can be said of a person among the people of one topic."""

    def __init__(self, topic: Topic, values: Sequence[Values], events: Involvements) -> None:
        self.events = events
        self.dates = dates_of(topic) if any(own.get("dates.near") for own in values) else None
        self.ties = _ties(topic) if any("ties.married" in own for own in values) else {}
        self.leads: dict[str, str] = {}
        for feature, phrase in _LEADS.items() if len(values) > 1 else ():
            *_, (second, _), (first, at) = sorted((own.get(feature, 0), at) for at, own in enumerate(values))
            if first > second and first >= _LEAST_TO_LEAD:
                self.leads.setdefault(topic.name_sets[at].id, phrase)

    def phrases(self, person: NameSet, values: Values) -> Iterator[str]:
        """The most specific first."""
        if values.get("subject.is_subject"):
            yield "the subject of the text"
        elif values.get("subject.in_title"):
            yield "in the title"
        elif person.id in self.leads:
            yield self.leads[person.id]
        if values.get("cues.scholar") and values.get("cues.citing"):
            if min(values["cues.scholar"], values["cues.citing"]) >= _OFTEN / 2:
                yield "cited as a scholar"
        elif values.get("cues.in_list", 0) > _OFTEN:
            yield "mostly one of a list"
        if phrase := self._events(person, values):
            yield phrase
        if (tie := self.ties.get(person.id)) and tie not in person.description:
            yield tie
        if values.get("spread.in_heading"):
            yield "in a heading"
        if values.get("cues.titled") and (title := _title(person)) and title not in person.description.lower():
            yield f"called {title}"
        if (sitelinks := int(values.get("knowledge.sitelinks", 0))) > 1:
            yield f"has a page in {sitelinks} Wikipedias"
        if values.get(deed := max(_DEEDS, key=lambda name: values.get(name, 0)), 0) >= _OFTEN:
            yield f"near words of {_DEEDS[deed]}"

    def _events(self, person: NameSet, values: Values) -> str:
        events = self.events.get(person.id, ())
        years = _of_one_life(event.year for event in events)
        events = [event for event in events if years[0] <= event.year <= years[-1]]
        if named := max((event for event in events if event.name), default=None):
            name = named.name if _WITHOUT_THE.search(named.name) else f"the {named.name}"
            others = {1: "", 2: " and one other event"}.get(len(events), f" and {len(events) - 1} other events")
            return f"figures in {name} ({year_text(named.year)}){others}"
        if len(events) > 1:
            return f"figures in {len(events)} events, {_span(years)}"
        if self.dates and values.get("dates.near"):
            years = _of_one_life(filter(None, map(self.dates.beside, person.mentions)))
        return f"tied to {_span(years)}" if years else ""


def _of_one_life(years: Iterable[int]) -> list[int]:
    """In order, and without strays such as the year of a book about the person."""
    every = sorted(years)
    return [year for year in every if abs(year - every[(len(every) - 1) // 2]) <= _ONE_LIFE]


def _span(years: Sequence[int]) -> str:
    return "–".join(map(year_text, dict.fromkeys((years[0], years[-1]))))


def _ties(topic: Topic) -> dict[str, str]:
    """By name set, whom the person succeeded, or else a more often named relative."""
    names = {person.id: person.name for person in topic.name_sets}
    succeeded = {tie.other: f"succeeded {names[tie.name_set]}" for tie in topic.ties if tie.kind == SUCCESSOR}
    return relatives_of(topic) | succeeded


def _title(person: NameSet) -> str:
    written = (mention.title.lower() for mention in person.mentions if mention.title)
    titles = Counter(title for title in written if title.rstrip(".") not in HONORIFICS)
    usual = (title for title, times in titles.most_common(1) if times >= _USUAL_TITLE * len(person.mentions))
    return next(usual, "")
