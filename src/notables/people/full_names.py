"""When two names of several words are one person's, going by where and when the text uses them."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, product

from notables.names.parts import Parts, Words, could_shorten, parse, regnal_number
from notables.names.rules import FormRule, MergeRule, Shortening
from notables.names.spelling import GIVEN_NAMES
from notables.people.choosing.cues import cues
from notables.people.choosing.story import Story
from notables.people.components import YEARS_APART, Component, Components, Edge
from notables.records import Mention

NEAR = 6
"""Within this many sentences of a person's name, a shorter form is taken to be theirs whatever the years."""
VOTES = 3
"""One mention in the person's time outweighs almost so many outside it."""
_USES_OF_A_USUAL_NAME = 3
_FAR_COMMONER = 2
_BYNAME_SENTENCES = 3
_BYNAME_YEARS = 30
_ACCESSION = re.compile(r"\b(?:throne|crown|crowned|proclaimed|purple|(?:became|elected|made) (?:king|emperor|pope))\b")


def in_their_time(short: Component, people: Mapping[Component, Edge], story: Story) -> bool:
    """Whether the short name is mostly used near one of these people, in the text or in years."""
    verdicts = [{_reaches(p, m, edge.shortening, story) for p, edge in people.items()} for m in short.mentions]
    against = verdicts.count({False})
    return not against or VOTES * sum(True in verdict for verdict in verdicts) > against


def _reaches(person: Component, mention: Mention, shortening: Shortening, story: Story) -> bool | None:
    """None where the mention is far from the person's in the text, and has no date."""
    at = bisect_left(person.mentions, mention)
    around = [other.sentence for other in person.mentions[max(0, at - 3) : at + 3]]
    if any(abs(sentence - mention.sentence) <= NEAR for sentence in around):
        return True
    year = story.dates.near(mention.sentence)
    gaps = [abs(abs(other) - abs(year)) for other in map(story.dates.near, around) if other] if year else []
    return min(gaps) <= (shortening.years if at else shortening.years_ahead) if gaps else None


def ages_apart(first: Component, second: Component, story: Story) -> bool:
    """However near in the text, the Frederick II of 1250 is not Frederick the Great."""
    years = ({abs(year) for year in map(story.dates.beside, person.mentions) if year} for person in (first, second))
    return min((abs(ours - theirs) for ours, theirs in product(*years)), default=0) > YEARS_APART


def stands_alone(short: Component, people: Collection[Component]) -> bool:
    """A full name that is far commoner than all those that it fits is a person's own: "William Herschel"."""
    parts = short.names[0].parts
    is_full = len(parts.stems) == parts.size and len(parts.stems[0]) > 1
    are_longer = all(max(len(name.parts.stems) for name in person.names) > short.size for person in people)
    return is_full and are_longer and len(short.mentions) >= _FAR_COMMONER * sum(len(p.mentions) for p in people)


def named_together(first: Component, second: Component) -> bool:
    """True for "John Adams and John Quincy Adams": no sentence writes one person's full name in two ways."""
    return not {mention.sentence for mention in first.mentions}.isdisjoint(m.sentence for m in second.mentions)


def is_their_relative(short: Component, longer: Component, how: str, story: Story) -> bool:
    """True where "James Watt" is known before "his son James Watt Jr." is brought in.

    Also where a text goes on writing both "John Adams" and "John Quincy Adams": a full name would be given just once.
    """
    first, uses = longer.mentions[0], Counter(mention.name for mention in longer.mentions)
    if len(short.mentions) < len(longer.mentions) or first < short.mentions[0]:
        return False
    if how == FormRule.GENERATION and _is_a_numbered_son(short, longer, story):
        return True
    keeps_both = how in (FormRule.TWO_WORDS, FormRule.GENERATION) and max(uses.values()) >= _USES_OF_A_USUAL_NAME
    just_named = how != FormRule.LAST_WORDS or any(0 <= first.sentence - m.sentence <= NEAR for m in short.mentions)
    return keeps_both or (just_named and cues(first, story.topic.sentences[first.sentence].text).relative)


