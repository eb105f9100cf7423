"""A short headline for an event, made of its sentence's own words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from notables.dates import Date
from notables.dates.events.clauses import dated_verb, main_verb, subject_of, words_after
from notables.dates.events.grammar import BREAKS, NOUNS, VERBS, Part, Token, tokens_of, verb_group
from notables.dates.events.headlines import CUT, Referent, as_headline, names_near, written
from notables.dates.events.tellings import Telling, is_beside
from notables.dates.events.vocabulary import WORDS

USUAL_WORDS = 8
"""A headline takes on further phrases while it stays within so many words."""
MOST_WORDS = 12
SUBJECT_WORDS = 5
READ = 600
"""Of a longer sentence, only so many characters on each side of the date are read."""

_SIDE_CLAUSE = re.compile(r", (?:which|who|where),? |; ")
_INVERTED = ("died", "came", "began", "appeared", "born", "fought")
_UNREAL = ("cannot", "might", "should", "could", "would")
_TILL = re.compile(r"\b(?:till|until|before) (?:\w+ ){0,3}$")
_HAPPENINGS = WORDS["happenings"] | WORDS["brief_events"] | WORDS["long_events"]
_NO_END = (Part.PREPOSITION, Part.DETERMINER, Part.OPENER, Part.AUXILIARY, Part.COMMA)
_BEFORE_A_HAPPENING = {"after", "following", "until", "till", "upon", "on", "with", "before", "since", "to", "from"}
_BEFORE_A_HAPPENING |= {"by", "in", "at", "saw"}


def title_of(text: str, telling: Telling, dates: Sequence[Date] = (), referents: Sequence[Referent] = ()) -> str:
    """The telling's headline, or else the names beside its date. It is "" if there are neither."""
    return headline_of(text, telling, dates, referents) or names_near(*_tokens(text, telling.date, dates), telling)


def _tokens(text: str, date: Date, dates: Sequence[Date]) -> tuple[list[Token], int]:
    """Those around the date, and which of them is the date."""
    start = max(0, date.start - READ)
    window = " " * start + text[start : date.end + READ]
    tokens = tokens_of(window, date, [other for other in dates if other.end <= len(window)])
    return tokens, next((at for at, token in enumerate(tokens) if token.text == "*"), 0)


def headline_of(text: str, telling: Telling, dates: Sequence[Date] = (), referents: Sequence[Referent] = ()) -> str:
    """ "Battle of Castillon", "Death of Cromwell" or "Louis XVI executed", for a telling in the sentence ``text``.

    ``dates`` are all of the sentence's, which a headline leaves out. A pronoun among the ``referents`` gives way to
    its name. It is "" if the clause gives no headline that is clear by itself, and has no name for the event.
    """
    date, name = telling.date, telling.name
    tokens, at = _tokens(text, date, dates)
    if name and _SIDE_CLAUSE.search(text, date.end, name.start) and date.end:
        name = None
    words = _happening(tokens, at)
    # A year in brackets at the end dates the whole sentence, and not its last clause.
    dates_all = date.start > 0 and text[date.start - 1] == "(" and len(text) - date.end < 4 and not telling.start
    verb = main_verb(tokens, 0) if dates_all else dated_verb(tokens, at)
    if name and not (words and words[0].start < name.start - len("the ")):
        before = text[max(0, name.start - 40) : name.start].lower().split()
        is_setting = not {"at", "in", "by", "with", "under", "as"}.isdisjoint(_without_adjectives(before)[-2:])
        is_labelled = text.startswith(" (", name.end) and is_beside(text, name, date)
        if verb is None or not date.end or is_labelled or (is_setting and (name.brief or is_beside(text, name, date))):
            return as_headline(name.text)
    if not words and verb is not None:
        words = _clause(tokens, verb)
        # "The battle, which was fought on 9 August, ended in defeat."
        main = (main_verb(tokens, 0) or verb) if _says_little(words) else verb
        if main > verb and subject_of(tokens, main)[-1:] == subject_of(tokens, verb)[-1:]:
            words = _clause(tokens, main)
    says_name = name and any(name.start <= token.start < name.end for token in words)
    if name and not says_name and (_says_little(words) or is_beside(text, name, date)):
        return as_headline(name.text)
    if name and says_name and [t.text for t in words if t.start >= name.end][:2] in (["was", "the"], ["was", "a"]):
        return as_headline(name.text)  # "The Battle of Blenheim was the first ..."
    if verb is None:
        own = [token for token in tokens if token.start >= telling.start]
        first = next((at for at, token in enumerate(own) if token.part in NOUNS), 0)
        words = words or _shortened(words_after(own, first), USUAL_WORDS)
    # "He did not enter Rome till 61" tells that he entered it.
    is_reversed = any(token.text in ("not", "never") for token in words) and _TILL.search(text[: date.start][-40:])
    # In "was, on his accession, the first", what follows the verb says nothing.
    is_interrupted = any(a.part == Part.AUXILIARY and b.part == Part.COMMA for a, b in pairwise(tokens) if a in words)
    if is_reversed or (is_interrupted and Part.VERB not in [token.part for token in words]):
        words = []
    if verb is not None and _is_broken(words):
        words = []
    words = words if len(words) > 1 + any(token.text.lower() == "the" for token in words) or verb is None else []
    return written(words, referents) or as_headline(name.text if name else "")


