"""The first two parts of Table 2: the words around a mention, and its place in the parse."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from notables.features.values import Described, Values
from notables.files import Source
from notables.records import Topic

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span, Token

WINDOW = 3
MAX_SENTENCE_CHARACTERS = 10_000
"""A longer "sentence" is a list or a table, and is not parsed: its mentions have none of these features."""
_SENTENCES_AT_ONCE = 128
_LEMMA_RULES = ("attribute_ruler", "lemmatizer")
_UNINFLECTED = {"NN", "NNP", "NNPS", "JJ", "IN", "CD", "CC"}
_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass"}
_OBJECTS = {"dobj", "obj", "iobj", "dative", "oprd"}

Spans = list[list["Span | None"]]


def parse_mentions(topic: Topic, pipeline: Source | None = None) -> Spans:
    """Each set's mentions as spaCy spans. Only sentences that name a person are parsed."""
    from notables.language import load_pipeline

    naming = {mention.sentence for name_set in topic.name_sets for mention in name_set.mentions}
    wanted = sorted(n for n in naming if len(topic.sentences[n].text) <= MAX_SENTENCE_CHARACTERS)
    texts = (topic.sentences[number].text for number in wanted)
    nlp = load_pipeline(pipeline, exclude=("ner", "senter"))
    docs = dict(zip(wanted, nlp.pipe(texts, batch_size=_SENTENCES_AT_ONCE, disable=_LEMMA_RULES), strict=True))
    spans = [
        [
            docs[m.sentence].char_span(m.start, m.end, alignment_mode="expand") if m.sentence in docs else None
            for m in name_set.mentions
        ]
        for name_set in topic.name_sets
    ]
    for span in filter(None, chain.from_iterable(spans)):
        for token in chain(*_sides(span)):
            token.lemma_ = token.lemma_ or (
                token.text if token.tag_ in _UNINFLECTED else _lemma(nlp, token.text, token.tag_)
            )
    return spans


@lru_cache(maxsize=1 << 16)
def _lemma(nlp: "Language", word: str, tag: str) -> str:
    """spaCy's rules take as long as its parser when run on every token, so they see each word and tag once."""
    from spacy.tokens import Doc

    doc = Doc(nlp.vocab, words=[word], tags=[tag])
    for name, component in nlp.pipeline:
        if name in _LEMMA_RULES:
            doc = component(doc)
    return doc[0].lemma_ or word


def _sides(span: "Span") -> tuple["Span", "Span"]:
    return span.doc[max(0, span.start - WINDOW) : span.start], span.doc[span.end : span.end + WINDOW]


def describe_words(spans: Spans) -> Described:
    return Described(mentions=[[_fired(_window(span)) if span else {} for span in found] for found in spans])


def describe_syntax(spans: Spans) -> Described:
    return Described(mentions=[[_syntax(span) if span else {} for span in found] for found in spans])


def _fired(names: Iterable[str]) -> Values:
    return dict.fromkeys(names, 1.0)


def _window(span: "Span") -> Iterator[str]:
    for side in _sides(span):
        previous = ""
        for token in side:
            distance = token.i - (span.start if token.i < span.start else span.end - 1)
            if token.is_space:
                continue
            lemma = token.lemma_.lower()
            yield from (f"unigrams={lemma}", f"unigrams_dist={lemma}_{distance:+}")
            yield from (f"postags={token.tag_}", f"postags_dist={token.tag_}_{distance:+}")
            if previous:
                nearer = distance if distance < 0 else distance - 1
                yield from (f"bigrams={previous}_{lemma}", f"bigrams_dist={previous}_{lemma}_{nearer:+}")
            previous = lemma


def _syntax(span: "Span") -> Values:
    conjuncts = span.root.conjuncts
    # spaCy hangs each item of a list on the one before, so the list's role is that of its first item.
    role = min(span.root, *conjuncts, key=lambda token: token.i) if conjuncts else span.root
    in_main_clause = role.head.dep_ == "ROOT"
    sisters = len(conjuncts) or sum(t.dep == role.dep and t.i != role.i for t in role.head.children)
    return {
        **_fired(_dependencies(list(span))),
        "local_subject": role.dep_ in _SUBJECTS,
        "global_subject": role.dep_ in _SUBJECTS and in_main_clause,
        "local_object": role.dep_ in _OBJECTS,
        "global_object": role.dep_ in _OBJECTS and in_main_clause,
        "sisters": sisters,
        **{f"sisters_at_least_{x}": sisters >= x for x in (1, 2, 3)},
    }


def _dependencies(tokens: Sequence["Token"]) -> Iterator[str]:
    for token in tokens:
        yield f"degree1_in={token.dep_}"
        if token.head.i != token.i:
            yield f"degree2_in={token.dep_}_{token.head.dep_}"
        for child in token.children:
            yield f"degree1_out={child.dep_}"
            yield from (f"degree2_out={child.dep_}_{grandchild.dep_}" for grandchild in child.children)
