"""The verb that a date belongs to, with its subject and what follows it."""

from collections.abc import Iterator, Sequence

from notables.dates.events.grammar import (
    NOUNS,
    SUBORDINATING,
    VERBS,
    Part,
    Token,
    is_finite,
    opens_a_clause,
    verb_group,
)

_RELATIVE = ("who", "which", "that")
_JOINING = ("and", "but", "or", "yet", "so")
_UNITS = ("days", "weeks", "months", "years")
_NO_START = (*SUBORDINATING, "next", "year", "day", "period", "time", "up", "onward", "onwards", "above", "all")
_STARTS_A_SUBJECT = (*NOUNS, Part.DETERMINER, Part.PRONOUN)


def dated_verb(tokens: Sequence[Token], date: int) -> int | None:
    """The verb before the date in its clause; if the date comes first, the main verb after it."""
    if cleft := _after_it_was(tokens, date):
        return main_verb(tokens, cleft)
    for at in range(date - 1, -1, -1):
        if tokens[at].part == Part.STOP or opens_a_clause(tokens, at):
            break
        if tokens[at].part in VERBS and (is_finite(tokens, at) or _is_dated_participle(tokens, at, date)):
            return at
    after = main_verb(tokens, date + 1)
    return main_verb(tokens, 0) if after is None else after


def _after_it_was(tokens: Sequence[Token], date: int) -> int | None:
    """Where the deed starts in "It was in May, 1846, that Oda escaped"."""
    before = " ".join(token.text.lower() for token in tokens[max(0, date - 5) : date])
    that = next((at for at in range(date + 1, min(date + 3, len(tokens))) if tokens[at].text == "that"), None)
    return that + 1 if that and "it was" in before else None


def _is_dated_participle(tokens: Sequence[Token], at: int, date: int) -> bool:
    """True for "the College, founded in 1598"."""
    start, _ = verb_group(tokens, at)
    return at == date - 1 and start > 0 and tokens[start].part != Part.AUXILIARY


def main_verb(tokens: Sequence[Token], start: int) -> int | None:
    """The first finite verb from ``start`` on that is in no side clause, or else the first of any."""
    verbs = []
    for first, end in _stretches(tokens, start):
        if (verb := next((at for at in range(first, end) if is_finite(tokens, at)), None)) is None:
            continue
        opening = tokens[first].text.lower()
        side_clause = (
            opening in SUBORDINATING
            or _is_gerund(tokens[first])
            or any(opens_a_clause(tokens, at) and tokens[at].text.lower() not in _JOINING for at in range(first, verb))
        )
        # In "Oda, angered at this, left", a later stretch also opens with a verb.
        participle = verb == first and tokens[verb].part == Part.VERB and _verb_follows(tokens, end)
        if not side_clause and not participle:
            return verb
        verbs.append(verb)
    return verbs[0] if verbs else None


def _is_gerund(token: Token) -> bool:
    return token.text.endswith("ing") and len(token.text) > len("King") and token.part in NOUNS


def _verb_follows(tokens: Sequence[Token], start: int) -> bool:
    following = next(_stretches(tokens, start), None)
    return following is not None and is_finite(tokens, following[0])


def _stretches(tokens: Sequence[Token], start: int, end: int | None = None) -> Iterator[tuple[int, int]]:
    """The bounds of what stands between commas, without the dates and adverbs that open it."""
    end = len(tokens) if end is None else end
    for at in range(start, end + 1):
        if at == end or tokens[at].part in (Part.COMMA, Part.STOP):
            if start < at:
                yield start, at
            start = at + 1
        elif at == start and tokens[at].part in (Part.DATE, Part.ADVERB):
            start += 1


def subject_of(tokens: Sequence[Token], verb: int) -> list[Token]:
    """The words that say who or what the verb is about; none if they cannot be found."""
    end, _ = verb_group(tokens, verb)
    while end and tokens[end - 1].part in (Part.DATE, Part.ADVERB):
        end -= 1
    if not end:
        return []
    before = tokens[end - 1].text.lower()
    if before in _RELATIVE and end > 1:
        words = [token for token in tokens[: end - 1] if token.part != Part.DATE]
        comma = max((at for at, token in enumerate(words[:-1]) if token.part == Part.COMMA), default=0)
        describes = (
            comma and words[comma - 1].part == Part.NAME and words[comma + 1].part in (Part.DETERMINER, Part.WORD)
        )
        if before == "who" and describes and not any(token.part in VERBS for token in words[comma:]):
            words = words[:comma]  # "Periander, tyrant of Corinth, who"
        return _last_noun_phrase(words[:-1] if words and words[-1].part == Part.COMMA else words)
    following = tokens[verb + 1].part if verb + 1 < len(tokens) else None
    if before == "," and end == verb and following in (Part.PREPOSITION, Part.DATE) and tokens[verb].part == Part.VERB:
        # "... during the Trinity test, conducted on 16 July"
        main = main_verb(tokens, 0) or verb
        is_same_clause = main < verb and not any(token.part in (Part.STOP, Part.OPENER) for token in tokens[main:verb])
        thing = _last_noun_phrase(tokens[: end - 1]) if is_same_clause and tokens[verb + 1].text != "to" else []
        if thing and thing[0].part == Part.DETERMINER:
            return thing
    start = end
    while start and tokens[start - 1].part != Part.STOP and not _ends_clause_before(tokens, start - 1, end):
        start -= 1
    if _ends_a_list(tokens, start):
        if tokens[end - 1].part != Part.COMMA:
            return []
        start = 0  # "Oda, with Mark, Ida, and the army, sailed"
    stretches = [tokens[first:last] for first, last in _stretches(tokens, start, end)]
    if start and tokens[start - 1].part in VERBS:  # What follows a verb directly is its object.
        stretches = stretches[-1:] if tokens[end - 1].part != Part.COMMA else stretches[1:]
    if tokens[end - 1].part != Part.COMMA and stretches and not _is_apposition(stretches):
        return _without_opening(stretches[-1])
    if found := next((s for s in stretches if s[0].part in _STARTS_A_SUBJECT and not _is_gerund(s[0])), None):
        return _without_opening(found)
    if found := next((s for s in stretches if any(token.part == Part.DATE for token in s[:-1])), None):
        return _without_opening(found)
    # "Oda took the town and burnt it": the subject is that of the main verb before.
    clause = next((at + 1 for at in range(start - 2, -1, -1) if tokens[at].part == Part.STOP), 0)
    earlier = main_verb(tokens[:end], clause)
    if earlier is not None and earlier < verb:
        return subject_of(tokens, earlier)
    return _without_opening(stretches[0]) if stretches else []


