"""What the passage says for each option: who is named nearby, in which years, and in whose company."""

from collections import Counter, defaultdict

import numpy as np

from notables.names.rules import Likeness
from notables.people.choosing.anchors import STRIDE, Anchors, Features, best, damped, keys, share
from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers

WINDOWS = (3, 20, 150)
"""Sentences on each side that stand for a passage, a section and a chapter."""
_FAR = 400
_CAREER = 45
"""Years. Two deeds that lie further apart are seldom one person's, and at twice as many never."""
PAUSE = 20
"""A bare name that goes unused for more sentences than this must be brought in again."""


def is_a_ruler(options: Options) -> Numbers:
    return options.are(Likeness.OWN_NAME, Likeness.WITHOUT_NUMBER, Likeness.RARE_NAME)


def nearness(options: Options, anchors: Anchors) -> Features:
    story, here = options.story, options.mention
    for side, other, times in (("before", anchors.previous, anchors.earlier), ("after", anchors.next, anchors.later)):
        exists = times > 0
        distance = np.abs(story.sentence[here] - story.sentence[other])
        closeness = exists / (1 + np.log1p(distance))
        order = exists / (1 + np.abs(here - other))
        yield f"close {side}", closeness
        yield f"far {side}", ~options.unnamed * damped(np.where(exists, np.minimum(distance, _FAR), _FAR))
        closest = exists & (order == best(options, order))
        yield f"closest {side}", closest
        if side == "before":
            on_stage = closest * (distance <= 2) * story.cues["subject"][other] * (1 - story.cues["relative"][other])
            yield "takes the stage", 2 * on_stage
            yield "a ruler takes the stage", 2 * on_stage * is_a_ruler(options)
        yield f"any close {side}", best(options, closeness)
        yield f"sentence {side}", exists & (distance == 0)
        yield f"paragraph {side}", exists & (story.paragraph[here] == story.paragraph[other])
        yield f"section {side}", exists & (story.section[here] == story.section[other])
    yield "named before", anchors.earlier > 0
    for cue, values in story.cues.items():
        yield f"{cue} here", values[here]
    yield "dies before", story.cues["dies"][anchors.previous] * (anchors.earlier > 0)
    places = keys(anchors.person, story.sentence[anchors.mention])
    centre = keys(options.person, story.sentence[here])
    for window in WINDOWS[:2]:
        count = places.searchsorted(centre + window, "right") - places.searchsorted(centre - window)
        yield f"named within {window}", damped(count)
        yield f"share within {window}", share(options, count)


def runs(options: Options, anchors: Anchors) -> Features:
    """A bare name is used in runs. It goes to who is named as one starts, and less often in its midst."""
    story, doubt, asked = options.story, options.doubt[options.starts], options.mention[options.starts]
    uses = keys(doubt, story.sentence[asked])
    opens = np.diff(uses, prepend=-STRIDE) > PAUSE
    run = (np.cumsum(opens) - 1)[options.question]
    opening = asked[opens][run]
    opener, exists = anchors.last_before(opening)
    closeness = exists / (1 + np.log1p(np.abs(story.sentence[opening] - story.sentence[opener])))
    began = closeness * (closeness == best(options, closeness))
    _, pair, count = np.unique(keys(options.doubt, options.person), return_inverse=True, return_counts=True)
    yield "opens this run", began
    yield "opens runs", np.bincount(pair, began)[pair] / (count[pair] + 0.5)
    yield "length of the run", damped(np.bincount(np.cumsum(opens) - 1)[run])
    yield "far into the run", damped(options.question - np.flatnonzero(opens)[run])
    yield "named within the run", (anchors.earlier > 0) & (anchors.previous > opening)
    for name, place, named in (("last", anchors.previous, anchors.earlier), ("first", anchors.first, anchors.count)):
        at = keys(options.doubt, story.sentence[place])
        before, here, after = (np.searchsorted(uses, at + step) for step in (-PAUSE, 0, PAUSE))
        yield f"in use before {name} named", (named > 0) * damped(here - before)
        yield (
            f"comes into use when {name} named",
            (named > 0) * np.maximum(damped(after - here) - damped(here - before), 0),
        )


