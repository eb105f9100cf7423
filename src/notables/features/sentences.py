"""What the sentences that name a person, and those around them, are about, as bags of word stems."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, repeat
from operator import truediv

from notables.features.values import Described, Prefixed, Values
from notables.records import Mention, Sentence, Topic

_REACH = 300
"""Characters on each side of the name, which is the whole of nearly every sentence."""
_PASSAGE = 2
"""Sentences on each side. They tell a war or a government from a list of painters, where one sentence may not."""
_MOST_STEMS = 1000
"""More than any article gives. Each of a person's vectors repeats the bag, so a book's hero must not have them all."""
_PEOPLE_KEPT = 4096
_STEM = re.compile(r" ([a-z]{1,5})")
"""Lower-case words only, since names belong to one topic. Five letters make "abdicated" and "abdication" one."""


def describe(topic: Topic) -> Described:
    values = _describer(topic.sentences)
    return Described([values(name_set.mentions) for name_set in topic.name_sets])


@lru_cache(maxsize=1)
def _describer(sentences: tuple[Sentence, ...]) -> Callable[[tuple[Mention, ...]], Values]:
    """The last text's is kept with its answers, since a correction changes the mentions of only a few people."""
    stem, near = Prefixed("stem="), Prefixed("passage=")
    stems_in = cache(_STEM.findall)

    @lru_cache(maxsize=_PEOPLE_KEPT)  # The people of a list have one passage.
    def passage(numbers: tuple[int, ...]) -> Values:
        around = {
            other: sentences[other].text[: 2 * _REACH]
            for number in numbers
            for other in range(max(0, number - _PASSAGE), min(number + _PASSAGE + 1, len(sentences)))
            if sentences[other].section == sentences[number].section
        }
        return _bag(near, map(stems_in, around.values()))

    @lru_cache(maxsize=_PEOPLE_KEPT)
    def values(mentions: tuple[Mention, ...]) -> Values:
        own = (sentences[m.sentence].text[max(0, m.start - _REACH) : m.end + _REACH] for m in mentions)
        return _bag(stem, map(stems_in, own)) | passage(tuple(mention.sentence for mention in mentions))

    return values


def _bag(names: Prefixed, stems: Iterable[list[str]]) -> Values:
    """Damped counts, scaled to length 1, so that they do not say again how often the person is named."""
    counts = Counter(chain.from_iterable(stems))
    if len(counts) > _MOST_STEMS:
        counts = Counter(dict(counts.most_common(_MOST_STEMS)))
    weights = list(map(_damped, counts.values()))
    return dict(zip(map(names.__getitem__, counts), map(truediv, weights, repeat(math.hypot(*weights))), strict=True))


@cache
def _damped(count: int) -> float:
    return 1 + math.log(count)
