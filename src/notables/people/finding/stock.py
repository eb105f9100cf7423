"""The paper's way of finding people: the PERSON entities of a spaCy pipeline."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from notables.errors import ModelError
from notables.language import load_pipeline
from notables.names.titles import is_title, split_title
from notables.people.finding.candidates import link_on, names_the_target
from notables.people.finding.decision import Proposal, Proposals
from notables.records import Mention, Sentence

LABELS = ("PERSON", "PER")
ODDS = 3.0

_NOT_NEEDED = ("parser", "senter", "tagger", "attribute_ruler", "lemmatizer")
_POSSESSIVE = re.compile(r"['’]s?\Z")


@dataclass(frozen=True)
class SpacyFinder:
    """``pipeline`` is a package's name or a folder; None is spaCy's small English one."""

    pipeline: str | None = None

    def propose(self, sentences: Sequence[Sentence]) -> Proposals:
        nlp = load_pipeline(self.pipeline, exclude=_NOT_NEEDED)
        if not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise ModelError(f"{self.pipeline}: this spaCy pipeline finds no entities")
        docs = nlp.pipe(sentence.text[: nlp.max_length] for sentence in sentences)
        mentions = (
            _mention(number, sentences[number], entity.start_char, entity.end_char)
            for number, doc in enumerate(docs)
            for entity in doc.ents
            if entity.label_ in LABELS
        )
        return Proposals(tuple(Proposal(mention, ODDS) for mention in mentions if mention))


def _mention(number: int, sentence: Sentence, start: int, end: int) -> Mention | None:
    """An entity without its titles and possessive. spaCy mostly leaves a title outside, just before the entity."""
    written = _POSSESSIVE.sub("", sentence.text[start:end]).rstrip()
    title, _ = split_title(written)
    name = written.split(maxsplit=len(title.split()))[-1] if written.strip() else ""
    if not any(map(str.isalpha, name)):
        return None
    before = sentence.text[max(0, start - 30) : start].split()[-1:]
    if not title and before and before[0].istitle() and not before[0].endswith(",") and is_title(before[0]):
        title = before[0]
    end = start + len(written)
    start = end - len(name)
    link = link_on(sentence, start, end)
    target = link.target if link and names_the_target(sentence.text, link, start, end, title) else None
    return Mention(number, start, end, name, title, target)
