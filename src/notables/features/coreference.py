"""The last part of Table 2: the length and reach of a person's coreference chain."""

from itertools import pairwise

from notables.features.values import Described, Values
from notables.people.chains import resolve_pronouns
from notables.records import Topic

STEPS = (1, 2, 5, 10, 20, 50)
"""The paper's "at least x", for which it gives no values."""


def describe(topic: Topic) -> Described:
    chains = [[mention.sentence for mention in name_set.mentions] for name_set in topic.name_sets]
    for pronoun in resolve_pronouns(topic.sentences, topic.name_sets):
        chains[pronoun.person].append(pronoun.sentence)
    return Described([_values(chain, len(s.mentions)) for chain, s in zip(chains, topic.name_sets, strict=True)])


def _values(chain: list[int], names: int) -> Values:
    sentences = sorted(set(chain))
    gaps = [later - earlier - 1 for earlier, later in pairwise(sentences)]
    values: Values = {
        "in_chain": len(chain) > 1,
        "length": len(chain),
        "pronouns": len(chain) - names,
        "over_5_sentences": len(sentences) > 5,
    }
    reaches = {"between": sum(gaps), "gap": max(gaps, default=0), "span": sentences[-1] - sentences[0]}
    values.update({f"{name}_at_least_{x}": reach >= x for name, reach in reaches.items() for x in STEPS})
    return values
