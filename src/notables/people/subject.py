"""The subject of a biography: the person whom its title names and its first sentence brings in."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, could_shorten, parse
from notables.names.rules import FormRule, MergeRule
from notables.names.sex import is_given_name
from notables.names.spelling import spelt_alike
from notables.names.titles import split_title
from notables.people.components import Edge, Name
from notables.records import Mention, Topic
from notables.text import fold

_QUALIFIER = re.compile(r" \([^()]*\)\Z")
_BRACKETS = re.compile(r"\([^()]*\)")
_VERB = re.compile(r" (?:was|is) ")
_LIFE = re.compile(r"\([^()]*(?:\d{2}|born|died)|[,;] born ")
_BRINGS_IN_ANOTHER = re.compile(r"(?:\b(?:of|by|to|with|under|for|his|her)|[^\W\d] and)(?: the)? \Z")


class Subject(NamedTuple):
    """``names`` are the subject's, in order of the text, and ``title`` is the title's name for them."""

    names: list[Name]
    title: str

    def edges(self) -> Iterator[Edge]:
        return (Edge(name.id, self.names[0].id, MergeRule.TITLE) for name in self.names[1:])


def titled_name(title: str) -> str:
    """The title of a work as a name: "Alexander VI" for "Pope Alexander VI", "Alexis" for "Alexis (poet)"."""
    return split_title(_QUALIFIER.sub("", title.replace("_", " ")))[1]


def title_of_opening(first: Mention, topic: Topic) -> str:
    """The title's name, where a biography titled "Anne, Queen of Great Britain" opens with just "Anne (1665–1714)"."""
    title = titled_name(topic.name)
    bare, full = parse(first.name), parse(title)
    if (
        first.sentence
        or not bare.core
        or bare.size > 1
        or full.size <= 1
        or not spelt_alike(bare.core[0], (*full.core, "")[0])
    ):
        return ""
    text = topic.sentences[0].text
    return title if _LIFE.search(text, first.end) and not _is_another(first, text) else ""


def find_subject(topic: Topic, names: Sequence[Name]) -> Subject | None:
    """A biography is titled "Jimmy Carter" and opens with "James Earl Carter Jr. (born 1924)": both are its subject.

    So are the other names before that sentence's verb. A single word is left out, since others may share it, unless the
    title is that word. Gives None for a work that does not open with the person of its title.
    """
    title = titled_name(topic.name)
    opening = sorted((m, name) for name in names for m in name.mentions[:1] if m.sentence == 0)
    if not opening or not parse(title).core:
        return None
    text = topic.sentences[0].text
    verb = _VERB.search(_BRACKETS.sub(lambda found: " " * len(found[0]), text))
    is_life = bool(verb and _LIFE.search(text, 0, verb.start()))
    own = [name for m, name in opening if verb and is_life and m.end <= verb.start() and not _is_another(m, text)]
    if not any(_shares_a_word(name.text, title) for name in own):
        first = opening[0][1]
        fits = could_shorten(first.parts, parse(title)) and not cannot_be_one(first.parts, parse(title))
        own = [first] if fits and first.parts.size > 1 and parse(title).size > 1 else []
    if not own:
        return None
    is_regnal = parse(title).numbers and not is_given_name(parse(title).core[0])  # Abd ar-Rahman III, not John Holm III
    styles = (FormRule.STYLE, FormRule.GENERATION) if is_regnal else (FormRule.STYLE,)
    spelt = {form.id for form in forms(title) if form.whole or form.rule in styles}
    titled = [name for name in names if any(form.whole and form.id in spelt for form in forms(name.wording))]
    full = [name for name in own + titled if name.parts.size > 1]
    kept = full + [name for name in own if name.parts.size <= 1 and fold(name.text) == fold(title)]
    return Subject(list({name.id: name for name in kept}.values()), title) if kept else None


def _is_another(mention: Mention, text: str) -> bool:
    """True for the king in "Oda (912–973), the wife of King Henry, was a queen"."""
    return bool(_BRINGS_IN_ANOTHER.search(text[: mention.start].removesuffix(f"{mention.title} ".lstrip())))


def _shares_a_word(name: str, title: str) -> bool:
    ours, theirs = ((*parts.stems, parts.nickname or "?") for parts in (parse(name), parse(title)))
    return any(len(word) > 1 and spelt_alike(word, other) for word in ours for other in theirs)
