"""Who "he" is, where that is sure enough to print. A wrong name on a timeline is worse than a pronoun."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache
from pathlib import Path

from notables.dates.events import Referent
from notables.names.sex import FEMALE, MALE
from notables.people.chains import resolve_pronouns
from notables.people.sureness import sex_of_person
from notables.records import Mention, Sentence, Topic
from notables.words import word_lists

SENTENCES_BACK = 8
PASSAGE = 20
"""So many sentences before a pronoun show whom the story is about."""
LEAD = 1.7
"""The hero of a life is named at least so many times as often as the next person."""

_ROLES = word_lists(Path(__file__).with_name("descriptions") / "words.toml")
_UNNAMED = """author poet latter former man woman boy girl son daughter father mother brother sister wife husband
    successor colonel captain commander"""
_NOUNS = "|".join(sorted({*_UNNAMED.split(), *_ROLES["thrones"], *_ROLES["high_offices"], *_ROLES["offices"]}))
_SOMEONE = re.compile(
    r"\b(?:(?P<pronoun>[Hh]e|[Ss]he|His|Her)\b"
    rf"|(?:[Tt]he|[Hh]is|[Hh]er|An?) (?:\w+[ -]){{0,2}}(?i:{_NOUNS})\b(?!,? [A-Z]| d[eu'’]|,? named)"
    r"|[Tt]he (?:[a-z]+ )?[A-Z]\w+['’]s)"
)
"""A pronoun, or someone who is not named, such as "the Governor-General"."""
_HONORIFIC = re.compile(r" (?:Excellency|Majesty|Highness|Grace|Holiness|[Ll]ordship)")
_KIN = re.compile(r".s (?:\w+ )?(?:\w*son|\w*daughter|father|mother|brother|sister|wife|husband|heir|successor)\b")
_NO_SUBJECT = re.compile(r"(?i)\b(?:of|to|by|with|from|against|under|for|upon|like|than) (?:[A-Z]\w+ ){0,2}$")

Named = Sequence[tuple[Mention, int]]


def find_referents(topic: Topic, only: Container[int] | None = None) -> dict[int, list[Referent]]:
    """For each sentence that has any, the pronouns on whose person two ways of reading agree.

    One way is by salience, as `resolve_pronouns` has it. The other goes back to the last subject that is a person,
    and is enough by itself where the sentence has named just that person. A minor figure, named some way back or among
    others, is not sure enough. ``only`` limits it to the numbered sentences.
    """
    named: dict[int, list[tuple[Mention, int]]] = defaultdict(list)
    for person, name_set in enumerate(topic.name_sets):
        for mention in name_set.mentions:
            named[mention.sentence].append((mention, person))
    subjects: dict[int, tuple[Mention, int] | bool] = {}
    sex_of = cache(lambda person: sex_of_person(topic.name_sets[person]))
    referents, hero = defaultdict(list), _hero(topic)
    for pronoun in resolve_pronouns(topic.sentences, topic.name_sets):
        if only is not None and pronoun.sentence not in only:
            continue
        found = _last_subject(topic.sentences, named, subjects, pronoun.sentence, pronoun.start)
        text = topic.sentences[pronoun.sentence].text
        word = text[pronoun.start : pronoun.end].lower()
        sex = MALE if word in ("he", "him", "his", "himself") else FEMALE
        if found and sex_of(found[1]) not in ("", sex):
            found = None
        # In a life, "she" is its heroine wherever she is in mind and no other woman has just acted.
        is_hero = not found and pronoun.person == hero and sex_of(hero) in ("", sex)
        if is_hero and (sex == FEMALE or not _has_other_men(topic.sentences, pronoun.sentence, pronoun.start)):
            found = _last_mention(named, pronoun.person, pronoun.sentence)
        named_later = any(m.start > pronoun.start and p == pronoun.person for m, p in named.get(pronoun.sentence, ()))
        if not found or (named_later and found[0].sentence < pronoun.sentence):
            continue
        mention, person = found
        earlier = [m for m, _ in named.get(pronoun.sentence, ()) if m.start < pronoun.start]
        is_only_one = earlier == [mention] and word in ("he", "she") and sex_of(found[1]) == sex
        goes_on = word in ("he", "she") and not earlier and _names_only(named, found, pronoun.sentence)
        agree = person == pronoun.person and _has_no_rival(named, mention, person, pronoun.sentence)
        if (is_only_one or goes_on or agree) and not word.endswith("self") and not _HONORIFIC.match(text, pronoun.end):
            referents[pronoun.sentence].append(Referent(pronoun.start, topic.name_sets[person].name, mention.name))
    return referents


def _hero(topic: Topic) -> int | None:
    """The number of the person who is named far more often than anyone else."""
    times = sorted((len(name_set.mentions), person) for person, name_set in enumerate(topic.name_sets))
    return times[-1][1] if times[1:] and times[-1][0] >= LEAD * times[-2][0] else None


def _has_other_men(sentences: Sequence[Sentence], number: int, before: int) -> bool:
    """Whether one like "the King" stands shortly before a pronoun."""
    text = " ".join(
        [*(sentence.text for sentence in sentences[max(0, number - 2) : number]), sentences[number].text[:before]]
    )
    return any(not match["pronoun"] for match in _SOMEONE.finditer(text))


def _last_mention(named: Mapping[int, Named], person: int, number: int) -> tuple[Mention, int] | None:
    earlier = (item for at in range(number - 1, number - PASSAGE, -1) for item in named.get(at, ()))
    return next((item for item in earlier if item[1] == person), None)


def _names_only(named: Mapping[int, Named], subject: tuple[Mention, int], number: int) -> bool:
    """Whether the sentence before this one has that subject, and names nobody else."""
    return subject[0].sentence == number - 1 and all(who == subject[1] for _, who in named[number - 1])


def _has_no_rival(named: Mapping[int, Named], mention: Mention, person: int, number: int) -> bool:
    """Whether the passage is mostly about this person, or has just named them and nobody else."""
    passage = range(number - PASSAGE, number + 1)
    times = Counter(who for at in passage for _, who in named.get(at, ()))
    since = {who for at in range(mention.sentence, number) for _, who in named.get(at, ())}
    own = times.pop(person, 0)
    if number - mention.sentence <= 1 and since <= {person}:
        return True
    return own >= 2 and own > max(times.values(), default=0)


def _last_subject(
    sentences: Sequence[Sentence],
    named: Mapping[int, Named],
    subjects: dict[int, tuple[Mention, int] | bool],
    number: int,
    before: int,
) -> tuple[Mention, int] | None:
    """``subjects`` keeps what `_subject` said of whole sentences."""
    found = _subject(sentences[number].text[:before], named.get(number, ()))
    for earlier in range(number - 1, max(-1, number - SENTENCES_BACK - 1), -1):
        if found is not True or sentences[earlier].section != sentences[number].section:
            break
        if earlier not in subjects:
            subjects[earlier] = _subject(sentences[earlier].text, named.get(earlier, ()))
        found = subjects[earlier]
    return None if isinstance(found, bool) else found


def _subject(text: str, named: Named) -> tuple[Mention, int] | bool:
    """The first person who acts in the text. False if that is one like "the King", and True if we must look further."""
    acting = (
        item
        for item in sorted(named)
        if item[0].start < len(text)
        and not _NO_SUBJECT.search(text, max(0, item[0].start - 40), item[0].start)
        and not (text.startswith(("'s", "’s"), item[0].end) and (item[0].start > 30 or _KIN.match(text, item[0].end)))
    )
    first = next(acting, None)
    if not first and any(_KIN.match(text, mention.end) for mention, _ in named):
        return False
    if other := _SOMEONE.search(text, 0, first[0].end if first else len(text)):
        return bool(other["pronoun"])
    return first or True
