"""Who is named together with whom."""

from collections import Counter, defaultdict
from itertools import combinations

from notables.records import Topic

LONGEST_LIST = 12
"""A sentence that names more people than this is a list, and makes none of them companions."""


def companions(topic: Topic) -> Counter[tuple[str, str]]:
    """How many sentences name each pair of people. A pair is two name sets' ids, the lower first."""
    named = defaultdict(set)
    for person in topic.name_sets:
        for mention in person.mentions:
            named[mention.sentence].add(person.id)
    together = (sorted(people) for people in named.values() if 1 < len(people) <= LONGEST_LIST)
    return Counter(pair for people in together for pair in combinations(people, 2))
