"""Names with no form in common that are one person's all the same: the text says so, or it is common knowledge."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from notables.names.forms import Form, forms
from notables.names.parts import parse
from notables.names.rules import FormRule
from notables.names.spelling import GIVEN_NAMES, data_lines
from notables.names.titles import is_title
from notables.records import Mention, Sentence
from notables.text import fold

_LONGEST_GAP = 100
_LIFE_DATES = re.compile(r" \([^()]*\d[^()]*\)")
_ALSO_CALLED = re.compile(
    r"""(?:(?:,?\ |\ ?[(—–]\ ?)(?:(?:who|was|is|became|also|better|best|more|later|now|often|sometimes|[a-z]+ly)\ )*
        (?:(?:known|spelled|spelt|anglici[sz]ed|latini[sz]ed|referred\ to)\ (?:in\ [A-Z][a-z]+\ )?as(?:\ the)?
        |known\ by\ (?:his|her|the)\ (?:alias|pseudonym|(?:\w+\ ?)?name)(?:\ of)?
        |(?:took|taking|assumed|assuming|adopted|adopting|using)\ the\ (?:\w+\ )?name(?:\ of)?)
    |(?:,\ (?:also|later)|\ (?:was|is)(?:\ also|\ later)?|\ \((?:also|later)?)\ ?(?:called|renamed|nicknamed|crowned)
    |(?:,\ |\ \()(?:alias|a\.k\.a\.|born|née?|later|now|afterwards?|the\ future)
    |(?:,\ who)?(?:,|\ was|\ had\ been)(?:\ now|\ later|\ afterwards|\ recently)?\ created
    |\ \((?:or|and\ later)
    |\ \()""",
    re.VERBOSE,
)
_ACCEDES = re.compile(
    r"[, ]*(?:\w+,? ){0,5}?"
    r"(?:became|becoming|was (?:crowned|proclaimed|elected|enthroned|installed|confirmed)|ascended|acceded|usurped"
    r"|(?:took|succeeded to|came to|inherited) the|reigned|ruled)\b"
)
_ACCEDES_AS = re.compile(r"(?:\b(?:as|became|becomes|becoming|crowned|proclaimed|now|soon|later|name|title)|\()\Z")
_SOMEONE_ELSE = re.compile(r"['’]|\b(?:by|him|his|her|their|died|death|when|(?:grand)?son|daughter|brother|heir)\b")
_KIN_OF = re.compile(r"(?:son|daughter|father|mother|brother|sister|wife|nephew|heir|successor) (?:of|to) \Z")
_OPENS_A_CLAUSE = re.compile(r"(?:\A|[,;:\d] |\b(?:[A-Z][\w'’]*|when|son|brother|nephew|cousin|heir) )(?:the )?\Z")


def aliases(mentions: Sequence[Mention], sentences: Sequence[Sentence]) -> dict[str, list[Form]]:
    """The further forms of a topic's names: "Jogaila" for "Władysław II", "Ivan IV" for "Ivan the Terrible"."""
    names = list(dict.fromkeys(mention.name for mention in mentions))
    placed = {parse(name).stems[0]: fold(name) for name in names if _is_surname_of_a_place(name)}
    found: dict[str, list[Form]] = defaultdict(list)
    for name in names:
        found[name] += well_known_forms(name)
        found[name] += (
            Form(placed[f.id], FormRule.LAST_WORDS, False)
            for f in forms(name)
            if f.id in placed and f.rule == FormRule.SURNAME
        )
    for pair in _equated(mentions, sentences):
        shorter, longer = sorted(pair, key=lambda name: parse(name).size)
        found[longer].append(Form(fold(shorter), FormRule.ALSO_CALLED, False))
    return found


def well_known_forms(name: str) -> list[Form]:
    """What else `aliases.txt` calls the bearer of a name."""
    styles = (form.id for form in forms(name) if form.whole or form.rule == FormRule.STYLE)
    return [Form(other, FormRule.WELL_KNOWN, False) for style in styles for other in _listed().get(style, ())]


def _is_surname_of_a_place(name: str) -> bool:
    """ "Nasser of Egypt" may be Gamal Abdel Nasser, while "Hussein of Jordan" goes by a given name."""
    parts = parse(name)
    return (
        parts.size == 2
        and len(parts.core) == 1
        and bool(parts.realm)
        and not parts.rank
        and parts.core[0] not in GIVEN_NAMES
    )


@cache
def _listed() -> dict[str, list[str]]:
    claims: dict[str, list[str]] = defaultdict(list)
    for line in data_lines("aliases.txt"):
        for name, other in combinations(line.split(" | "), 2):
            claims[fold(name)] += fold(other), *_without_realm(other)
    return claims


def _without_realm(name: str) -> Iterator[str]:
    if " of " in name and parse(name).numbers:
        yield fold(name.partition(" of ")[0])


def _equated(mentions: Iterable[Mention], sentences: Sequence[Sentence]) -> Iterator[tuple[str, str]]:
    for first, second in pairwise(sorted(mentions)):
        if first.sentence == second.sentence and second.start - first.end < _LONGEST_GAP:
            text = sentences[first.sentence].text
            between = _link_between(text[first.end : second.start], second.title)
            after = text[second.end : second.end + 3].lstrip('"”')
            if after.startswith(("'s", "’s", "–", "-")) or (between == " (" and not after.startswith(")")):
                continue
            before = text[max(0, first.start - _LONGEST_GAP) : first.start].removesuffix(f"{first.title} ".lstrip())
            equated = _ALSO_CALLED.fullmatch(between) or _accedes(before, first.name, between, second.name)
            if equated and not _KIN_OF.search(before):
                yield first.name, second.name


def _link_between(gap: str, title: str) -> str:
    """The words that connect two names, without the first one's dates and the second one's titles."""
    gap = _LIFE_DATES.sub("", gap).rstrip(' "“').removesuffix(title).rstrip(' "“')
    rest, _, last = gap.rpartition(" ")
    return rest.removesuffix(" the new") if last and is_title(last) else gap


def _accedes(before: str, name: str, between: str, regnal_name: str) -> bool:
    """As in "Henry Tudor took the throne as Henry VII" and "Karol Wojtyła became Pope John Paul II"."""
    old, new = parse(name), parse(regnal_name)
    if not new.numbers or not _ACCEDES_AS.search(between) or _SOMEONE_ELSE.search(between):
        return False
    is_subject = between.startswith(", who") or _OPENS_A_CLAUSE.search(before)
    keeps_the_name = not old.numbers and not set(old.core).isdisjoint(new.core)
    return bool(keeps_the_name or _ACCEDES.match(between)) if is_subject else keeps_the_name and " and " not in between
