"""What speaks for each option of a mention, going by the names that the text writes out."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from notables.names.forms import forms
from notables.names.parts import parse
from notables.names.rules import Likeness
from notables.names.sex import FEMALE, MALE, sex_of_title
from notables.people.choosing.cues import TITLE_KINDS, is_of_kind, last_title
from notables.people.choosing.fame import fame
from notables.people.choosing.options import Options, is_given_name
from notables.people.choosing.story import Numbers
from notables.people.subject import titled_name
from notables.text import fold

Features = Iterator[tuple[str, Numbers]]

WINDOWS = (3, 20, 150)
"""Sentences on each side that stand for a passage, a section and a chapter."""
_FAR = 400
_ARTICLE = 300
"""Mentions. In a much longer work, it matters little who was named first."""
_PAUSE = 20
"""A bare name that goes unused for more sentences than this must be brought in again."""
_STRIDE = 1 << 32
"""A person's number times this, plus a place or a year, is a key that sorts by person and then by place or year."""
_SIGNS = {FEMALE: 1, MALE: -1, "": 0}
_LONGEST_NAME_IN_A_HEADING = 5


def features(options: Options) -> dict[str, Numbers]:
    """Each feature by name, with a value for each row of the options."""
    anchors = _Anchors(options)
    groups = (_nearness, _runs, _prominence, _fame, _years, _wording, _titles, _headings, _company)
    return {name: values for group in groups for name, values in group(options, anchors)}


def keys(person: Numbers, place: Numbers) -> Numbers:
    return np.asarray(person * _STRIDE + place)


class _Anchors:
    """The mentions that are already someone's, sorted by person. The other arrays have an item for each row."""

    def __init__(self, options: Options) -> None:
        number = options.story.number
        own = [[number[mention] for mention in person.mentions] for person in options.people[: options.named]]
        self.mention = np.array([mention for mentions in own for mention in mentions])
        self.person = np.repeat(np.arange(len(own)), list(map(len, own)))
        self._people, self._rows = len(options.people), options.person
        start, stop = (np.searchsorted(self.person, options.person, side) for side in ("left", "right"))
        at = np.searchsorted(keys(self.person, self.mention), keys(options.person, options.mention))
        self.count: Numbers = np.asarray(stop - start)
        self.earlier, self.later = at - start, stop - at
        self.first, self.last, self.previous, self.next = (
            self.mention.take(place, mode="clip") for place in (start, stop - 1, at - 1, at)
        )

    def last_before(self, places: Numbers) -> tuple[Numbers, Numbers]:
        """For each row, the person's last mention before a mention of the story, and whether there is one."""
        at = np.searchsorted(keys(self.person, self.mention), keys(self._rows, places)) - 1
        return self.mention[at], (at >= 0) & (self.person[at] == self._rows)

    def total(self, values: Numbers) -> Numbers:
        """For each row, the sum of a value of the story's mentions over the person's own."""
        return np.bincount(self.person, values[self.mention], self._people)[self._rows]


def _log(counts: Numbers) -> Numbers:
    return np.log1p(counts) / 3


def _share(options: Options, values: Numbers) -> Numbers:
    """Each value's share among the mention's options."""
    return np.asarray(values / (np.add.reduceat(values, options.starts)[options.question] + 0.5))


def _best(options: Options, values: Numbers) -> Numbers:
    return np.asarray(np.maximum.reduceat(values, options.starts)[options.question])


def _is_a_ruler(options: Options) -> Numbers:
    return np.isin(options.likeness, (Likeness.OWN_NAME.value, Likeness.WITHOUT_NUMBER.value, Likeness.RARE_NAME.value))


