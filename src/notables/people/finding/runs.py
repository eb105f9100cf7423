"""Runs of capitalised words, with the small words that a name may have inside it."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from notables.names import titles
from notables.words import word_lists

MAX_RUN_WORDS = 24

LISTS = word_lists(Path(__file__).with_name("words.toml"))
PEOPLES, DATES, FUNCTION_WORDS = LISTS["peoples"], LISTS["dates"], LISTS["function_words"]

Run = tuple[int, str]
"""An offset in a text, and the words that stand there."""


def _either(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


def _after_either(words: Iterable[str]) -> str:
    """Looks behind for one of the words. Each look needs words of one length."""
    written = sorted(word.title() for word in words)
    sizes = sorted(set(map(len, written)))
    return "|".join(rf"(?<=\b{_either(word for word in written if len(word) == size)})" for size in sizes)


_CAPITAL = "[" + "".join(c for c in map(chr, [*range(0x250), *range(0x1E00, 0x1F00)]) if c.isupper()) + "]"
_LETTERS = r"[\w\u0300-\u036f]*+"
_STOP = _after_either(titles.ABBREVIATIONS | LISTS["short_given_names"] | {"jr", "sr"})
# After the capital: an initial, or the rest of a word without its possessive.
_REST = (
    rf"(?:\.(?:-?{_CAPITAL}\.){{0,4}}+(?:(?= ?{_CAPITAL}| (?:de|von|van) ){_LETTERS}|(?<=\w\.\w\.))"
    rf"|{_LETTERS}(?:[-'’‘](?!s\b)\w{_LETTERS}){{0,6}}+(?:(?=\.)(?:{_STOP})\.)?)"
)
_ARTICLE = rf"{_either(titles.ARTICLES)}[-'’][ʿʻ‘']?"
_PRONOUN = rf"I(?: {_either(LISTS['first_person'])}\b|['’](?:m|d|ve|ll)\b)"
_WORD = rf"(?!{_PRONOUN})(?:{_ARTICLE}|[ʿʻ])?{_CAPITAL}{_REST}"
_ORDINAL = r"\d\d?(?:st|nd|rd|th) "
_FRENCH_RANKS = {"comte", "duc", "marquis", "vicomte"}
_RANK = _either({*map(str.title, titles.PEERAGES), "King", "Queen", "Prince", "Princess"})
_SMALL_RANK = _either(("duke", "duchess", "earl", "count", "countess", "marquis", "marquess"))
_GAP = (
    rf"(?: (?:(?:of the|of|the) |(?:{_either(titles.PARTICLES)} ){{1,2}}|[\"“][A-Z][\w. ]{{0,19}}[\w.][\"”] )??"
    r"|(?<=[IVX])\. (?:of|the) "  # "Charles V. of Spain"
    rf"|, (?:{_either(_FRENCH_RANKS)} de |(?:the )?(?:{_ORDINAL})?{_SMALL_RANK} of "
    rf"|(?=[JS]r\b)|(?:the )?(?:{_ORDINAL})?(?={_RANK} (?:of|de) )|{_ORDINAL}(?={_RANK} )))"
)
_RUN = re.compile(rf"{_CAPITAL}(?<!\w\w){_REST}(?:{_GAP}{_WORD}){{0,{MAX_RUN_WORDS}}}+")
"""It starts at a capital, which the engine finds quickly; `_LEAD` then looks behind it for "de" or "al-"."""
_LEAD = re.compile(
    rf"(?<![\w-])(?:{_either(titles.LEADING_PARTICLES)} (?:la |der |den )?|{_ARTICLE}"
    rf"|(?<=[Tt]he )(?P<rank>{_SMALL_RANK}) of )\Z"
)
_LEAD_ENDINGS = (
    *("-", "'", "’", "ʿ", "ke of ", "ss of ", "rl of ", "nt of ", "is of "),
    *(f"{word} " for word in (*titles.LEADING_PARTICLES, "la", "der", "den")),
)
_LONGEST_LEAD = len("countess of ")
_BEFORE_RANK = re.compile(r", the (?!\d)")
_ENDS_AN_ASIDE = re.compile(r"[.;)\n]| \(|, (?!and |or |the )[a-z]")
"""Only before this is "Richard, the Duke of York" one man. Elsewhere it is mostly part of a list, or two clauses."""
_SPEAKER = re.compile(r"(?<![\w.])(?:[a-z]+,? I|[Mm]y|me)\b(?!\.)|[\n\"“'‘]I [a-z]")
_NEXT_WORD = re.compile(r" ([a-z]+)")
_SPEAKER_WITHIN, _A_RULERS_USES = 300, 3
_AFTER_A_NUMBER = FUNCTION_WORDS | {"is", "has"}
_SHIP = re.compile(r"(?:The )?(?:H\.?M\.?[AC]?S|U\.?S\.?S|R\.?M\.?S|SMS)\.? ")
_HUSBANDS = ("Mr.", "Mr", "Dr.", "Lord")


def find_runs(text: str) -> list[Run]:
    """The runs of a text, in order. "the duke of Alva" gives "Duke of Alva", so that both spellings are one name."""
    runs: list[Run] = []
    done = 0
    for match in _RUN.finditer(text):
        start, run = match.start(), match[0]
        if text.endswith(_LEAD_ENDINGS, 0, start):
            if lead := _LEAD.search(text, max(done, start - _LONGEST_LEAD), start):
                start, run = lead.start(), (lead[0].capitalize() if lead["rank"] else lead[0]) + run
        elif run.startswith(("Mrs", "Lady ")) and runs and runs[-1][1] in _HUSBANDS and text[done:start] == " and ":
            start, husband = runs.pop()
            run = f"{husband} and {run}"
        while ", the " in run and (comma := _BEFORE_RANK.search(run)) and not _ENDS_AN_ASIDE.match(text, match.end()):
            runs.append((start, run[: comma.start()]))
            start, run = start + comma.end(), run[comma.end() :]
        if not _SHIP.match(run):
            runs.append((start, run))
        done = match.end()
    return _without_the_speaker(runs, text)


def _without_the_speaker(runs: list[Run], text: str) -> list[Run]:
    """The "I" of "With Lord Hardy I had no quarrel" is no number, if the name seldom has it and the writer speaks."""
    numbered = {at: run.split(" ")[-2] for at, (_, run) in enumerate(runs) if run.endswith(" I")}
    times = Counter(numbered.values())
    for at, name in numbered.items():
        start, run = runs[at]
        following = _NEXT_WORD.match(text, end := start + len(run))
        may_be_a_verb = following and following[1] not in _AFTER_A_NUMBER and times[name] < _A_RULERS_USES
        if may_be_a_verb and _SPEAKER.search(text, max(0, end - _SPEAKER_WITHIN), end + _SPEAKER_WITHIN):
            runs[at] = start, run.removesuffix(" I")
    return runs
