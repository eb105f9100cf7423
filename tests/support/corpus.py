"""Topics with known name sets, for the tests of features and ranking."""

import re
from pathlib import Path

from notables.records import Article, Heading, Mention, NameSet, Sentence, Topic

EXAMPLES = Path(__file__).parents[2] / "examples" / "corpus"
MANIFEST = EXAMPLES / "pairs.csv"


def topic_of(sentences, *people, concept="Mark", headings=("",)):
    """Each person is their names joined by "|". A sentence is a text or a `Sentence`."""
    sentences = tuple(Sentence(s) if isinstance(s, str) else s for s in sentences)
    sets = []
    for person in people:
        pattern = re.compile(rf"(?:(King|Queen|Historian) )?\b({person})\b")
        found = [(number, match) for number, s in enumerate(sentences) for match in pattern.finditer(s.text)]
        mentions = tuple(Mention(number, *match.span(2), match[2], match[1] or "") for number, match in found)
        names = tuple(person.split("|"))
        sets.append(NameSet(names[0], names[0], names, mentions))
    sections = tuple(Heading(0, title, 2 if title else 1) for title in headings)
    return Topic(concept, concept, concept, (Article("a", concept, "a.txt"),), sections, sentences, tuple(sets))