def _nearness(options: Options, anchors: _Anchors) -> Features:
    story, here = options.story, options.mention
    for side, other, times in (("before", anchors.previous, anchors.earlier), ("after", anchors.next, anchors.later)):
        exists = times > 0
        distance = np.abs(story.sentence[here] - story.sentence[other])
        closeness = exists / (1 + np.log1p(distance))
        order = exists / (1 + np.abs(here - other))
        yield f"close {side}", closeness
        yield f"far {side}", ~options.unnamed * _log(np.where(exists, np.minimum(distance, _FAR), _FAR))
        closest = exists & (order == _best(options, order))
        yield f"closest {side}", closest
        if side == "before":
            on_stage = closest * (distance <= 2) * story.cues["subject"][other] * (1 - story.cues["relative"][other])
            yield "takes the stage", 2 * on_stage
            yield "a ruler takes the stage", 2 * on_stage * _is_a_ruler(options)
        yield f"any close {side}", _best(options, closeness)
        yield f"sentence {side}", exists & (distance == 0)
        yield f"paragraph {side}", exists & (story.paragraph[here] == story.paragraph[other])
        yield f"section {side}", exists & (story.section[here] == story.section[other])
        yield f"in a note {side}", exists & story.note[other] & (story.paragraph[here] != story.paragraph[other])
    yield "named before", anchors.earlier > 0
    for cue, values in story.cues.items():
        yield f"{cue} here", values[here]
    for cue in ("relative", "subject", "dies"):
        values = story.cues[cue]
        yield f"{cue} before", values[anchors.previous] * (anchors.earlier > 0)
    places = keys(anchors.person, story.sentence[anchors.mention])
    centre = keys(options.person, story.sentence[here])
    for window in WINDOWS:
        count = places.searchsorted(centre + window, "right") - places.searchsorted(centre - window)
        yield f"named within {window}", _log(count)
        yield f"share within {window}", _share(options, count)


def _runs(options: Options, anchors: _Anchors) -> Features:
    """A bare name is used in runs. It goes to who is named as one starts, and less often in its midst."""
    story, doubt, asked = options.story, options.doubt[options.starts], options.mention[options.starts]
    uses = keys(doubt, story.sentence[asked])
    opens = np.diff(uses, prepend=-_STRIDE) > _PAUSE
    run = (np.cumsum(opens) - 1)[options.question]
    opening = asked[opens][run]
    opener, exists = anchors.last_before(opening)
    closeness = exists / (1 + np.log1p(np.abs(story.sentence[opening] - story.sentence[opener])))
    began = closeness * (closeness == _best(options, closeness))
    _, pair, count = np.unique(keys(options.doubt, options.person), return_inverse=True, return_counts=True)
    yield "opens this run", began
    yield "opens runs", np.bincount(pair, began)[pair] / (count[pair] + 0.5)
    yield "length of the run", _log(np.bincount(np.cumsum(opens) - 1)[run])
    yield "far into the run", _log(options.question - np.flatnonzero(opens)[run])
    within = (anchors.earlier > 0) & (anchors.previous > opening)
    yield "named within the run", within
    yield "interrupts the run", within * (began == 0) * _best(options, began)
    for name, place, named in (("last", anchors.previous, anchors.earlier), ("first", anchors.first, anchors.count)):
        at = keys(options.doubt, story.sentence[place])
        before, here, after = (np.searchsorted(uses, at + step) for step in (-_PAUSE, 0, _PAUSE))
        yield f"in use before {name} named", (named > 0) * _log(here - before)
        yield f"comes into use when {name} named", (named > 0) * np.maximum(_log(after - here) - _log(here - before), 0)


def _fame(options: Options, _: _Anchors) -> Features:
    theirs = fame(options.people)[options.person] * ~options.unnamed
    bearer = fame([doubt.short for doubt in options.doubts])[options.doubt]
    yield "fame", 2 * theirs
    yield "less fame than another", 2 * ~options.unnamed * (_best(options, theirs) - theirs)
    yield "fame of a stranger", options.unnamed * np.maximum(bearer - _best(options, theirs), 0)


def _prominence(options: Options, anchors: _Anchors) -> Features:
    story, named = options.story, anchors.count > 0
    yield "times named", _log(anchors.count)
    yield "share of naming", _share(options, anchors.count)
    yield "named once", anchors.count == 1
    yield "named less than another", named * (_best(options, _log(anchors.count)) - _log(anchors.count))
    yield "spread", named * (anchors.last - anchors.first) / len(story.mentions)
    earliness = named / (1 + anchors.first)
    brevity = 1 / (1 + (len(story.mentions) / _ARTICLE) ** 2)
    yield "opens the work", 2 * brevity * earliness
    yield "first of the options", brevity * named * (earliness == _best(options, earliness))
    born = " born" in story.topic.sentences[story.mentions[0].sentence].text or not np.isnan(story.life[0, 0])
    yield "opens with their life", 2 * named * (anchors.first == 0) * born
    yield "brevity", np.full(len(named), brevity)
    for cue in ("relative", "forebear", "subject", "bracketed", "listed"):
        yield f"mostly {cue}", anchors.total(story.cues[cue]) / (anchors.count + 0.5)
    yield "brought in as kin", named * np.maximum(story.cues["relative"], story.cues["forebear"])[anchors.first]
    yield "share as subject", _share(options, anchors.total(story.cues["subject"]))

    uses = np.array([len(doubt.short.mentions) for doubt in options.doubts])[options.doubt]
    ordered = keys(options.doubt[options.starts], options.mention[options.starts])
    start = np.searchsorted(ordered, keys(options.doubt, 0 * uses))
    ahead = named * (np.searchsorted(ordered, keys(options.doubt, anchors.first)) - start)
    yield "uses", _log(uses)
    yield "share of the work", uses / (len(story.mentions) + 2)
    yield "uses ahead", _log(np.minimum(ahead, 10))
    yield "share ahead", ahead / (uses + 0.5)
    yield "name opens the work", 1 / (1 + ordered[start] % _STRIDE)
    yield "options", _log(np.bincount(options.question, named)[options.question])

    otherwise = np.zeros(len(options.people))
    numbers = {person: number for number, person in enumerate(options.people[: options.named])}
    for short, fits, _ in options.doubts:
        for person, likeness in fits.items():
            otherwise[numbers[person]] += len(short.mentions) / len(fits) * (likeness == Likeness.SURNAME)
    yield "goes by surname", _log(otherwise[options.person]) * (options.likeness != Likeness.SURNAME.value)


