"""Table 1 of the paper: how often a name is written, and where."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict

from notables.features.values import Described, Values
from notables.records import Mention, Topic

_WORD = re.compile(r"\S+")


def describe(topic: Topic) -> Described:
    mentions = [mention for name_set in topic.name_sets for mention in name_set.mentions]
    frequency = Counter(mention.name for mention in mentions)
    name_starts: dict[int, list[int]] = defaultdict(list)
    for mention in sorted(mentions):
        name_starts[mention.sentence].append(mention.start)
    word_ends = {n: [word.end() - 1 for word in _WORD.finditer(topic.sentences[n].text)] for n in name_starts}
    paragraph_starts: dict[tuple[int, int], int] = {}
    for number, sentence in enumerate(topic.sentences):
        paragraph_starts.setdefault((sentence.section, sentence.paragraph), number)

    def values(mention: Mention) -> Values:
        sentence = topic.sentences[mention.sentence]
        return {
            "name_frequency": frequency[mention.name],
            "name_share": frequency[mention.name] / len(mentions),
            "word_index": bisect_left(word_ends[mention.sentence], mention.start),
            "names_in_sentence": len(name_starts[mention.sentence]),
            "name_index": bisect_left(name_starts[mention.sentence], mention.start),
            "sentence_index": mention.sentence - paragraph_starts[sentence.section, sentence.paragraph],
            "paragraph_index": sentence.paragraph,
            "in_lead": topic.sections[sentence.section].level == 1,
        }

    return Described(
        [{"writings": len(name_set.variants)} for name_set in topic.name_sets],
        [list(map(values, name_set.mentions)) for name_set in topic.name_sets],
    )
