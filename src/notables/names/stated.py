"""The other names that a text gives a person in so many words: "known as", "afterwards Earl of", "crowned as"."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise, product

from notables.names.forms import Form, forms
from notables.names.parts import parse
from notables.names.rules import FormRule
from notables.names.sex import is_a_wifes_title, is_given_name
from notables.names.spelling import spelt_alike
from notables.names.titles import PEERAGES, is_title
from notables.records import Mention, Sentence
from notables.text import fold

_LONGEST_GAP = 100
_SMALLEST_CAST = 2
"""So many unrelated names in brackets are a list of parts and their players."""
_MOST_SPELLINGS = 5
_LIFE_DATES = re.compile(r" \([^()]*\d[^()]*\)")
_OTHER_NAME = re.compile(
    r"""(?:,?\ |\ ?[(—–]\ ?)(?:(?:who|was|is|became|also|better|best|more|later|now|often|sometimes|[a-z]+ly)\ )*
        (?:(?:known|spelled|spelt|anglici[sz]ed|latini[sz]ed|referred\ to)
            \ (?:in\ [A-Z][a-z]+\ |(?:to|in)\ (?:history|us)\ )?as(?:\ the)?
        |known\ (?:by|under)\ (?:his|her|the)\ (?:alias|pseudonym|(?:\w+\ ?)?name)(?:\ of)?
        |(?:took|taking|assumed|assuming|adopted|adopting|using|wrote\ under)\ the\ (?:\w+\ )?name(?:\ of)?
        |(?:surnamed|nicknamed|styled)(?:\ the)?|(?:the\ )?(?:pseudonym|pen\ name)\ of)
    |(?:['’]s|,\ whose)\ (?:real|true|proper|original|birth|maiden)\ name\ (?:was|is)""",
    re.VERBOSE,
)
_NEW_STYLE = re.compile(
    r"""(?:,\ (?:also|later|\w+ly)|\ (?:was|is)(?:\ also|\ later)?|\ \((?:also|later)?)\ ?(?:called|renamed|crowned)
    |(?:,\ |\ \()(?:alias|a\.k\.a\.|born|n[ée]e|né|later|now|afterwards?|subsequently|formerly|the\ future)(?:\ the)?
    |(?:,\ who)?(?:,|\ was|\ had\ been)(?:\ now|\ later|\ afterwards?|\ recently)?\ created
    |(?:,\ |\ \()who\ (?:(?:later|afterwards?|now)\ )?(?:became|had\ been(?=\Z))
    |\ \((?:or|and\ later)
    |\ \(""",
    re.VERBOSE,
)
_ACCEDES = re.compile(
    r"[, ]*(?:\w+,? ){0,5}?"
    r"(?:became|becoming|(?:was|been) (?:crowned|proclaimed|elected|enthroned|installed|confirmed)|ascended|acceded"
    r"|usurped|(?:took|succeeded to|came to|inherited) the|reigned|ruled)\b"
)
_ACCEDES_AS = re.compile(
    r"(?:\b(?:as|became|becomes|becoming|crowned|proclaimed|now|soon|later|(?:name|title)(?: of)?)|\()\Z"
)
_SOMEONE_ELSE = re.compile(r"['’]|\b(?:by|him|his|her|their|died|death|when|(?:grand)?son|daughter|brother|heir)\b")
_KIN_OF = re.compile(
    r"(?:(?:son|daughter|father|mother|brother|sister|wife|nephew|heir|successor) (?:of|to)|another) \Z"
)
_OPENS_A_CLAUSE = re.compile(r"(?:\A|[,;:\d] |\b(?:[A-Z][\w'’]*|when|son|brother|nephew|cousin|heir) )(?:the )?\Z")
_ENDS_AN_APPOSITION = re.compile(r"\.?\Z|, (?!and |or |the |with )[a-z]")
_BEFORE_A_PEER = re.compile(r",(?: the)?(?: \w+(?:st|nd|rd|th))?")
_IN_A_LIST = re.compile(r"(?:[A-Z]\w+,| and) (?:[A-Z]\w+\.? )?\Z")
_EPITHET = re.compile(r'\.?,? \(?(?:\w+ )?(?:called|surnamed|nicknamed|known as) ["“]?((?:the )?[A-Z][\w-]+)(?! [A-Z])')


def stated_forms(mentions: Sequence[Mention], sentences: Sequence[Sentence]) -> dict[Mention, list[Form]]:
    """The forms that the text's own statements give the bearer of a mention. ``mentions`` are in order of the text."""
    found: dict[Mention, list[Form]] = defaultdict(list)
    for mention in mentions:
        if parse(mention.name).numbers and (epithet := _EPITHET.match(sentences[mention.sentence].text, mention.end)):
            style = f"{' '.join(parse(mention.name).core)} {fold(epithet[1])}"
            found[mention].append(Form(style, FormRule.ALSO_CALLED, False))
    pairs = []
    for first, second in pairwise(mentions):
        if first.sentence == second.sentence and second.start - first.end < _LONGEST_GAP:
            text = sentences[first.sentence].text
            between = _link_between(text[first.end : second.start], second.title)
            if between == "," and _is_a_peerage(first.name) and parse(second.name).size > 1 and not second.title:
                if _ENDS_AN_APPOSITION.match(text, second.end) and ", the " not in text[: first.start][-7:]:
                    found[second] += as_holder(second.name, first.name)
            elif _is_their_title(first, between, second, text):
                found[first].append(Form(fold(second.name), FormRule.ALSO_CALLED, False))
            elif _equated(first, between, second, text):
                pairs.append((first, between, second))
    cast = {pair for pair in pairs if _may_be_a_part(*pair)}
    with_word = _full_names_by_word(mentions) if pairs else {}
    for first, between, second in (pair for pair in pairs if len(cast) < _SMALLEST_CAST or pair not in cast):
        shorter, longer = sorted((first, second), key=lambda mention: parse(mention.name).size)
        containing = with_word.get(shorter.name, set())
        found[longer] += _called_after(longer.name, shorter, is_shared=len(containing) > (longer.name in containing))
        if _OTHER_NAME.fullmatch(between) and not shorter.title:
            found[longer] += _longer_form(shorter.name, longer.name, containing)
    return found


def _is_their_title(first: Mention, between: str, second: Mention, text: str) -> bool:
    """True for "Henry Temple, 3rd Viscount Palmerston, spoke", but not in a list of guests."""
    ours, theirs = (mention.title.lower() in PEERAGES | {"lord"} for mention in (first, second))
    if ours or not theirs or " " in second.name or parse(first.name).size < 2 or not _BEFORE_A_PEER.fullmatch(between):
        return False
    ends = _ENDS_AN_APPOSITION.match(text, second.end) or text.startswith(" (", second.end)
    return bool(ends) and not _IN_A_LIST.search(text, max(0, first.start - 30), first.start)


def _may_be_a_part(first: Mention, between: str, second: Mention) -> bool:
    """True for "Dana Scully (Gillian Anderson)": two full names with nothing in common, one in bare brackets."""
    ours, theirs = parse(first.name).stems, parse(second.name).stems
    unrelated = len(ours) > 1 < len(theirs) and not any(spelt_alike(a, b) for a, b in product(ours, theirs))
    return between == " (" and unrelated and not is_a_wifes_title(first.title) and not second.title


def _equated(first: Mention, between: str, second: Mention, text: str) -> bool:
    if not (_NEW_STYLE.fullmatch(between) or _OTHER_NAME.fullmatch(between) or _ACCEDES_AS.search(between)):
        return False
    after = text[second.end : second.end + 3].lstrip('"”')
    if after.startswith(("'s", "’s", "–", "-")) or (between == " (" and not after.startswith(")")):
        return False
    before = text[max(0, first.start - _LONGEST_GAP) : first.start].removesuffix(f"{first.title} ".lstrip())
    said = _NEW_STYLE.fullmatch(between) or _OTHER_NAME.fullmatch(between)
    return bool(said or _accedes(before, first.name, between, second.name)) and not _KIN_OF.search(before)


def _called_after(name: str, other: Mention, *, is_shared: bool) -> Iterator[Form]:
    """ "Jane Cooper, afterwards Lady Williams" is not every Williams of the text, so that form is a married name.

    Nor is "Agnes, afterwards Mrs. Neil Livingstone" more likely than the text's other Agneses to be meant elsewhere.
    """
    married = is_a_wifes_title(other.title) and parse(name).size > 1
    if _is_a_peerage(other.name) and parse(name).size > 1:
        yield from as_holder(name, other.name)
    shared = is_shared and is_given_name(fold(other.name)) and parse(name).size > 1 and not parse(name).numbers
    rule = FormRule.MARRIED if married else FormRule.FIRST_NAME if shared else FormRule.ALSO_CALLED
    yield Form(fold(other.name), rule, False)


def _is_a_peerage(name: str) -> bool:
    parts = parse(name)
    return parts.rank in PEERAGES and not parts.core and bool(parts.realm)


def as_holder(name: str, peerage: str) -> Iterator[Form]:
    """Louis XII, who was Duke of Orleans, may be called that, or "Orleans", or "Louis of Orleans"."""
    if not parse(name).realm:
        for form in forms(f"{name}, {peerage}"):
            if form.id.endswith(" ".join(parse(peerage).realm)):
                yield form._replace(rule=FormRule.STYLE, whole=False) if form.whole else form


def _full_names_by_word(mentions: Sequence[Mention]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for name in {mention.name for mention in mentions if " " in mention.name}:
        for word in name.split():
            found[word].add(name)
    return found


def _longer_form(alias: str, name: str, containing: Collection[str]) -> Iterator[Form]:
    """Whoever was known as "the Cid" is also the text's "Cid Campeador", if no other name contains the word."""
    longer = {text for text in islice(containing, _MOST_SPELLINGS + 1) if parse(text).size > 1}
    stems = {parse(text).stems for text in longer if set(parse(text).stems).isdisjoint(parse(name).stems)}
    is_new = fold(alias) not in parse(name).stems and parse(name).size > 1
    if is_new and len(containing) <= _MOST_SPELLINGS and len(stems) == 1 and len(stems.pop()) > 1:
        yield from (Form(fold(text), FormRule.ALSO_CALLED, False) for text in sorted(longer))


def _link_between(gap: str, title: str) -> str:
    """The words that connect two names, without the first one's dates and the second one's titles."""
    gap = (_LIFE_DATES.sub("", gap) if "(" in gap else gap).rstrip(' "“').removesuffix(title).rstrip(' "“')
    rest, _, last = gap.rpartition(" ")
    return rest.removesuffix(" the new") if last and is_title(last) else gap


def _accedes(before: str, name: str, between: str, regnal_name: str) -> bool:
    """As in "Henry Tudor took the throne as Henry VII" and "Karol Wojtyła became Pope John Paul II"."""
    old, new = parse(name), parse(regnal_name)
    if not new.numbers or _SOMEONE_ELSE.search(between):
        return False
    is_subject = between.startswith(", who") or _OPENS_A_CLAUSE.search(before)
    keeps_the_name = not old.numbers and not set(old.core).isdisjoint(new.core)
    return bool(keeps_the_name or _ACCEDES.match(between)) if is_subject else keeps_the_name and " and " not in between
