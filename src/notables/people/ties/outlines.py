"""A sentence with each person in it replaced by a number, so that a pattern need not know what names look like."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from notables.names.sex import sex_of
from notables.people.chains import resolve_pronouns
from notables.people.referents import find_referents
from notables.records import Topic

SURE = 0.7
"""The least confidence in who a name means for it to count in a tie."""
DOUBTFUL = "<?>"

_BRACKETS = re.compile(r" ?\([^()]*\)|[\"“”]")
_ASIDE = re.compile(r" ?\(((?:the )?[a-z]+ of <\d+>) ?\)")
_AND = re.compile(r"(?: ?\([^()]*\))? ?,? (?:and|with|by) ")
_LOOSE = re.compile(r" +(?=[,.;:]|'s\b)| (?= )")
_POSSESSIVE = re.compile(r"(?<=>) ?['’]s?(?!\w)")
_AFTER_AN_OBJECT = re.compile(r"\W*(?:$|[,;]|(?:and|as|at|by|for|from|in|on|to|with|when|after|the|an?)\b)")


def outlines(topic: Topic, wanted: Iterable[int]) -> Iterator[tuple[int, str]]:
    """The outline of each numbered sentence that names someone and has a second person, by name or by pronoun.

    "In 1620 he married Lady Ida Brandt (d. 1665), Otto's niece" gives "In 1620 <0> married <3>, <5>'s niece", where
    the numbers index the topic's name sets. "His" gives "<0>'s".
    """
    spans: dict[int, list[tuple[int, int, str]]] = {number: [] for number in wanted}
    for person, name_set in enumerate(topic.name_sets):
        for (sentence, start, end, _, title, _), choice in zip_longest(name_set.mentions, name_set.choices):
            if sentence in spans:
                mark = DOUBTFUL if choice and choice.confidence < SURE else f"<{person}>"
                titled = title and topic.sentences[sentence].text.endswith(f"{title} ", 0, start)
                spans[sentence].append((start - len(title) - 1 if titled else start, end, mark))
    pronouns = defaultdict(list)
    for pronoun in resolve_pronouns(topic.sentences, topic.name_sets) if any(spans.values()) else ():
        pronouns[pronoun.sentence].append(pronoun)
    referents = find_referents(topic, spans) if pronouns else {}
    sure = {(number, referent[0], referent[1]) for number, own in referents.items() for referent in own}
    for number, named in spans.items():
        text, found = topic.sentences[number].text.replace("<", "‹"), list(named)
        for _, start, end, person in pronouns[number] if named else ():
            word = text[start:end].lower()
            chained = person if (number, start, topic.name_sets[person].name) in sure else None
            owns = word == "his" or (word == "her" and not _AFTER_AN_OBJECT.match(text, end))
            if (meant := _meant(topic, text, start, chained, found, female=word in ("she", "her"))) not in (
                None,
                DOUBTFUL,
            ):
                found.append((start, end, f"{meant}" + "'s" * owns))
        if len(found) > 1:
            pieces, done = list[str](), 0
            for start, end, mark in sorted(found):
                pieces += text[done:start], mark
                done = end
            outline = _POSSESSIVE.sub("'s", _BRACKETS.sub("", _ASIDE.sub(r", \1,", "".join(pieces) + text[done:])))
            yield number, _LOOSE.sub("", outline.replace(" - ", "-"))


def _meant(
    topic: Topic, text: str, start: int, person: int | None, marked: list[tuple[int, int, str]], *, female: bool
) -> str | None:
    """The mark for a pronoun that two readings give to ``person``. None where there is room for doubt."""

    def fits(mark: str) -> bool:
        if mark == DOUBTFUL:
            return True
        name_set = topic.name_sets[int(mark.strip("<>'s"))]
        return sex_of(name_set.own_name, name_set.mentions[0].title) != ("male" if female else "female")

    earlier = [(end, mark.removesuffix("'s")) for _, end, mark in sorted(marked) if end <= start and fits(mark)]
    if earlier and _AND.fullmatch(text, earlier[-1][0], start):  # "the son of Otto and his wife Ida"
        return earlier[-1][1]
    mark = f"<{person}>"
    return mark if person is not None and fits(mark) and all(other == mark for _, other in earlier) else None
