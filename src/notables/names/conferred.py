"""The names and peerages that a sentence confers on its subject: "In 1605 he was created Earl of Salisbury"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from notables.names.forms import Form
from notables.names.parts import parse
from notables.names.rules import FormRule
from notables.names.sex import FEMALE, MALE, sex_of, sex_of_title
from notables.names.stated import as_holder
from notables.names.titles import PEERAGES, is_title
from notables.records import Mention, Sentence
from notables.text import fold

_SENTENCES_BACK = 3
_NAMED_WITHIN = 40
"""So many sentences before "Pitt was made Earl of Chatham", the text must have had him in full."""
_RANKS = "|".join(sorted(rank.title() for rank in PEERAGES if rank.isascii()))
_RAISED = r"(?:created|made|(?:raised|elevated)\ to\ the\ peerage\ as|ennobled\ as)"
_CONFERS = re.compile(
    rf"""\ (?:(?:(?:was|been)(?:\ [a-z]+)??\ {_RAISED}|became|(?:created|made)\ (?P<object>him|her))
        \ (?:the\ )?(?:(?:1st|first)\ )?
        (?P<peerage>(?P<rank>{_RANKS}|Lord)\ (?:of\ )?(?P<seat>[A-Z][\w-]++))(?!\ [A-Z]|['’]s)
    |(?:(?:took|assumed|adopted|wrote\ under|was\ given|received|gave\ (?P<receiver>him|her))
        \ the\ (?:[a-z]+\ )?(?:name|surname|alias|pseudonym)(?:\ of)?|call(?:ed|ing)\ h(?:im|er)self
        |changed\ h(?:is|er)\ name\ to)\ ["“]?(?=[A-Z]))""",
    re.VERBOSE,
)
_CUES = ("created", "made ", "became", "peerage", "ennobled", "name", "alias", "pseudonym", "self ")
"""Looking for these first is far quicker than trying the pattern on every sentence."""
_OPENING = r"(?:(?:[A-Z][a-z]+ly|Later|Then|(?:In|On|By) [\w ,]{0,18}?\d),? )?"
_PRONOUN_OPENS = re.compile(rf"{_OPENING}(?i:he|she)\b")
_NAME_OPENS = re.compile(rf"{_OPENING}\Z")
_ONLY_FILLS = re.compile(r"(?:, who)?(?: (?:had|later|then|also|subsequently|in \d+))*")
_SOMEONE_ELSE = re.compile(r"\b(?:who|whose|whom|which|when|while|son|daughter|brother|sister|father|wife|husband)\b")


def conferred_forms(mentions: Sequence[Mention], sentences: Sequence[Sentence]) -> Iterator[tuple[Mention, Form]]:
    """Each new form, with a mention that has its bearer in full. ``mentions`` are in order of the text."""
    named: dict[int, list[Mention]] = defaultdict(list)
    for mention in mentions:
        named[mention.sentence].append(mention)
    for number, sentence in enumerate(sentences):
        text = sentence.text
        if not any(cue in text for cue in _CUES) or not (found := _CONFERS.search(text)):
            continue
        is_object = found["object"] or found["receiver"]
        who = _last_subject(number, named, sentences) if is_object else _subject(found, number, named, sentences)
        if not who or not (who := _in_full(who, named)):
            continue
        if not found["peerage"]:
            new = (mention for mention in named[number] if mention.start - len(mention.title) - found.end() in (0, 1))
            yield from ((who, Form(fold(mention.name), FormRule.ALSO_CALLED, False)) for mention in new)
        else:
            yield from ((who, form) for form in _as_a_peer(who, found["rank"], found["seat"]))


def _as_a_peer(who: Mention, rank: str, seat: str) -> Iterator[Form]:
    """None for an office such as Lord Chancellor, for a rank of the other sex, or for a seat that is the surname."""
    is_anothers = {sex_of(who.name, who.title), sex_of_title(rank)} == {MALE, FEMALE}
    if not (is_title(seat) or is_anothers or fold(seat) in parse(who.name).stems):
        yield from as_holder(who.name, f"{'Baron' if rank == 'Lord' else rank} of {seat}")


def _subject(
    verb: re.Match[str], number: int, named: dict[int, list[Mention]], sentences: Sequence[Sentence]
) -> Mention | None:
    """The name just before the verb; or else whoever opens the sentence, if nobody else comes between."""
    text = sentences[number].text
    before = [mention for mention in named[number] if mention.end <= verb.start()]
    if before and _ONLY_FILLS.fullmatch(text, before[-1].end, verb.start()):
        is_subject = _opens(before[-1], text) or text.startswith(", who", before[-1].end)
        return before[-1] if is_subject else None
    if _SOMEONE_ELSE.search(text, 0, verb.start()):
        return None
    if len(before) == 1 and _opens(before[0], text):
        return before[0]
    return _last_subject(number, named, sentences) if not before and _PRONOUN_OPENS.match(text) else None


def _last_subject(number: int, named: dict[int, list[Mention]], sentences: Sequence[Sentence]) -> Mention | None:
    """Whoever opens the sentence before, going back over any that open with "he" or "she"."""
    for earlier in range(number - 1, max(-1, number - 1 - _SENTENCES_BACK), -1):
        text = sentences[earlier].text
        if named[earlier] and _opens(named[earlier][0], text):
            return named[earlier][0]
        if not _PRONOUN_OPENS.match(text):
            break
    return None


def _opens(mention: Mention, text: str) -> bool:
    front = max(0, mention.start - len(mention.title) - bool(mention.title))
    return bool(_NAME_OPENS.match(text[:front])) and not text.startswith(("'", "’", " and "), mention.end)


def _in_full(mention: Mention, named: dict[int, list[Mention]]) -> Mention | None:
    """The mention itself if it has a full name, or else the last full name that ends in its word."""
    if parse(mention.name).size > 1:
        return mention
    numbers = range(mention.sentence, mention.sentence - _NAMED_WITHIN, -1)
    earlier = (other for number in numbers for other in reversed(named.get(number, ())) if other < mention)
    word = parse(mention.name).stems
    return next((other for other in earlier if len(s := parse(other.name).stems) > 1 and s[-1:] == word), None)
