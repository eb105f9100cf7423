"""Which of a person's names to show: the one that a reader would look for."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from notables.names.forms import forms
from notables.names.parts import parse
from notables.names.sex import is_given_name, marital_title
from notables.names.spelling import GIVEN_NAMES, spelt_alike, words_fit
from notables.names.titles import is_numeral, is_title
from notables.people.choosing.cues import is_of_kind, last_title
from notables.people.choosing.fame import fame_of_forms
from notables.people.components import Name
from notables.people.senses import LAITY, PAPACY
from notables.records import Mention
from notables.text import fold

_NICKNAME = re.compile(r'(?<=\S) ["“][^"“”]+["”](?= \S)')
_STOP_AFTER_NUMBER = re.compile(r"(?<=[IVX])\.(?= (?:of|the) |,)")
_TELLING_TITLES = ("Pope", "Emperor", "Kaiser", "Tsar", "Sultan")
_RANK_AFTER_NAME = re.compile(r"(?<=[^\W\d_]) (?=(?:King|Queen|Emperor|Empress|Duke|Duchess|Count|Countess|Earl) of )")
_ELIDED = re.compile(r"\Ad['’](?=(\w+) [A-Z])")
_TRAILING_TITLES = (" Emperor", " Empress", " President")
"""A name that ends so was cut from words such as "crowned Charlemagne Emperor"."""
_FAR_COMMONER = 12
_PREFERRED, _FEWEST_USES = 1.75, 8
_INITIAL_WEIGHT = 0.3
_MIDDLE_INITIAL_WEIGHT = 0.45
_PET_NAME_WEIGHT = 0.9
"""Of two names that are used equally often, "Theodore" is shown rather than "Teddy"."""


def name_to_show(mentions: Sequence[Mention], names: Sequence[Name], title: str = "") -> str:
    """The commonest of a person's full names, in its most careful spelling: "Jörg Möller", not "Jorg Moller".

    ``names`` are those that are this person's alone, and ``title`` is their name in the title of their biography.
    The result is a string of the text, but for a nickname in quotes, which is dropped, and for what
    is needed to tell the person from a namesake: "Mrs. Tarleton", "Charles II of Spain", "Pitt the Elder".
    """
    if (
        len(names) == 1
        and not title
        and not any(names[0].sense)
        and all(m.name == names[0].text and not m.title for m in mentions)
    ):
        return _tidy(names[0].text)
    worded = {mention: name.wording for name in names if name.sense.wording for mention in name.mentions}
    uses = Counter(worded.get(m, m.name) for m in mentions) if worded else Counter(m.name for m in mentions)
    wordings = {name.wording for name in names}
    own = [text for text in uses if text in wordings and not text.endswith(_TRAILING_TITLES)] or list(uses)
    if title and parse(title).size > 1 and title[0].isupper() and _is_their_name(title, own, uses):
        return title
    best = title if title in uses else _best(uses, own, names) if len(uses) > 1 else own[0]
    if best != title and (other := _under_another_name(best, uses)):
        best = _best(other, [text for text in own if text in other] or list(other), names)
    best = _usual_name_alone(best, uses, mentions) or best
    return _told_apart(_tidy(best), mentions, [name for name in names if name.wording == best])


def _under_another_name(full: str, uses: Counter[str]) -> Counter[str]:
    """The uses of a name that has no word in common with the fullest one, if the text prefers it by far.

    A reader of a book that says "Melbourne" sixty times does not look for William Lamb.
    """
    [(usual, _)] = uses.most_common(1)
    parts = parse(usual)
    if not parts.core or (parts.size == 1 and is_given_name(parts.core[0])):
        return Counter()

    def like(name: str) -> Counter[str]:
        words = {*parse(name).stems, *parse(name).realm}
        return Counter({text: n for text, n in uses.items() if words & {*parse(text).stems, *parse(text).realm}})

    ours, theirs = like(usual), like(full)
    is_respelt = any(spelt_alike(*pair) for pair in product(parts.stems, parse(full).stems))
    return ours if not is_respelt and ours.total() >= max(_FEWEST_USES, _PREFERRED * theirs.total()) else Counter()


def _usual_name_alone(full: str, uses: Counter[str], mentions: Sequence[Mention]) -> str:
    """The one word by which a text nearly always calls someone, where their rare full name would mislead.

    That is a sovereign's name that does not come first, as in "Alexandrina Victoria", and one that the text has used
    long before it stands beside another word by chance: "On the death of his father Clinias Pericles became guardian".
    """
    [(usual, count)], parts = uses.most_common(1), parse(full)
    if (
        count < _FAR_COMMONER * uses[full]
        or parts.size > len(parts.stems)
        or fold(usual) not in parts.stems
        or parts.size < 2
    ):
        return ""
    leads = fold(usual) == parts.stems[0]
    if not leads and any(m.name == usual and is_of_kind(last_title(m.title), "thrones") for m in mentions):
        return usual
    is_late = uses[full] == 1 and all(mention.name != full for mention in mentions[: len(mentions) // 2])
    is_odd = is_title(parts.stems[-1]) if leads else len(parts.stems[-2]) > 2 and not is_given_name(parts.stems[0])
    known = fame_of_forms([form.id for form in forms(full) if form.whole]).any() if is_late and is_odd else True
    return "" if known else usual


def _is_their_name(title: str, own: Sequence[str], uses: Counter[str]) -> bool:
    """Whether the text has all the words of the title's name: "Vladimir Lenin" from "Vladimir Ulyanov" and "Lenin"."""
    words = {word for text in uses for word in parse(text).stems}
    return words.issuperset(parse(title).stems) or any(_is_short_for(title, text) for text in own)


