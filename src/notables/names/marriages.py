"""The names that a woman takes from her husband: Abigail Smith, who married John Adams, may be "Mrs. Adams"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from notables.names.forms import Form
from notables.names.parts import parse
from notables.names.rules import FormRule
from notables.names.sex import FEMALE, MALE, is_a_wifes_title, marital_title, sex_of
from notables.records import Mention, Sentence
from notables.text import fold

SOON = 30
"""A woman who is first called by a married name within so many sentences of the wedding is the bride."""
_SPOUSE_WITHIN = 2
"""Sentences from a pronoun back to the spouse for whom it stands."""
_REACH = 60

_WEDS = re.compile(
    r"\b(?:(?:married|marr(?:y|ying|ies)|wed(?:ded)?)(?: to)?|marriage(?: in \d+)? (?:to|with)|(?:wife|widow) of"
    r"|(?:(?:his|['’]s) (?:\w+ )?wife|her (?:\w+ )?husband)(?: was)?),?(?: in \d+,?)?(?: (?:his|her) \w*cousin,?)? \Z"
)
_OTHER_KIN = re.compile(r"\b(?:(?:grand)?(?:daughter|mother)|child|sister|niece|aunt|another|little|baby),? \Z")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Hh]is|[Ss]he|[Hh]er)\b")


def married_forms(mentions: Sequence[Mention], sentences: Sequence[Sentence], title: str) -> dict[Mention, list[Form]]:
    """The married names that the text uses for each woman whose marriage it tells of.

    ``mentions`` are in order of the text, and ``title`` is the work's. Her given name with his surname is often her
    daughter's name too, so it counts only with a wife's title, in the work's title, or as it follows the wedding.
    """
    found: dict[Mention, list[Form]] = defaultdict(list)
    if not (couples := list(_couples(mentions, sentences))):
        return found
    uses: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        uses[fold(mention.name)].append(mention)
    for wife, husband in couples:
        hers, surname = parse(wife.name).stems, parse(husband.name).stems[-1]
        his = dict.fromkeys([surname, fold(husband.name)])
        names = [name for name in his if any(is_a_wifes_title(mention.title) for mention in uses.get(name, ()))]
        for name in (f"{hers[0]} {surname}", " ".join((*hers, surname))):
            if surname not in hers and name in uses and _is_the_bride(uses[name], wife, sentences, title):
                names.append(name)
        found[wife] += (Form(name, FormRule.MARRIED, False) for name in names)
    return found


def _couples(mentions: Sequence[Mention], sentences: Sequence[Sentence]) -> Iterator[tuple[Mention, Mention]]:
    """Each wife who is named in full, and her husband, where the words before one of them tie it to the other."""
    for number, mention in enumerate(mentions[1:], 1):
        before = _before(mention, sentences)
        if ("marri" in before or "wi" in before or "wed" in before or "husb" in before) and _WEDS.search(before):
            spouse, text = mentions[number - 1], sentences[mention.sentence].text
            by_pronoun = spouse.sentence < mention.sentence and _PRONOUN.search(text, 0, mention.start)
            near = spouse.sentence == mention.sentence or (
                by_pronoun and mention.sentence - spouse.sentence <= _SPOUSE_WITHIN
            )
            for wife, husband in ((mention, spouse), (spouse, mention)) if near else ():
                if _may_be_a_couple(wife, husband):
                    yield wife, husband


def _may_be_a_couple(wife: Mention, husband: Mention) -> bool:
    hers, his = parse(wife.name), parse(husband.name)
    sexes = sex_of(wife.name, wife.title), sex_of(husband.name, husband.title)
    by_surname = bool(his.stems) and not (his.numbers or his.realm or his.epithet)
    return len(hers.stems) > 1 and by_surname and sexes in ((FEMALE, MALE), (FEMALE, ""), ("", MALE))


def _is_the_bride(uses: Sequence[Mention], wife: Mention, sentences: Sequence[Sentence], title: str) -> bool:
    first = uses[0]
    if any(marital_title(m.title) == "unmarried" or _OTHER_KIN.search(_before(m, sentences)) for m in uses):
        return False
    follows = 0 < first.sentence - wife.sentence <= SOON
    return follows or first.name in title or any(marital_title(mention.title) for mention in uses)


def _before(mention: Mention, sentences: Sequence[Sentence]) -> str:
    start = mention.start - len(mention.title) - bool(mention.title)
    return sentences[mention.sentence].text[max(0, start - _REACH) : max(0, start)]
