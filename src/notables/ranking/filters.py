"""Which pairs of article and timeline are good enough to learn from (section 2.2), and their split (section 5)."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

MIN_PEOPLE = 5
MIN_SHARE, MAX_SHARE = 0.1, 0.9
MAX_TIMELINE_RATIO = 5
BUCKETS = 10
TRAINING, DEVELOPMENT, TEST = "training", "development", "test"
_SHARE_OF_TOPICS = {TEST: 30 / 279, DEVELOPMENT: 20 / 279}


class Overlap(NamedTuple):
    """How many people the article names, the timeline names, and both name."""

    article: int
    timeline: int
    shared: int


def failed_filters(overlap: Overlap) -> tuple[str, ...]:
    """Why the pair is dropped; nothing if it is kept."""
    article, timeline, shared = overlap
    failed = {
        f"fewer than {MIN_PEOPLE} people shared": shared < MIN_PEOPLE,
        f"share on the timeline outside {MIN_SHARE} to {MAX_SHARE}": not MIN_SHARE
        <= shared / (article or 1)
        <= MAX_SHARE,
        f"fewer than {MIN_PEOPLE} people on a side": min(article, timeline) < MIN_PEOPLE,
        f"timeline has over {MAX_TIMELINE_RATIO} times the people": timeline > MAX_TIMELINE_RATIO * article,
    }
    return tuple(name for name, fails in failed.items() if fails)


def split(overlaps: Sequence[Overlap], groups: Sequence[str], seed: int = 0) -> list[str]:
    """The part of each kept pair, in the paper's proportions.

    The pairs are put in ten buckets by the share of the timeline's people that the article names. Test and
    development take from each bucket in turn. A group goes to one part, and training is never left empty.
    """
    chance = random.Random(seed)
    order = sorted(range(len(overlaps)), key=lambda i: overlaps[i].shared / overlaps[i].timeline)
    buckets = [order[len(order) * b // BUCKETS : len(order) * (b + 1) // BUCKETS] for b in range(BUCKETS)]
    for bucket in buckets:
        chance.shuffle(bucket)
    chance.shuffle(buckets)
    sizes: dict[str, int] = defaultdict(int)
    for pair in chain.from_iterable(zip_longest(*buckets)):
        if pair is not None:
            sizes[groups[pair]] += 1
    part_of = {}
    for part, share in _SHARE_OF_TOPICS.items():
        room = max(1, round(share * len(overlaps)), min(sizes.values(), default=0))
        for group, size in list(sizes.items()):
            if size <= room and len(sizes) > 1:
                part_of[group], room = part, room - sizes.pop(group)
    return [part_of.get(group, TRAINING) for group in groups]
