"""A short headline for an event, made of its sentence's own words."""

from collections.abc import Sequence
from typing import NamedTuple

from notables.dates import Date
from notables.dates.events.clauses import dated_verb, subject_of, words_after
from notables.dates.events.grammar import BREAKS, NOUNS, VERBS, Part, Token, tokens_of, verb_group
from notables.dates.events.tellings import Telling, is_beside
from notables.dates.events.vocabulary import WORDS

USUAL_WORDS = 8
"""A headline takes on further phrases while it stays within so many words."""
MOST_WORDS = 12
MOST_CHARACTERS = 90
SUBJECT_WORDS = 5
READ = 600
"""Of a longer sentence, only so many characters on each side of the date are read."""

_HAPPENINGS = WORDS["happenings"] | WORDS["brief_events"] | WORDS["long_events"]
_BEFORE_A_HAPPENING = {"after", "following", "until", "till", "upon", "on", "with", "before", "since", "to", "from"}
_BEFORE_A_HAPPENING |= {"by", "in", "at", "saw"}


class Referent(NamedTuple):
    """The pronoun at the character ``start`` of a sentence stands for the person of this name."""

    start: int
    name: str


def title_of(text: str, telling: Telling, dates: Sequence[Date] = (), referents: Sequence[Referent] = ()) -> str:
    """ "Battle of Castillon", "Death of Cromwell" or "Louis XVI executed", for a telling in the sentence ``text``.

    ``dates`` are all of the sentence's, which a headline leaves out. A pronoun among the ``referents`` gives way to
    its name; no other word is added.
    """
    date, name = telling.date, telling.name
    start = max(0, date.start - READ)
    window = " " * start + text[start : date.end + READ]
    tokens = tokens_of(window, date, [other for other in dates if other.end <= len(window)])
    at = next((at for at, token in enumerate(tokens) if token.text == "*"), 0)
    verb = dated_verb(tokens, at)
    words = _happening(tokens, at)
    if name and not (words and words[0].start < name.start - len("the ")):
        before = text[max(0, name.start - 12) : name.start].lower().split()
        is_setting = not {"at", "in", "by", "with", "under", "as"}.isdisjoint(before[-2:])
        if verb is None or (is_setting and (name.brief or is_beside(text, name, date))):
            return _capital(name.text)
    if not words and verb is not None:
        words = _clause(tokens, verb)
    if len(words) < 2:
        own = [token for token in tokens if token.start >= telling.start]
        first = next((at for at, token in enumerate(own) if token.part in NOUNS), 0)
        words = _shortened(words_after(own, first), USUAL_WORDS)
    return _written(words, referents) or date.label


def _happening(tokens: Sequence[Token], date: int) -> list[Token]:
    """The noun phrase that the date belongs to, as in "after the death of Cromwell in 1658"; none if it is a verb's."""
    for at in range(date - 1, -1, -1):
        if tokens[at].part in (*BREAKS, Part.DATE) or (tokens[at].part in VERBS and tokens[at].text != "saw"):
            break
        word = tokens[at].text.lower()
        if word in _BEFORE_A_HAPPENING and (phrase := list(tokens[at + 1 : date])):
            head = next((n for n, token in enumerate(phrase) if token.part == Part.PREPOSITION), len(phrase))
            noun = phrase[head - 1].text.lower() if head else ""
            is_certain = word in ("after", "following", "until", "till", "before", "since", "upon", "saw")
            has_own_words = any(token.part == Part.NAME or token.text in ("his", "her", "of") for token in phrase)
            happens = noun in _HAPPENINGS or noun.endswith(("tion", "sion", "shment"))
            follows = tokens[at - 1].text if at else ""
            is_result = not at or follows in ("led", "leading", "culminating", "culminated", "resulted", "resulting")
            if happens and has_own_words and (is_certain or is_result or follows in (",", "began", "ended")):
                return _shortened(phrase, USUAL_WORDS)
    return []


def _clause(tokens: Sequence[Token], verb: int) -> list[Token]:
    subject = _shortened([t for t in subject_of(tokens, verb) if t.part != Part.DATE], SUBJECT_WORDS)
    start, end = verb_group(tokens, verb)
    verbs = [token for token in tokens[start:end] if token.part != Part.ADVERB]
    rest = words_after(tokens, end)
    if len(verbs) > 1 and all(token.text in ("was", "were", "had", "been") for token in verbs[:-1]):
        # "Louis XVI executed"; but "Oda was made queen" would be misread without its "was".
        is_passive = verbs[-2].text != "had"
        if verbs[-1].part == Part.VERB and not (is_passive and rest and rest[0].part != Part.PREPOSITION):
            verbs = verbs[-1:] if is_passive else verbs
    room = USUAL_WORDS - sum(token.text.lower() != "the" for token in subject) - len(verbs)
    return [*subject, *verbs, *_shortened(rest, room, MOST_WORDS - USUAL_WORDS + room)]


def _shortened(words: Sequence[Token], usual: int, most: int = MOST_WORDS) -> list[Token]:
    """The first phrase, and as many more as fit. "Of" and "to" bind more tightly than other prepositions."""
    ends = [at for at, token in enumerate(words) if at and _starts_phrase(words, at)] + [len(words)]
    loose = [end for end in ends if end == len(words) or words[end].text not in ("of", "to", "as", "and")]
    fitting = [end for end in loose if end <= usual] or [end for end in loose[:1] if end <= most]
    kept = list(words[: max(fitting or [end for end in ends if end <= most] or [min(ends[0], MOST_WORDS)])])
    while kept and kept[-1].part in (Part.PREPOSITION, Part.DETERMINER, Part.OPENER, Part.AUXILIARY, Part.COMMA):
        kept.pop()
    return kept


def _starts_phrase(words: Sequence[Token], at: int) -> bool:
    token, before = words[at], words[at - 1]
    if before.part not in (*NOUNS, Part.PRONOUN):
        return False
    is_participle = token.part == Part.VERB or (token.text.endswith("ing") and before.part == Part.NAME)
    return token.part in (Part.PREPOSITION, Part.OPENER) or (is_participle and words[0].text != "that")


def _written(words: Sequence[Token], referents: Sequence[Referent]) -> str:
    names = dict(referents)
    written: list[str] = []
    for at, token in enumerate(words):
        word, name = token.text, names.get(token.start)
        if name and not at:
            word = f"{name}'s" if token.part == Part.DETERMINER else name
        if at or word.lower() not in ("the", "a", "an"):
            written.append(word)
    title = " ".join(written)
    return _capital(title if len(title) <= MOST_CHARACTERS else title[:MOST_CHARACTERS].rsplit(" ", 1)[0] + "…")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