def _years_around(options: Options, anchors: _Anchors, counted: Numbers) -> tuple[Numbers, Numbers]:
    """The years since the person was last named and until they next are, at the ``counted`` mentions; huge if never."""
    year, kept = options.story.year, counted[anchors.mention]
    own = np.sort(keys(anchors.person[kept], year[anchors.mention[kept]].astype(int)))
    own = np.concatenate([[-_STRIDE], own, [_STRIDE * (len(options.people) + 1)]])
    wanted = keys(options.person, np.nan_to_num(year[options.mention]).astype(int))
    at, undated = np.searchsorted(own, wanted), _STRIDE * np.isnan(year[options.mention])
    return wanted - own[at - 1] + undated, own[at] - wanted + undated


def _years(options: Options, anchors: _Anchors) -> Features:
    story = options.story
    year = story.year[options.mention]
    since, until = _years_around(options, anchors, ~np.isnan(story.year))
    gap = np.minimum(since, until)
    known = gap < _STRIDE // 2
    timely = known / (1 + gap / 15)
    yield "dated", story.dated[options.mention]
    yield "years known", known
    yield "timely", timely
    yield "any timely", _best(options, timely)
    yield "less timely", known * (_best(options, timely) - timely) * (story.dated[options.mention] == 1)
    yield "a lifetime off", known * (gap > 35) * (story.dated[options.mention] == 1)
    yield "years too late", (known & (since <= until)) * _log(np.minimum(gap, 300))
    yield "years too early", (known & (since > until)) * _log(np.minimum(gap, 300))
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
    gap = np.minimum(*_years_around(options, anchors, stated))
    amiss = stated[options.mention] & (gap > 35) & (gap < _STRIDE // 2) & ~((early <= 0) & (late <= 0))
    yield "another ruler's time", 3 * amiss * _best(options, gap <= 15) * _is_a_ruler(options)
    yield "not yet born", np.nan_to_num(np.clip(early / 10, 0, 1))
    yield "dead", np.nan_to_num(np.clip(late / 10, 0, 1))


def _wording(options: Options, _: _Anchors) -> Features:
    yield "unnamed", options.unnamed
    for likeness in Likeness:
        fits = options.likeness == likeness.value
        yield likeness.name.lower(), fits
        yield f"any {likeness.name.lower()}", _best(options, fits)
    words = [fold(doubt.short.names[0].text) for doubt in options.doubts]
    yield (
        "given name",
        np.array([is_given_name(word) for word in words])[options.doubt],
    )
    numbers = [{number for name in person.names for number in name.parts.numbers} for person in options.people]
    yield "numbered", np.array(list(map(bool, numbers)))[options.person]
    yield "the first of the name", np.array(["i" in own for own in numbers])[options.person]
    stems = [max((name.parts.stems for name in person.names), key=len) for person in options.people]
    families = Counter(
        own[-1] for name in {m.name for m in options.story.mentions} if len(own := parse(name).stems) > 1
    )
    subjects = {name.parts.stems[-1:] for name in options.subject.names} if options.subject else set()
    subjects |= {(word,) for word in fold(options.story.topic.name).split() if word in families}
    yield "family", np.array([len(own) > 1 and families[own[-1]] > 3 for own in stems])[options.person]
    yield "the subject's family", 2 * np.array([len(own) > 1 and own[-1:] in subjects for own in stems])[options.person]
    usual = [len(own) > 1 and (len(own[0]) == 1 or is_given_name(own[0])) for own in stems]
    yield "has a given name", np.array(usual)[options.person]
    yield "in a note", options.story.note[options.mention]


def _titles(options: Options, anchors: _Anchors) -> Features:
    story, profiles = options.story, options.profiles
    title, words = story.title[options.mention], list(map(last_title, story.titles))
    titled, sex = title > 0, np.array([_SIGNS[sex_of_title(title)] for title in story.titles])[title]
    same = np.zeros(len(title))
    for row in np.flatnonzero(titled).tolist():
        same[row] = words[title[row]] in profiles[options.person[row]].titles
    yield "titled here", titled
    yield "a woman's title", sex > 0
    yield "same title", same
    yield "other title", titled * np.array([bool(profile.titles) for profile in profiles])[options.person] * (1 - same)
    yield "any same title", _best(options, same)
    yield "mostly titled", anchors.total(story.title > 0) / (anchors.count + 0.5)
    doubt = options.doubt[options.starts]
    given = np.isin(options.likeness, (Likeness.FIRST_NAME.value, Likeness.MIDDLE_NAME.value))
    for kind in TITLE_KINDS:
        here = np.array([is_of_kind(word, kind) for word in words])[title]
        theirs = np.array([any(is_of_kind(word, kind) for word in p.titles) for p in profiles])[options.person]
        ever = np.bincount(doubt, here[options.starts])[options.doubt] > 0
        yield f"{kind} here", here
        yield f"{kind} theirs", theirs
        yield f"{kind} ever", ever
        yield f"{kind} here, on a given name", here & given & ~theirs
        yield f"{kind} ever, on a given name", ever & given & ~theirs
    theirs = np.array([_SIGNS[profile.sex] for profile in profiles])[options.person]
    theirs = np.where(theirs, theirs, anchors.total(story.pronoun) / (anchors.count + 1))
    untitled = (1 - titled[options.starts]) * story.pronoun[options.mention[options.starts]]
    usual = (np.bincount(doubt, untitled) / (np.bincount(doubt, np.abs(untitled)) + 2))[options.doubt]
    yield "a woman in office", (theirs > 0) * titled * (sex == 0) * (1 - same)
    yield "title agrees", theirs * sex
    yield "pronoun agrees", theirs * story.pronoun[options.mention]
    yield "pronouns agree", theirs * usual * (1 - titled)


def _headings(options: Options, _: _Anchors) -> Features:
    """Who is named in the title of the work, and in the headings above the mention."""
    topic, bearers = options.story.topic, defaultdict(list)
    for number, person in enumerate(options.people[: options.named]):
        for form in {
            form
            for name in person.names
            for form in forms(name.text)
            if " " in form.id or (form.whole and person.size == 1)
        }:
            bearers[form.id].append((number, form.whole))

    def named_in(heading: str) -> Iterator[tuple[int, bool]]:
        words = fold(heading.replace("'s ", " ").replace("’s ", " ")).split()
        for start in range(len(words)):
            for length in range(1, min(_LONGEST_NAME_IN_A_HEADING, len(words) - start) + 1):
                found = bearers.get(" ".join(words[start : start + length]), ())
                yield from ((number, whole) for number, whole in found)

    title = titled_name(topic.name)
    fit = np.zeros(len(options.people))
    for number, whole in named_in(title):
        fit[number] = max(fit[number], 1 + whole)
    for number, person in enumerate(options.people):
        fit[number] += 10 * (person is options.subject)
    fit = fit[options.person]
    yield "in the title", 3 * (fit > 0) * (fit == _best(options, fit))
    yield (
        "name in the title",
        np.array([f" {fold(d.short.names[0].text)} " in f" {fold(title)} " for d in options.doubts])[options.doubt],
    )
    yield "any in the title", _best(options, fit) > 0

    above: dict[int, list[int]] = {}
    headed = []
    for section, heading in enumerate(topic.sections):
        above = {level: people for level, people in above.items() if level < heading.level}
        above[heading.level] = [number for number, _ in named_in(heading.title)]
        headed += [number * _STRIDE + section for people in above.values() for number in people]
    yield "in a heading", np.isin(keys(options.person, options.story.section[options.mention]), headed)


def _company(options: Options, anchors: _Anchors) -> Features:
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
    yield "share of company", _share(options, shared)
