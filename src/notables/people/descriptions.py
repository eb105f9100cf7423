"""Who a person is, in a few of the text's own words: "Lord Protector, 1653", "Dutch admiral", "son of Oliver"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from notables.dates import dates_of
from notables.dates.work import WorkDates
from notables.names.parts import parse
from notables.names.sex import sex_of
from notables.names.titles import ABBREVIATIONS, HONORIFICS, is_title
from notables.numerals import year_text
from notables.people.company import companions
from notables.people.ties import PARENT, SIBLING, SPOUSE, SUCCESSOR
from notables.records import NameSet, Topic
from notables.words import word_lists

MOST_WORDS = 9
HIGH_OFFICE = 3
"""One who was called both a colonel and a king is described as a king, unless that is said this much more seldom."""
LIFETIME = 70
ONLY_NAMED = "named"
"""Starts the part of a description that says only when, or with whom, the text names the person."""
_LISTS = word_lists(Path(__file__).with_suffix(".toml"))
_PHRASE = r"(?P<phrase>(?:[^\W\d][\w’'-]*|\d+(?:st|nd|rd|th))(?: [\w’'-]+){0,14})"
_LIFE = r"(?P<life> ?\([^()]*\))?"
_IS = re.compile(rf"{_LIFE},? (?:was|is) (?:an?|the) {_PHRASE}")
_BESIDE = re.compile(rf"{_LIFE}, (?:(?:then|now|later|afterwards) )?(?:(?:an?|the) )?{_PHRASE}(?=[,.;:(]| [(—–])")
_BECOMES = re.compile(
    r",?(?: who)?(?: (?:was|had|been|then|now|later|soon))* (?:became|appointed|elected|crowned|proclaimed|made|named"
    rf"|installed|served)(?: as)? (?:the )?{_PHRASE}"
)
_BEFORE = re.compile(r"(?:\b[A-Z][a-z]+(?:-[A-Z][a-z]+)? )?(?:(?:[a-z]+ and )?[a-z]+ )$")
_RELATIVES = {
    PARENT: ("son", "daughter", "child"),
    SPOUSE: ("husband", "wife", "spouse"),
    SIBLING: ("brother", "sister", "sibling"),
}
"""What someone is to their parent, spouse or sibling: if male, if female, and if the text does not tell."""
_AS_PARENT = ("father", "mother", "parent")


def describe_people(topic: Topic) -> list[str]:
    """A description for each name set: what the text calls them, or else a relative or a companion."""
    dates, relatives = dates_of(topic), relatives_of(topic)
    closest: dict[str, str] = {}
    for (one, other), _ in sorted(companions(topic).items(), key=lambda pair: (pair[1], pair[0])):
        closest[one], closest[other] = other, one
    names = {person.id: person.name for person in topic.name_sets}
    descriptions = []
    for person in topic.name_sets:
        said = Counter[str]()
        for phrase, weight in _phrases(topic, person, dates):
            said[phrase] += weight * (HIGH_OFFICE if _is_high_office(phrase) else 1)
        parts = parse(person.own_name)
        if parts.numbers and len(parts.stems) == 1:  # Charles I was a prince first, but that is not who he is.
            said = Counter(
                {phrase: weight for phrase, weight in said.items() if _is_high_office(phrase)} or {"ruler": 1}
            )
        what = max(said, key=said.__getitem__, default="") or _peerage(person) or relatives.get(person.id, "")
        life = _life(person, dates)
        if what and not life and " " not in what and (years := _years(person, dates)):
            what += f", {ONLY_NAMED} under {years}"
        elif not what and not life:
            company = f" with {names[closest[person.id]]}" if person.id in closest else ""
            years = _years(person, dates)
            what = (
                f"{ONLY_NAMED}{company}{', ' if company else ' under '}{years}"
                if years
                else company and ONLY_NAMED + company
            )
        descriptions.append(f"{what} ({life})" if what and life else what or life)
    return descriptions


def relatives_of(topic: Topic) -> dict[str, str]:
    """A phrase such as "son of Oliver Cromwell" by id, for each name set that has a more often named relative."""
    people = {person.id: person for person in topic.name_sets}
    phrases = defaultdict(list)
    for one, kind, other, _ in topic.ties:
        if kind != SUCCESSOR:
            phrases[one].append((people[other], _RELATIVES[kind]))
        if kind == PARENT:
            phrases[other].append((people[one], _AS_PARENT))
    best = {}
    for id, own in phrases.items():
        relative, words = max(own, key=lambda pair: len(pair[0].mentions))
        if len(relative.mentions) < len(people[id].mentions):  # Nobody describes a king as his page's father.
            continue
        sexes = {sex_of(people[id].own_name, mention.title) for mention in people[id].mentions} - {""}
        word = words[0] if sexes == {"male"} else words[1] if sexes == {"female"} else words[2]
        best[id] = f"{word} of {relative.name}"
    return best


def _phrases(topic: Topic, person: NameSet, dates: WorkDates) -> Iterator[tuple[str, int]]:
    """What is said of the person at each mention, and how much it counts. A definition counts most."""
    for mention, choice in zip(person.mentions, person.choices, strict=False):
        if choice.confidence < 0.8:  # It may be said of a namesake.
            continue
        text = topic.sentences[mention.sentence].text
        before = text[max(0, mention.start - 60) : mention.start]
        if mention.title and _is_role(mention.title.split()[-1]):
            yield mention.title, 1
        follows_of = before.removesuffix(f"{mention.title} ").endswith(" of ")
        if (found := _IS.match(text, mention.end)) and not follows_of:
            yield from ((role, 20 if found["life"] else 3) for role in _role(found["phrase"]))
        elif (found := _BECOMES.match(text, mention.end)) and not follows_of:
            # A date later in the sentence may be that of something else.
            own = (d for d in dates.told(mention.sentence) if d.end <= mention.start or d.start < found.end())
            year = "".join([f", {year_text(date.first)}" for date in own if date.exact and not date.carried][-1:])
            yield from ((role + year, 4) for role in _role(found["phrase"]))
        elif (found := _BESIDE.match(text, mention.end)) and not follows_of and not _names_another(found["phrase"]):
            yield from ((role, 3) for role in _role(found["phrase"]))
        elif (found := _BEFORE.search(before)) and _is_role(found[0].split()[-1]):
            words = found[0].split()
            if words[0].lower() not in {*_LISTS["ends"], "the"} and (words[-2:-1] != ["and"] or _is_role(words[-3])):
                yield " ".join(words), 2 if len(words) > 1 else 1


def _names_another(phrase: str) -> bool:
    """In "Fairfax, General Monk, and others", what follows the comma is someone else."""
    words = phrase.split()
    role = next((at for at, word in enumerate(words) if _is_role(word)), len(words))
    return any(word[0].isupper() and not _is_role(word) for word in words[role + 1 : role + 2])


def _role(phrase: str) -> list[str]:
    """The phrase up to where it stops saying what someone is, if it has a word for that. Else nothing."""
    words = phrase.split()
    end = next((at for at, word in enumerate(words) if word in _LISTS["ends"]), len(words))
    head = words[: words.index("of")] if "of" in words[:end] else words[:end]
    if not head or not any(map(_is_role, head)):
        return []
    last = max(at for at, word in enumerate(head) if _is_role(word))
    kept = [word for word in words[: last + 1] if word not in _LISTS["passing"]]
    if any(word in ("the", "else", "more") or word.endswith(("ing", "ly")) for word in kept[:-1] if word.islower()):
        return []  # "leaving the King" is a deed, and "a far more able speaker" an opinion.
    if last == len(head) - 1 and end > len(head):  # "Bishop of Ely", but not "leader of the men he had raised"
        named = list(takewhile(lambda word: word[0].isupper() or word in ("of", "the"), words[len(head) : end]))
        while named and not named[-1][0].isupper():
            named.pop()
        kept += named
    return [" ".join(kept)] if len(kept) <= MOST_WORDS and not kept[-1].endswith(("'s", "’s")) else []


def _is_role(word: str) -> bool:
    plain = word.lower()
    if plain in _LISTS["no_roles"] or plain in HONORIFICS or plain in ABBREVIATIONS:
        return False
    return (
        plain in _LISTS["roles"]
        or plain.endswith(("logist", "grapher"))
        or (is_title(plain) and not plain.endswith("s"))
    )


def _is_high_office(phrase: str) -> bool:
    return not _LISTS["high_offices"].isdisjoint(phrase.partition(" of ")[0].lower().replace(",", "").split())


def _peerage(person: NameSet) -> str:
    """ "Earl of Manchester" says who "Manchester" is."""
    peerages = (name for name in person.variants[1:] if parse(name).rank and not parse(name).core)
    return "" if parse(person.own_name).rank else next(peerages, "")


def _life(person: NameSet, dates: WorkDates) -> str:
    """The years in the brackets after their name, which are those of a life or of a reign."""
    for mention in person.mentions:
        lives = [d for d in dates.dates[mention.sentence] if d.life and d.exact and 0 <= d.start - mention.end <= 8]
        if lives and lives[0].last > lives[0].first:
            return _span(lives[0].first, lives[0].last)
    return ""


def _years(person: NameSet, dates: WorkDates) -> str:
    """The middle half of the years at which the story names them."""
    years = sorted(year for mention in person.mentions if (year := dates.near(mention.sentence)))
    years = [year for year in years if abs(year - years[len(years) // 2]) <= LIFETIME // 2]
    return _span(years[len(years) // 4], years[-1 - len(years) // 4]) if years else ""


def _span(first: int, last: int) -> str:
    if first == last:
        return year_text(first)
    return f"{abs(first) if last < 0 else year_text(first)}–{year_text(last)}"