def _is_a_numbered_son(short: Component, longer: Component, story: Story) -> bool:
    """True for "Henry Ford II" in a text that has more Fords, but not for a ruler such as "Victor Emmanuel II"."""
    parts = longer.names[0].parts
    has_family = story.surnames[parts.stems[-1]] > len(short.mentions) + len(longer.mentions)
    is_western = parts.stems[0] in GIVEN_NAMES and parts.stems[-1] not in GIVEN_NAMES
    return regnal_number(parts) > 1 and has_family and is_western


def comes_too_late(short: Component, person: Component) -> bool:
    """True for Michelle in "President Obama spoke. Obama left. Michelle Obama stayed."

    Someone who is brought in by a title, and talked about, is not given in full just when the talk of them has ended.
    """
    title, ahead = short.mentions[0].title, person.mentions[0].sentence - short.mentions[-1].sentence
    talked_about = bool(title) and len(short.mentions) > 1 and short.mentions[-1] < person.mentions[0]
    return talked_about and ahead <= NEAR and all(mention.title != title for mention in person.mentions)


def one_person(people: Mapping[Component, Edge], components: Components) -> bool:
    """As "Philip II Augustus" and "Philip II of France" are, once "Philip II" fits both.

    Given names alone prove nothing: "Giovanni Francesco, Count of Caiazzo" is not Giovanni Francesco Stanga.
    """
    names = [name.parts for person in people for name in person.names]
    if len(set(map(generation, people))) > 1 or (
        any(map(_is_given_names, names)) and not all(map(_is_given_names, names))
    ):
        return False
    return all(
        not components.clash(first, second)
        and all(could_shorten(a.parts, b.parts) for a, b in product(first.names, second.names))
        for first, second in combinations(people, 2)
    )


def _is_given_names(parts: Parts) -> bool:
    return (
        len(parts.stems) > 1
        and bool(parts.realm)
        and not parts.numbers
        and all(word in GIVEN_NAMES for word in parts.stems)
    )


def generation(person: Component) -> str:
    """Gives "elder" or "younger" where a name of the person says so, and else nothing."""
    return max(name.parts.age for name in person.names)


def byname_edges(components: Components, story: Story) -> Iterator[Edge]:
    """Join "Leo III" to "Leo the Isaurian" where the text uses them by turns for one reign, and no other Leo so."""
    namesakes: dict[Words, list[Component]] = defaultdict(list)
    for person in components.all():
        if person.size > 1:
            for given in {name.parts.stems[:1] for name in person.names}:
                namesakes[given].append(person)
    for people in namesakes.values():
        numbered = [p for p in people if all(n.parts.numbers and not n.parts.epithet + n.parts.byname for n in p.names)]
        if not numbered:
            continue
        bynamed = [p for p in people if all(map(_has_a_byname, (name.text for name in p.names)))]
        pairs = [
            pair for pair in product(numbered, bynamed) if _by_turns(*pair, story) or _by_turns(*pair[::-1], story)
        ]
        for ruler, other in pairs:
            if sum(ruler in pair or other in pair for pair in pairs) == 1:
                yield Edge(ruler.names[0].id, other.names[0].id, MergeRule.BYNAME)


def _has_a_byname(name: str) -> bool:
    parts = parse(name)
    return not parts.numbers and not parts.rank and len(parts.stems) + bool(parts.epithet) == 2


def _by_turns(new: Component, other: Component, story: Story) -> bool:
    """Whether the new name goes on with the story of the other at once, as the subject of a sentence.

    That happens to strangers too, so the other must just have come to the throne or, if one has an epithet, come back.
    """
    first = new.mentions[0]
    at = bisect_left(other.mentions, first)
    if not at or named_together(new, other):
        return False
    last, again = other.mentions[at - 1], other.mentions[at : at + 1]
    texts = [story.topic.sentences[mention.sentence].text for mention in (last, first)]
    before, here = map(cues, (last, first), texts)
    if first.sentence - last.sentence > _BYNAME_SENTENCES or before.dies or not (before.subject and here.subject):
        return False
    years = story.dates.near(last.sentence), story.dates.near(first.sentence)
    if (years[0] and years[1] and abs(years[0] - years[1]) > _BYNAME_YEARS) or here.relative or " him" in texts[1]:
        return False
    accedes, replaces = (bool(_ACCESSION.search(text)) for text in texts)
    comes_back = any(mention.sentence - first.sentence <= _BYNAME_SENTENCES for mention in again)
    return not replaces and (accedes or (comes_back and any(person.names[0].parts.epithet for person in (new, other))))
