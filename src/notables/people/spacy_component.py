"""The finder as a spaCy component: ``nlp.add_pipe("notables_people")``.

spaCy imports this module whenever it builds a pipeline, so the finder is imported only on use.
"""

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from notables.records import Sentence

LABEL = "PERSON"


class PeopleComponent:
    """Sets a document's PERSON entities. Earlier entities stay, unless they are persons or overlap one."""

    def __init__(self, model: str | None) -> None:
        from notables.people.finding import load_finder

        self.finder = load_finder(model)

    def __call__(self, doc: Doc) -> Doc:
        from notables.people.finding import decide

        # A copy is split, since a parser later in the pipeline would have to keep our boundaries.
        parts = list((doc if doc.has_annotation("SENT_START") else Sentencizer()(doc.copy())).sents)
        # Line breaks become spaces one for one, so that offsets hold in hard-wrapped text.
        proposals = self.finder.propose([Sentence(part.text.replace("\n", " ")) for part in parts])
        people, taken = [], set[int]()
        for mention in decide(proposals, {}, {}):
            offset = parts[mention.sentence].start_char
            span = doc.char_span(offset + mention.start, offset + mention.end, LABEL, alignment_mode="expand")
            if span is not None and span.start not in taken:
                people.append(span)
                taken.update(range(span.start, span.end))
        others = [old for old in doc.ents if old.label_ != LABEL and taken.isdisjoint(range(old.start, old.end))]
        doc.set_ents(people + others, default="missing" if not doc.has_annotation("ENT_IOB") else "outside")
        return doc


@Language.factory("notables_people", default_config={"model": None}, assigns=["doc.ents"])
def make_component(nlp: Language, name: str, model: str | None) -> PeopleComponent:
    """``model`` is a file from ``notables finder train``; by default the shipped one."""
    return PeopleComponent(model)
