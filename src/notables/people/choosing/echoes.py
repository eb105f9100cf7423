"""What speaks for each option of a mention, going by how the other mentions in doubt lean."""

import numpy as np

from notables.people.choosing.anchors import Anchors, keys
from notables.people.choosing.options import Options
from notables.people.choosing.passage_features import WINDOWS
from notables.people.choosing.story import Numbers
from notables.people.choosing.stretches import stretch_of


def echoes(options: Options, chances: Numbers) -> dict[str, Numbers]:
    """Each feature by name, with a value for each row, given each row's chance so far. No row counts its own."""
    story, order = options.story, np.lexsort((options.mention, options.person))
    person, mention, chance = options.person[order], options.mention[order], chances[order]
    sentence = story.sentence[mention]
    found: dict[str, Numbers] = {}

    def pool(name: str, total: Numbers, count: Numbers) -> None:
        found[f"{name}: sum"] = np.log1p(np.maximum(total - chance, 0)) / 3
        found[f"{name}: mean"] = (total - chance) / (count - 0.5)

    places, running = keys(person, sentence), np.concatenate([[0], np.cumsum(chance)])
    for window in WINDOWS:
        start, stop = np.searchsorted(places, places - window), np.searchsorted(places, places + window, "right")
        pool(f"within {window}", running[stop] - running[start], stop - start)
    year = np.nan_to_num(story.year[mention] // 10, nan=-1e6).astype(int)
    pools = {
        "work": person,
        "paragraph": keys(person, story.paragraph[mention]),
        "written alike": keys(person, options.doubt[order] * len(story.titles) + story.title[mention]),
        "stretch": keys(person, stretch_of(options)[options.question[order]]),
        "unbroken": keys(person, _unbroken(options)[options.question[order]]),
        "decade": keys(person, year),
    }
    for name, key in pools.items():
        _, group, count = np.unique(key, return_inverse=True, return_counts=True)
        pool(name, np.bincount(group, chance)[group], count[group])
    dying = chance * story.cues["dies"][mention] * (story.dated[mention] == 1) > 0.5
    death = np.full(len(options.people), np.nan)
    np.fmax.at(death, person[dying], story.year[mention[dying]])
    first_death = np.full(len(options.people), np.nan)
    np.fmin.at(first_death, person[dying], story.year[mention[dying]])
    dies_again = dying & (story.cues["subject"][mention] > 0) & (story.year[mention] > first_death[person])
    found["has died"] = (story.year[mention] > death[person]) | dies_again
    found["acts though dead"] = 3 * found["has died"] * story.cues["subject"][mention] * (story.dated[mention] == 1)
    back = np.empty_like(order)
    back[order] = np.arange(len(order))
    return {name: values[back] for name, values in found.items()}


def _unbroken(options: Options) -> Numbers:
    """For each mention in doubt, the number of its run of uses in one paragraph, with no bearer named in between."""
    story, asked, doubt = options.story, options.mention[options.starts], options.doubt[options.starts]
    namings = np.add.reduceat(Anchors(options).earlier, options.starts)
    return np.cumsum(np.diff([doubt, story.paragraph[asked], namings], prepend=-1).any(axis=0))