def _tidy(text: str) -> str:
    """Gives "Charles V of Spain" for "Charles V. of Spain", and "Duke of Bedford" for "duke of Bedford"."""
    if text.istitle() and text.replace(" ", "").isalpha():
        return text
    text = _STOP_AFTER_NUMBER.sub("", _NICKNAME.sub("", text))
    if (elided := _ELIDED.match(text)) and is_given_name(fold(elided[1])):  # "Lettres d'Eugène Delacroix"
        text = text[elided.end() :]
    if "," not in text and (gap := _RANK_AFTER_NAME.search(text)) and is_given_name(fold(text.partition(" ")[0])):
        text = f"{text[: gap.start()]},{text[gap.start() :]}"
    if text.isupper() and " " in text:  # From a heading
        text = " ".join(word if is_numeral(word.strip(".,")) else word.title() for word in text.split())
    return re.sub(rf"\b{rank}\b(?= of )", rank.title(), text, count=1) if (rank := parse(text).rank) else text


def _is_short_for(title: str, text: str) -> bool:
    """Whether the title is the name, or part of it, and has no other words: "Max Weber", but not "The Young Weber"."""
    parts = parse(text)
    return len(parse(title).stems) <= len(parts.stems) and any(
        words_fit(parse(title).stems, stems) for stems in (parts.stems, (parts.nickname or "?", *parts.stems[-1:]))
    )


