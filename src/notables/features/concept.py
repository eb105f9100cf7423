"""The topic's adjective: "French" says of a sentence or a person what "France" would."""

import re
from collections import Counter

from notables.features.cues import word_lists, words_around
from notables.features.values import Described, Values
from notables.records import Mention, Topic

_ENDINGS = "ish|ese|an|ic|ical|i|ch|ss|ek|ot|ine"
_SHARED_BY_NAMES, _SHARED_BY_NOUNS = 2, 5
_WORDS_BEFORE = 4


def adjective(topic: Topic) -> str | None:
    """The commonest word of the text that starts like the concept and ends like an adjective."""
    concept = topic.concept.removeprefix("the ").partition(" (")[0].strip()
    if listed := word_lists()["adjectives"].get(concept.lower()):
        return listed
    if not (noun := concept.partition(" of ")[2] or concept) or not noun.split()[-1].isalpha():
        return None
    noun = noun.split()[-1]
    stem = noun[: _SHARED_BY_NAMES if noun[0].isupper() else _SHARED_BY_NOUNS]
    candidates = re.compile(rf"{stem}(?<!\w{stem})[a-z]{{0,15}}(?:{_ENDINGS})\b")
    counts = Counter(candidates.findall("\n".join(sentence.text for sentence in topic.sentences)))
    return next((word for word, _ in counts.most_common(2) if word != noun), None)


def describe(topic: Topic) -> Described:
    word = adjective(topic)
    whole_word = re.compile(rf"\b{re.escape(word or '')}\b")

    def values(mention: Mention) -> Values:
        if word is None or not whole_word.search(topic.sentences[mention.sentence].text):
            return {"in_sentence": 0, "before_name": 0}
        return {"in_sentence": 1, "before_name": word.lower() in words_around(topic, mention)[0][:_WORDS_BEFORE]}

    return Described(mentions=[list(map(values, name_set.mentions)) for name_set in topic.name_sets])