def _ends_a_list(tokens: Sequence[Token], start: int) -> bool:
    """True at the "Ida" of "Oda, Mark, and Ida"."""
    if start < 4 or [token.text for token in tokens[start - 2 : start]] != [",", "and"]:
        return False
    before = list(_stretches(tokens, 0, start - 2))[-2:]
    if len(before) < 2 or any(is_finite(tokens, at) for at in range(before[0][0], start)):
        return False
    return all(token.part == Part.NAME for token in tokens[before[1][0] : start - 2])


def _ends_clause_before(tokens: Sequence[Token], at: int, end: int) -> bool:
    """Whether the search for a subject stops here. It passes over "Oda, who was queen," to reach Oda."""
    if not (opens_a_clause(tokens, at) or is_finite(tokens, at)):
        return False
    first = next((n + 1 for n in range(at, -1, -1) if tokens[n].part == Part.COMMA), 0)
    is_inserted = tokens[first].text in ("who", "which", "whose", "whom", "when") or tokens[first].part == Part.VERB
    is_inserted = is_inserted or _is_gerund(tokens[first]) or tokens[first].part == Part.PREPOSITION
    return not (first and is_inserted and tokens[end - 1].part == Part.COMMA)


def _is_apposition(stretches: Sequence[Sequence[Token]]) -> bool:
    """Whether the last stretch only ends a list: "Britain, France and Russia"."""
    return len(stretches) > 1 and stretches[-1][0].text == "and"


def _without_opening(words: Sequence[Token]) -> list[Token]:
    """ "Cromwell" of "At the end of the year Cromwell", and "the army" of "In 1648 the army"."""
    units = [at for at, token in enumerate(words[:3]) if token.text in _UNITS and at + 2 < len(words)]
    if (
        units and words[units[0] + 1].text.startswith(("later", "after")) and words[units[0] + 2].text != "than"
    ):  # "A few years later the town"
        words = words[units[0] + 1 :]
    this = next((at for at in range(1, len(words) - 1) if words[at].text == "this"), None)
    if this and words[this - 1].part == Part.PREPOSITION and words[0].part not in _STARTS_A_SUBJECT:
        name = next((at for at in range(this, len(words)) if words[at].part in (Part.NAME, Part.PRONOUN)), None)
        words = words[
            name or this + 1 + (words[this + 1].part == Part.WORD and this + 2 < len(words)) :
        ]  # "After this"
    dates = [at for at, token in enumerate(words[:-1]) if token.part == Part.DATE]
    opens_well = words[0].part in _STARTS_A_SUBJECT
    if dates and not opens_well:
        words = words[dates[-1] + 1 :]
    while len(words) > 1 and (
        words[0].part in (Part.ADVERB, Part.OPENER, Part.DATE) or words[0].text.lower() in _NO_START
    ):
        words = words[1:]
    for at in () if opens_well else range(len(words) - 2, 0, -1):
        if words[at].text in ("a", "an", "the") and words[at - 1].part == Part.WORD:
            return list(words[at:])  # "After much delay a fleet"
    if words[-1].part == Part.PRONOUN and not words[-1].text.endswith(("self", "selves")):
        return [words[-1]]
    return list(words) if words[0].part in _STARTS_A_SUBJECT else _last_noun_phrase(words)


def _last_noun_phrase(words: Sequence[Token]) -> list[Token]:
    start = len(words)
    while start and (words[start - 1].part in NOUNS or _joins_names(words, start - 1)):
        start -= 1
        if start and words[start].part == words[-1].part == Part.NAME and words[start - 1].part == Part.WORD:
            break
    return list(words[start - (start > 0 and words[start - 1].part == Part.DETERMINER) :])


def _joins_names(words: Sequence[Token], at: int) -> bool:
    return (
        words[at].text in ("of", "and")
        and 0 < at < len(words) - 1
        and words[at - 1].part == words[at + 1].part == Part.NAME
    )


def words_after(tokens: Sequence[Token], start: int) -> list[Token]:
    """From ``start`` to the end of the clause, without dates. A date or an aside between commas at once is skipped."""
    words: list[Token] = []
    at = start
    while at < len(tokens):
        token = tokens[at]
        if token.part == Part.COMMA and not words and at + 1 < len(tokens):
            if tokens[at + 1].part not in (Part.DATE, Part.PREPOSITION, Part.ADVERB):
                break
            if tokens[start - 1].text in ("became", "received", "made"):  # These say nothing without their object.
                at = next((n for n in range(at + 1, len(tokens)) if tokens[n].part == Part.COMMA), at)
        elif token.part in (Part.COMMA, Part.STOP) or opens_a_clause(tokens, at):
            if token.text != "that" or words:
                break
            words.append(token)
        elif token.part not in (Part.DATE, Part.ADVERB) or token.text == "first":
            words.append(token)
        at += 1
    return words