def years(options: Options, anchors: Anchors) -> Features:
    story = options.story
    year = story.year[options.mention]
    since, until = anchors.years_around(story.year, year)
    gap = np.minimum(since, until)
    known = gap < STRIDE // 2
    timely = known / (1 + gap / 15)
    yield "dated", story.dated[options.mention]
    yield "years known", known
    yield "timely", timely
    yield "any timely", best(options, timely)
    yield "less timely", known * (best(options, timely) - timely) * (story.dated[options.mention] == 1)
    yield "years too late", (known & (since <= until)) * damped(np.minimum(gap, 300))
    yield "years too early", (known & (since > until)) * damped(np.minimum(gap, 300))
    yield "another age", known * np.clip((gap - 30) / 60, 0, 1) * story.dated[options.mention]

    born, died = np.full((2, len(options.people)), np.nan)
    np.fmin.at(born, anchors.person, story.life[anchors.mention, 0])
    np.fmax.at(died, anchors.person, story.life[anchors.mention, 1])
    born[born == died] = died[born == died] = np.nan  # One year may be of birth, death or accession.
    for number, person in enumerate(options.people[: options.named]):
        for birth, death in (name.life for name in person.names):
            born[number], died[number] = birth or born[number], death or died[number]
    early, late = born[options.person] - year, year - died[options.person]
    yield "alive", (early <= 0) & ~(late > 0)
    stated = (story.dated == 1) & ~np.isnan(story.year)
    gap = np.minimum(*anchors.years_around(np.where(stated, story.year, np.nan), year))
    amiss = stated[options.mention] & (gap > 35) & (gap < STRIDE // 2) & ~((early <= 0) & (late <= 0))
    yield "another ruler's time", 3 * amiss * best(options, gap <= 15) * is_a_ruler(options)
    acts = stated & (story.cues["subject"] > 0)
    gap = np.minimum(*anchors.years_around(np.where(acts, story.year, np.nan), year))
    yield "acts in another age", 3 * acts[options.mention] * (gap < STRIDE // 2) * np.clip(gap / _CAREER - 1, 0, 1)
    yield "not yet born", np.nan_to_num(np.clip(early / 10, 0, 1))
    yield "dead", np.nan_to_num(np.clip(late / 10, 0, 1))


def company(options: Options, anchors: Anchors) -> Features:
    """The share of the paragraph's other names that stand beside the person elsewhere. A set of names is a bit mask."""
    story = options.story
    uses = Counter(mention.name for mention in story.mentions)
    doubtful = {name.text for doubt in options.doubts for person in doubt.fits for name in person.names}
    bits = {name: 1 << bit for bit, name in enumerate(name for name in uses if uses[name] > 1 and name not in doubtful)}
    present: dict[int, int] = defaultdict(int)
    for mention, paragraph in zip(story.mentions, story.paragraph.tolist(), strict=True):
        present[paragraph] |= bits.get(mention.name, 0)
    company: dict[int, int] = defaultdict(int)
    for person, paragraph in zip(anchors.person.tolist(), story.paragraph[anchors.mention].tolist(), strict=True):
        company[person] |= present[paragraph]
    asked = options.mention[options.starts].tolist()
    others = [present[story.paragraph[number]] & ~bits.get(story.mentions[number].name, 0) for number in asked]
    pairs = zip(options.question.tolist(), options.person.tolist(), strict=True)
    shared = np.array([(others[question] & company[person]).bit_count() for question, person in pairs])
    yield "company", shared / (np.array([names.bit_count() for names in others])[options.question] + 1)
    yield "share of company", share(options, shared)