def _best(uses: Counter[str], own: Sequence[str], names: Sequence[Name]) -> str:
    telling = 3 if any(name.sense.reign for name in names) else 2  # One of two "Henry III" needs his realm.

    word = next((parse(text).stems for text, count in uses.most_common(2) if count > 1 and parse(text).size == 1), ())

    def merit(text: str) -> tuple[float, bool, float, int]:
        parts = parse(text)
        has_the_word = not word or word[0] in (*parts.stems, *parts.realm, *parts.byname)
        return (
            min(parts.size + bool(parts.rank) / 2, telling),
            has_the_word,
            _weight(text) * uses[text],
            -len(parts.realm),
        )

    best = _with_both_ends(max(own, key=merit), own, uses)
    [(usual, count)] = uses.most_common(1)
    is_short = any(form.id == fold(usual) for text in own for form in forms(text)[1:])
    shortened = {form.id for form in forms(best)}
    uses_of_best = sum(times for text, times in uses.items() if text == best or fold(text) in shortened)
    if count >= 2 * uses_of_best and usual in own and not is_short:
        best = usual  # "Charlemagne" is not short for "Charles the Great".
    spellings = {form.id for form in forms(best) if form.whole and not form.id.startswith("~")}
    alike = [text for text in own if any(form.whole and form.id in spellings for form in forms(text))]
    return max(
        [best, *sorted(alike)], key=lambda text: (not text.isupper(), sum(not c.isascii() for c in text), "," in text)
    )


def _weight(text: str) -> float:
    """What a use counts for: "J. Napier" or "Napier of Merchiston" must be far commoner than "John Napier"."""
    parts = parse(text)
    lacks_a_given_name = (
        len(parts.stems) == 1 and (parts.age or parts.realm) and not parts.rank and not is_given_name(parts.stems[0])
    )
    if parts.nickname or text.partition(" ")[0].endswith(".") or lacks_a_given_name:
        return _INITIAL_WEIGHT
    if any(len(word) == 1 for word in parts.stems):
        return _MIDDLE_INITIAL_WEIGHT
    is_a_pet_name = any(word.endswith("y") and GIVEN_NAMES.get(word, word) != word for word in parts.stems[:1])
    return _PET_NAME_WEIGHT if is_a_pet_name else 1


def _with_both_ends(text: str, own: Sequence[str], uses: Counter[str]) -> str:
    """A name that leaves out the surname or the given name yields to one that has it: "Henry Ward Beecher"."""
    stems = parse(text).stems
    if len(stems) < 2 or parse(text).size > len(stems):
        return text
    fuller = [other for other in own if parse(other).size == len(stems) + 1 and not other.isupper()]
    lacks_surname = (o for o in fuller if parse(o).stems[:-1] == stems and stems[-1:] != _usual_word(uses))
    lacks_given = (o for o in fuller if parse(o).stems[1:] == stems and not is_given_name(stems[0]))
    found = [*(o for o in lacks_surname if uses[o] > 1), *(o for o in lacks_given if is_given_name(parse(o).stems[0]))]
    return max(found, key=uses.__getitem__, default=text)


def _usual_word(uses: Counter[str]) -> tuple[str, ...]:
    """The bare name by which the person usually goes, if any, as Felix Mendelssohn Bartholdy does by "Mendelssohn"."""
    [(usual, _)] = uses.most_common(1)
    return parse(usual).stems if parse(usual).size == 1 else ()


def _told_apart(text: str, mentions: Sequence[Mention], names: Sequence[Name]) -> str:
    if text.partition(" ")[0] == "Royal" and (styles := Counter(m.title for m in mentions if m.title)):
        return f"{styles.most_common(1)[0][0]} {text}"  # The Princess Royal
    wife = any(name.sense.wife for name in names)
    if wife or (parse(text).size == 1 and not parse(text).rank):
        titles = Counter(m.title for m in mentions if wife or marital_title(m.title) or m.title in ("Lord", "Lady"))
        [(usual, count)] = titles.most_common(1) or [("", 0)]
        return f"{usual} {text}" if usual and 2 * count > len(mentions) else text
    realm = next((name.sense.realm for name in names if name.sense.realm not in ("", LAITY)), "")
    if realm:
        return f"Pope {text}" if realm == PAPACY else f"{text} of {realm.title()}"
    crowns = Counter(mention.title for mention in mentions if mention.title in _TELLING_TITLES)
    alike = any(name.sense.reign for name in names) and not parse(text).realm
    return f"{crowns.most_common(1)[0][0]} {text}" if alike and crowns else text
