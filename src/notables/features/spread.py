"""How a person's mentions lie over the article, and how that compares with the others'."""

import math
from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from notables.features.values import Described, Values
from notables.records import NameSet, Topic
from notables.text import fold

_SHORTEST_TELLING_WORD = 4
_LONGEST_NAME = 5
_PAGE = 2000
"""Characters on a usual printed page. A text scores the same with and without its page numbers."""


def describe(topic: Topic) -> Described:
    counts = sorted(len(name_set.mentions) for name_set in topic.name_sets)
    total = sum(counts)
    headings = {phrase for section in topic.sections for phrase in _phrases(section.title)}
    places = [{topic.sentences[m.sentence].section for m in name_set.mentions} for name_set in topic.name_sets]
    people_in_section = Counter(section for sections in places for section in sections)
    named = [topic.sentences[mention.sentence] for name_set in topic.name_sets for mention in name_set.mentions]
    in_paragraph = Counter((sentence.section, sentence.paragraph) for sentence in named)
    in_sentence = Counter(mention.sentence for name_set in topic.name_sets for mention in name_set.mentions)
    ends = list(accumulate(len(sentence.text) for sentence in topic.sentences))
    own_words = [fold(name_set.own_name).split() for name_set in topic.name_sets]
    surnames = Counter(word for words in own_words for word in set(words))

    def values(name_set: NameSet, sections: set[int], own: list[str]) -> Values:
        count, first = len(name_set.mentions), name_set.mentions[0]
        sentences = [topic.sentences[mention.sentence] for mention in name_set.mentions]
        paragraphs = [(sentence.section, sentence.paragraph) for sentence in sentences]
        words = [word for word in own if len(word) >= _SHORTEST_TELLING_WORD]
        return {
            "mentions": count,
            "log_mentions": math.log(count),
            "share_of_top": count / counts[-1],
            "log_share": math.log(count * len(counts) / total),
            "rank": (len(counts) - bisect_right(counts, count)) / len(counts),
            "sections": len(sections),
            "log_sections": math.log(len(sections)),
            "log_paragraphs": math.log(len(set(paragraphs))),
            "log_pages": math.log(len({ends[mention.sentence] // _PAGE for mention in name_set.mentions})),
            "paragraph_share": math.log(sum(1 / in_paragraph[paragraph] for paragraph in paragraphs)),
            "sentence_share": math.log(sum(1 / in_sentence[mention.sentence] for mention in name_set.mentions)),
            "in_lead": any(topic.sections[section].level == 1 for section in sections),
            "in_heading": " ".join(own) in headings,
            "word_in_heading": any(word in headings for word in words),
            "first_place": first.sentence / len(topic.sentences),
            "last_place": name_set.mentions[-1].sentence / len(topic.sentences),
            "log_reach": math.log1p(name_set.mentions[-1].sentence - first.sentence),
            "opens_paragraph": any(sentence.offset == 0 for sentence in sentences),
            "opens_section": any(sentence.paragraph == 0 for sentence in sentences),
            "section_crowd": math.log(min(people_in_section[section] for section in sections)),
            "namesakes": math.log(max((surnames[word] for word in words), default=1)),
            "topic_people": math.log(len(counts)),
            "topic_density": math.log(len(counts) / len(topic.sentences)),
        }

    return Described(list(map(values, topic.name_sets, places, own_words)))


def _phrases(heading: str) -> set[str]:
    words = fold(heading.replace("'s ", " ").replace("’s ", " ")).split()
    return {" ".join(words[at : at + size]) for at in range(len(words)) for size in range(1, _LONGEST_NAME + 1)}
