"""What speaks for a person anywhere in the work: their prominence and fame, their names and titles, the headings."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from notables.names.forms import forms
from notables.names.parts import parse
from notables.names.rules import GIVEN_NAMES, Likeness
from notables.names.sex import FEMALE, MALE, is_given_name, sex_of_title
from notables.names.titles import SAINTS
from notables.people.choosing.anchors import STRIDE, Anchors, Features, best, damped, keys, share
from notables.people.choosing.cues import TITLE_KINDS, is_of_kind, last_title
from notables.people.choosing.fame import fame
from notables.people.choosing.options import Options
from notables.people.subject import titled_name
from notables.text import fold

_ARTICLE = 300
"""Mentions. In a much longer work, it matters little who was named first."""
_RECENT = 20
"""Sentences for which a reader keeps in mind who was named."""
_SIGNS = {FEMALE: 1, MALE: -1, "": 0}
_LONGEST_NAME_IN_A_HEADING = 5


def renown(options: Options, anchors: Anchors) -> Features:
    theirs = fame(options.people)[options.person] * ~options.unnamed
    bearer = fame([doubt.short for doubt in options.doubts])[options.doubt]
    is_the_bearer = (theirs > 0) & (theirs >= bearer - 0.02)
    yield "fame as the best-known bearer", 2 * is_the_bearer * theirs
    just_named = (anchors.earlier > 0) & (
        options.story.sentence[options.mention] - options.story.sentence[anchors.previous] <= _RECENT
    )
    yield "fame with nobody just named", 2 * theirs * ~best(options, just_named)
    yield "fame of a stranger", options.unnamed * np.maximum(bearer - best(options, theirs), 0)


def prominence(options: Options, anchors: Anchors) -> Features:
    story, named = options.story, anchors.count > 0
    yield "times named", damped(anchors.count)
    yield "share of naming", share(options, anchors.count)
    yield "named once", anchors.count == 1
    yield "spread", named * (anchors.last - anchors.first) / len(story.mentions)
    earliness = named / (1 + anchors.first)
    brevity = 1 / (1 + (len(story.mentions) / _ARTICLE) ** 2)
    yield "opens the work", 2 * brevity * earliness
    yield "first of the options", brevity * named * (earliness == best(options, earliness))
    born = " born" in story.topic.sentences[story.mentions[0].sentence].text or not np.isnan(story.life[0, 0])
    yield "opens with their life", 2 * named * (anchors.first == 0) * born
    yield "brevity", np.full(len(named), brevity)
    for cue in ("relative", "bracketed", "listed"):
        yield f"mostly {cue}", anchors.total(story.cues[cue]) / (anchors.count + 0.5)
    yield "brought in as kin", named * np.maximum(story.cues["relative"], story.cues["forebear"])[anchors.first]

    uses = np.array([len(doubt.short.mentions) for doubt in options.doubts])[options.doubt]
    ordered = keys(options.doubt[options.starts], options.mention[options.starts])
    start = np.searchsorted(ordered, keys(options.doubt, 0 * uses))
    ahead = named * (np.searchsorted(ordered, keys(options.doubt, anchors.first)) - start)
    yield "uses", damped(uses)
    yield "share of the work", uses / (len(story.mentions) + 2)
    yield "uses ahead", damped(np.minimum(ahead, 10))
    yield "share ahead", ahead / (uses + 0.5)
    yield "name opens the work", 1 / (1 + ordered[start] % STRIDE)
    yield "options", damped(np.bincount(options.question, named)[options.question])

    numbers = {person: number for number, person in enumerate(options.people[: options.named])}
    for name, usual in (("surname", Likeness.SURNAME), ("given name", Likeness.FIRST_NAME)):
        times = np.zeros(len(options.people))
        for short, fits, *_ in options.doubts:
            for person, likeness in fits.items():
                times[numbers[person]] += len(short.mentions) / len(fits) * (likeness == usual)
        yield f"goes by {name}", damped(times[options.person]) * (options.likeness != usual.value)


def wording(options: Options, _: Anchors) -> Features:
    yield "unnamed", options.unnamed
    for likeness in Likeness:
        fits = options.likeness == likeness.value
        yield likeness.name.lower(), fits
        yield f"any {likeness.name.lower()}", best(options, fits)
    words = [fold(doubt.short.names[0].text) for doubt in options.doubts]
    given = np.array([is_given_name(word) for word in words])[options.doubt]
    yield "given name", given
    yield "a given name as surname", given & (options.likeness == Likeness.SURNAME.value)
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


def titles(options: Options, anchors: Anchors) -> Features:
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
    yield "any same title", best(options, same)
    yield "mostly titled", anchors.total(story.title > 0) / (anchors.count + 0.5)
    doubt = options.doubt[options.starts]
    given = options.are(*GIVEN_NAMES)
    for kind in TITLE_KINDS:
        here = np.array([is_of_kind(word, kind) for word in words])[title]
        theirs = np.array([any(is_of_kind(word, kind) for word in p.titles) for p in profiles])[options.person]
        ever = np.bincount(doubt, here[options.starts])[options.doubt] > 0
        yield f"{kind} here", here
        yield f"{kind} theirs", theirs
        yield f"{kind} ever", ever
        yield f"{kind} here, on a given name", here & given & ~theirs
        yield f"{kind} ever, on a given name", ever & given & ~theirs
        if kind == "crowns":
            is_common = np.array([all(len(n.parts.stems) == n.parts.size > 1 for n in p.names) for p in options.people])
            rarely = 1 - np.sqrt(np.bincount(doubt, here[options.starts]) / np.bincount(doubt))[options.doubt]
            yield "a crown on a commoner", 2 * (here & ~theirs & is_common[options.person]) * rarely
    saint = np.array([word in SAINTS for word in words])[title] * (1 - same)
    is_numbered = np.array([any(name.parts.numbers for name in person.names) for person in options.people])
    yield "a saint with a number", 2 * saint * is_numbered[options.person]
    theirs = np.array([_SIGNS[profile.sex] for profile in profiles])[options.person]
    theirs = np.where(theirs, theirs, anchors.total(story.pronoun) / (anchors.count + 1))
    untitled = (1 - titled[options.starts]) * story.pronoun[options.mention[options.starts]]
    usual = (np.bincount(doubt, untitled) / (np.bincount(doubt, np.abs(untitled)) + 2))[options.doubt]
    yield "a woman in office", (theirs > 0) * titled * (sex == 0) * (1 - same)
    yield "title agrees", theirs * sex
    yield "pronoun agrees", theirs * story.pronoun[options.mention]
    yield "pronouns agree", theirs * usual * (1 - titled)


def headings(options: Options, _anchors: Anchors) -> Features:
    """Who is named in the title of the work, and in the headings above the mention."""
    topic, bearers = options.story.topic, defaultdict(list)
    for number, person in enumerate(options.people[: options.named]):
        for form in {
            form
            for name in person.names
            for form in forms(name.wording)
            if " " in form.id or (form.whole and person.size == 1)
        }:
            bearers[form.id].append((number, form.whole))

    first_words = {form.partition(" ")[0] for form in bearers}

    def named_in(heading: str) -> Iterator[tuple[int, bool]]:
        words = fold(heading.replace("'s ", " ").replace("’s ", " ")).split()
        for start in (at for at, word in enumerate(words) if word in first_words):
            for length in range(1, min(_LONGEST_NAME_IN_A_HEADING, len(words) - start) + 1):
                found = bearers.get(" ".join(words[start : start + length]), ())
                yield from ((number, whole) for number, whole in found)

    title = titled_name(topic.name)
    fit = np.zeros(len(options.people))
    for number, whole in named_in(title):
        fit[number] = max(fit[number], 1 + whole)
    alone = fold(title.partition(",")[0])  # "Hortense" is the title of a life of Hortense de Beauharnais.
    for short, fits, *_ in options.doubts:
        if len(fits) == 1 and Likeness.WITHOUT_NUMBER not in fits.values() and fold(short.names[0].text) == alone:
            fit[options.people.index(next(iter(fits)))] += 1
    for number, person in enumerate(options.people):
        fit[number] += 10 * (person is options.subject)
    fit = fit[options.person]
    yield "in the title", 3 * (fit > 0) * (fit == best(options, fit))
    yield (
        "name in the title",
        np.array([f" {fold(d.short.names[0].text)} " in f" {fold(title)} " for d in options.doubts])[options.doubt],
    )
    yield "any in the title", best(options, fit) > 0

    above: dict[int, list[int]] = {}
    headed = []
    for section, heading in enumerate(topic.sections):
        above = {level: people for level, people in above.items() if level < heading.level}
        above[heading.level] = [number for number, _ in named_in(heading.title)]
        headed += [number * STRIDE + section for people in above.values() for number in people]
    yield "in a heading", np.isin(keys(options.person, options.story.section[options.mention]), headed)
