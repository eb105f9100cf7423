"""Why a person ranks where they do, in plain words."""

from collections import Counter

from notables.features.values import Values
from notables.names.titles import HONORIFICS
from notables.numerals import year_text
from notables.people.context import Eras
from notables.records import NameSet, Topic

MAX_REASONS = 4
_DEEDS = {
    "cues.ruling": "ruling or taking office",
    "cues.founding": "founding",
    "cues.discovering": "discovery",
    "cues.fighting": "war",
    "cues.falling": "a fall from power",
    "cues.dying": "a death",
}
_ONE_LIFE = 70
_OFTEN = 0.2
"""The share of a person's mentions that must have a cue for it to be a reason."""


def reasons(topic: Topic, name_set: NameSet, values: Values) -> tuple[str, ...]:
    """How often the person is named, and then what stands out among the features that the model was given."""
    count, sections = len(name_set.mentions), int(values.get("spread.sections", 0))
    named = {1: "named once", 2: "named twice"}.get(count, f"named {count} times")
    found = [f"{named} in {sections} sections" if sections > 1 else named]
    written = (mention.title.lower() for mention in name_set.mentions if mention.title)
    titles = Counter(title for title in written if title.rstrip(".") not in HONORIFICS)
    if values.get("cues.titled") and titles:
        found.append(f"called {titles.most_common(1)[0][0]}")
    if min(values.get("cues.scholar", 0), values.get("cues.citing", 0)) >= _OFTEN:
        found.append("cited as a scholar")
    elif values.get("cues.in_list", 0) > 0.5:
        found.append("mostly one of a list")
    if values.get("dates.near") and (years := _years(topic, name_set)):
        found.append(f"tied to {years}")
    if (sitelinks := int(values.get("knowledge.sitelinks", 0))) > 1:
        found.append(f"has a page in {sitelinks} Wikipedias")
    if values.get("spread.in_heading"):
        found.append("in a heading")
    if values.get(deed := max(_DEEDS, key=lambda name: values.get(name, 0)), 0) >= _OFTEN:
        found.append(f"near words of {_DEEDS[deed]}")
    return tuple(found[:MAX_REASONS])


def _years(topic: Topic, name_set: NameSet) -> str:
    """The span of the years beside the name, without strays such as the year of a book about the person."""
    years = sorted(filter(None, map(Eras(topic.sentences).beside, name_set.mentions)))
    near = [year for year in years if abs(year - years[(len(years) - 1) // 2]) <= _ONE_LIFE]
    return "–".join(map(year_text, dict.fromkeys(near[:1] + near[-1:])))