def _without_adjectives(words: Sequence[str]) -> Sequence[str]:
    """ "In the" of "in the terrible winter"."""
    return next((words[: at + 1] for at in range(-2, -4, -1) if words[at : at + 1] == ["the"]), words)


def _is_broken(words: Sequence[Token]) -> bool:
    """Whether the clause was plainly not understood: it lacks a subject or an object, or tells no fact."""
    if len(words) < 2 or words[0].part in (*VERBS, Part.PREPOSITION) or words[-1].part == Part.AUXILIARY:
        return True
    if words[-1].text in WORDS["verbs_with_an_object"] or any(token.text in _UNREAL for token in words):
        return True
    if any(one.text in ("was", "were") and other.text == "not" for one, other in pairwise(words)) and all(
        token.part != Part.VERB for token in words
    ):
        return True
    if words[0].text.endswith("ing") and words[0].part == Part.WORD and words[1].part == Part.DETERMINER:
        return True
    if any(token.text in ("days", "weeks", "months", "years") for token in words[:3] if token.part == Part.WORD):
        return True
    return words[0].text.lower() in ("there", "not", "more", "than", "him", "them", "nor", "one", "on", "in")


def _says_little(words: Sequence[Token]) -> bool:
    """True for "It did", "The battle was fought", and a clause that has lost its subject."""
    if len(words) < 2 or words[0].part in VERBS or words[-1].part == Part.AUXILIARY:
        return True
    if len(words) == 3 and words[1].text in _HAPPENINGS:
        return True
    return words[0].text.lower() in ("it", "they", "this", "these", "such", "there", "that")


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
            if (
                happens
                and has_own_words
                and len(phrase) > 1 + (phrase[0].part == Part.DETERMINER)
                and (is_certain or is_result or follows in (",", "began", "ended"))
            ):
                return _shortened(phrase, USUAL_WORDS)
    return []


