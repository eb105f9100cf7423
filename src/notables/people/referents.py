"""Who "he" is, where that is sure enough to print. A wrong name on a timeline is worse than a pronoun."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence

from notables.dates.events import Referent
from notables.names.sex import FEMALE, MALE, sex_of
from notables.people.chains import resolve_pronouns
from notables.records import Mention, Sentence, Topic

SENTENCES_BACK = 8
PASSAGE = 20
"""So many sentences before a pronoun show whom the story is about."""

_SOMEONE = re.compile(
    r"\b(?:(?P<pronoun>[Hh]e|[Ss]he|His|Her)\b|(?:[Tt]he|[Hh]is|[Hh]er|An?) (?:\w+ ){0,2}(?i:king|queen|emperor|empress"
    r"|prince|princess|duke|duchess|earl|pope|sultan|general|president|protector|consul|tyrant|bishop|author|poet|latter"
    r"|former|man|woman|boy|girl|son|daughter|father|mother|brother|sister|wife|husband|successor)\b(?! [A-Z]|, [A-Z])"
    r"|[Tt]he (?:[a-z]+ )?[A-Z]\w+['’]s)"
)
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
    referents = defaultdict(list)
    for pronoun in resolve_pronouns(topic.sentences, topic.name_sets):
        if only is not None and pronoun.sentence not in only:
            continue
        found = _last_subject(topic.sentences, named, subjects, pronoun.sentence, pronoun.start)
        named_later = any(m.start > pronoun.start and p == pronoun.person for m, p in named.get(pronoun.sentence, ()))
        if not found or (named_later and found[0].sentence < pronoun.sentence):
            continue
        (mention, person), text = found, topic.sentences[pronoun.sentence].text
        name, word = topic.name_sets[person].name, text[pronoun.start : pronoun.end].lower()
        earlier = [m for m, _ in named.get(pronoun.sentence, ()) if m.start < pronoun.start]
        is_only_one = earlier == [mention] and sex_of(name, mention.title) == {"he": MALE, "she": FEMALE}.get(word)
        is_sure = is_only_one or (person == pronoun.person and _has_no_rival(named, mention, person, pronoun.sentence))
        if is_sure and not word.endswith("self") and not _HONORIFIC.match(text, pronoun.end):
            referents[pronoun.sentence].append(Referent(pronoun.start, name, mention.name))
    return referents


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
