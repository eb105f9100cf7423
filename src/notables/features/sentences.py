"""What the sentences that name a person are about, as a bag of word stems."""

import math
import re
from collections import Counter

from notables.features.values import Described, Values
from notables.records import NameSet, Topic

_REACH = 300
"""Characters on each side of the name, which is the whole of nearly every sentence."""
_STEM = re.compile(r"\b[a-z]{1,5}")
"""Lower-case words only, since names belong to one topic. Five letters make "abdicated" and "abdication" one."""


def describe(topic: Topic) -> Described:
    return Described([_stems(topic, name_set) for name_set in topic.name_sets])


def _stems(topic: Topic, name_set: NameSet) -> Values:
    """Damped counts, scaled to length 1, so that they do not say again how often the person is named."""
    around = (topic.sentences[m.sentence].text[max(0, m.start - _REACH) : m.end + _REACH] for m in name_set.mentions)
    weights = {stem: 1 + math.log(count) for stem, count in Counter(_STEM.findall(" ".join(around))).items()}
    length = math.hypot(*weights.values())
    return {f"stem={stem}": weight / length for stem, weight in weights.items()}