def _clause(tokens: Sequence[Token], verb: int) -> list[Token]:
    subject = subject_of(tokens, verb)
    if [token.text for token in subject] in (["it"], ["they"]) and (main := main_verb(tokens, 0) or verb) < verb:
        is_another = any(token.text in ("it", "them") for token in tokens[main : tokens.index(subject[0])])
        subject = (
            subject if is_another else subject_of(tokens, main)
        )  # "The town held out in 1274, but in 1333 it fell."
    subject = _shortened([token for token in subject if token.part != Part.DATE], SUBJECT_WORDS)
    start, end = verb_group(tokens, verb)
    verbs = [token for token in tokens[start:end] if token.part != Part.ADVERB]
    rest = words_after(tokens, end)
    if [token.part for token in tokens[end : end + 2]] == [Part.OPENER, Part.VERB] and tokens[end].text == "and":
        rest = [*tokens[end : end + 2], *words_after(tokens, end + 2)]  # "attacked and took the town"
    is_empty = [token.text.lower() for token in subject] in (["there"], ["such"], ["this"])
    is_inverted = verbs[-1].text in ("occurred", "happened", "arose")
    if (is_inverted or is_empty) and rest[1:] and rest[0].part == Part.DETERMINER:
        return _shortened(rest, USUAL_WORDS)  # "There was a great battle"
    if not subject and rest and rest[0].part in (Part.DETERMINER, Part.NAME) and verbs[-1].text in _INVERTED:
        return [*_shortened(rest, SUBJECT_WORDS), *verbs]  # "In 1817 died the Princess"
    if not rest and verbs[-1].text in ("lasted", "occurred", "happened") and len(subject) > 2:
        return subject
    participle = next((at for at, token in enumerate(rest[:6]) if token.part == Part.VERB), None)
    if participle and verbs[-1].text in ("was", "were") and rest[0].text in ("for", "in", "at", "on"):
        verbs, rest = [*verbs, rest[participle]], rest[participle + 1 :]  # "was for the second time installed"
    is_pronoun = bool(subject) and subject[0].part == Part.PRONOUN
    if len(verbs) > 1 and not is_pronoun and all(token.text in ("was", "were", "had", "been") for token in verbs[:-1]):
        # "Louis XVI executed"; but "Oda was made queen" would be misread without its "was".
        is_passive = verbs[-2].text != "had"
        if verbs[-1].part == Part.VERB and not (is_passive and rest and rest[0].part != Part.PREPOSITION):
            verbs = verbs[-1:] if is_passive else verbs
    if rest and rest[0].text == "that" and rest[0].part == Part.OPENER:
        # What was said or voted is given whole, or else is marked as cut.
        is_whole = len(rest) <= USUAL_WORDS + 2 and any(token.part in VERBS for token in rest[:-1])
        return [*subject, *verbs, *(rest if is_whole else [*_shortened(rest, USUAL_WORDS - 2), CUT])]
    if len(verbs) == 1 and verbs[0].text in WORDS["naming_verbs"] and start and tokens[start - 1].text in ("and", ","):
        earlier = main_verb(tokens, 0) or verb
        if earlier < verb and tokens[earlier].text in ("was", "were"):
            verbs.insert(0, tokens[earlier])
    room = max(4, USUAL_WORDS - sum(token.text.lower() != "the" for token in subject) - len(verbs))
    kept = _shortened(rest, room, MOST_WORDS - USUAL_WORDS + room)
    if all(token.part != Part.NAME or not token.start for token in (*subject, *kept)):
        kept = max(kept, _up_to_a_name(rest), key=len)
    lacks_deed = verbs[-1].text in WORDS["verbs_before_to"] and all(token.text != "to" for token in kept)
    is_cut = lacks_deed or (len(rest) > len(kept) + 1 and rest[len(kept)].text == ("of" if kept else "to"))
    return [*subject, *verbs, *kept, *[CUT] * is_cut]


def _up_to_a_name(words: Sequence[Token]) -> list[Token]:
    """A title without any name runs on to the first, if that is near."""
    end = next((at for at, token in enumerate(words[:MOST_WORDS]) if token.part == Part.NAME), -1) + 1
    while 0 < end < len(words) and (words[end].part == Part.NAME or words[end - 1].text.endswith(("'s", "’s"))):
        end += 1
    return list(words[:end])


def _shortened(words: Sequence[Token], usual: int, most: int = MOST_WORDS) -> list[Token]:
    """The first phrase, and as many more as fit. "Of" and "to" bind more tightly than other prepositions."""
    ends = [at for at, token in enumerate(words) if at and _starts_phrase(words, at)] + [len(words)]
    loose = [end for end in ends if end == len(words) or words[end].text not in ("of", "to", "as", "and", "into")]
    fitting = [end for end in loose if end <= usual] or [end for end in loose[:1] if end <= most]
    kept = list(words[: max(fitting or [end for end in ends if end <= most] or [min(ends[0], MOST_WORDS)])])
    while kept and (kept[-1].part in _NO_END or (len(kept) < len(words) and _ends_in_an_infinitive(kept))):
        kept.pop()
    return kept


def _ends_in_an_infinitive(words: Sequence[Token]) -> bool:
    return len(words) > 2 and words[-2].text == "to" and words[-1].part == Part.WORD and words[-1].text[-1] != "s"


def _starts_phrase(words: Sequence[Token], at: int) -> bool:
    token, before = words[at], words[at - 1]
    if before.part not in (*NOUNS, Part.PRONOUN):
        return False
    is_participle = token.part == Part.VERB or (token.text.endswith("ing") and before.part == Part.NAME)
    return token.part in (Part.PREPOSITION, Part.OPENER) or is_participle
