"""Who is named together with whom: a person's centrality among co-mentions."""

import math

import numpy as np

from notables.features.values import Described
from notables.records import Topic

_DAMPING = 0.85
_ROUNDS = 20


def describe(topic: Topic) -> Described:
    """PageRank of a walk from a person to one of their paragraphs, and on to a person named there.

    Walking through paragraphs, and not over pairs of people, keeps a list of a thousand names linear.
    """
    numbers: dict[tuple[int, int], int] = {}
    edges = []
    for person, name_set in enumerate(topic.name_sets):
        for mention in name_set.mentions:
            sentence = topic.sentences[mention.sentence]
            paragraph = numbers.setdefault((sentence.section, sentence.paragraph), len(numbers))
            edges.append((person, paragraph, mention.sentence))
    people, paragraphs, sentences = np.array(edges).T
    mentions, crowd = np.bincount(people), np.bincount(paragraphs)
    centrality = np.ones(len(mentions))
    for _ in range(_ROUNDS):
        at_paragraph = np.bincount(paragraphs, (centrality / mentions)[people])
        centrality = 1 - _DAMPING + _DAMPING * np.bincount(people, (at_paragraph / crowd)[paragraphs])
    paragraph_share = np.bincount(people, 1 / crowd[paragraphs])
    in_sentence = np.bincount(sentences)[sentences]
    sentence_share = np.bincount(people, 1 / in_sentence)
    return Described(
        [
            {
                "centrality": math.log(centrality[person]),
                "paragraph_share": math.log(paragraph_share[person]),
                "sentence_share": math.log(sentence_share[person]),
            }
            for person in range(len(mentions))
        ]
    )
