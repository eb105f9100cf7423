"""What speaks for a verb or a noun as the heart of a title. Each feature is a string, whose weight is learnt."""

from collections.abc import Sequence
from itertools import pairwise

from notables.dates.events.bonds import STOP, bond
from notables.dates.events.trees import OBJECTS, DatedTree, Tree
from notables.dates.events.vocabulary import HAPPENINGS


def features_of_none(dated: DatedTree) -> list[str]:
    """What speaks for there being no good title."""
    tree = dated.tree
    setting = setting_of(dated, tree.above(dated.date) if dated.date >= 0 else [])
    personal = (f"none {word}" for word in ("i", "we", "my", "you", "letter") if word in tree.words)
    return ["none", f"none {setting}", f"none length {len(tree.words) // 10}", *personal]


def setting_of(dated: DatedTree, path: Sequence[int]) -> str:
    """How the date stands in the sentence: outside it, in brackets, or after which preposition."""
    tree = dated.tree
    if not path:
        return "outside"
    if not tree.tokens[dated.date].is_date:
        return "last bracket" if dated.date >= len(tree.words) - 2 else "bracket"
    prepositions = [tree.words[word] for word in path[1:] if tree.relations[word] == "prep" and tree.is_time(word)]
    return prepositions[-1] if prepositions else "bare"


def features_of_head(kind: str, dated: DatedTree, head: int, path: Sequence[int], setting: str) -> list[str]:
    """How a verb or noun is tied to the date."""
    tree, above = dated.tree, dated.tree.above(head)
    steps = next((at for at, word in enumerate(above) if word in path), len(above) - 1)
    between = path[: path.index(above[steps])] if above[steps] in path else []
    verbs = sum(map(tree.is_verb, between))
    nouns = sum(tree.relations[word] == "pobj" and not tree.is_time(word) for word in between)
    tie = f"{kind} {min(verbs, 2)} {'-'.join(tree.relations[word] for word in above[: min(steps, 2)])}"
    side = "before" if head <= dated.date else "after"
    other_date = any(tree.is_time(child) and child not in path for child in tree.children[head])
    gap = tree.words[min(head, max(dated.date, 0)) : max(head, dated.date)]
    clauses = sum(map(tree.is_verb, range(min(head, dated.date) + 1, max(head, dated.date))))
    return [
        kind,
        tie,
        f"{tie} {side} nouns {min(nouns, 2)}",
        f"{tie} {setting}",
        f"{kind} {setting} {tree.relations[head]}",
        f"{kind} {tree.relations[head]} {tree.tags[head]} {head in path}",
        f"{kind} {side} far {len(gap).bit_length()}",
        f"{kind} {side} commas {min(gap.count(','), 3)} verbs {min(clauses, 3)}",
        f"{kind} own {head in dated.own} other date {other_date} {head in path}",
        f"{kind} named {bool(dated.name)} {head in dated.name}",
        f"{kind} name beside {bool(dated.name) and 0 <= dated.date - dated.name[-1] <= 2} {head in dated.name}",
        f"{kind} is {tree.words[head]}",
    ]


def features_of_clause(tree: Tree, verb: int, subject: int) -> list[str]:
    group, complement = tree.verb_group(verb), tree.child(verb, *OBJECTS)
    completed = "nothing" if complement is None else tree.relations[complement]
    is_own = tree.heads[subject] == verb
    return [
        f"subject {tree.tags[subject]} {is_own}",
        f"subject is {tree.words[subject]}",
        f"subject agrees {tree.words[group[0]] != 'were' or tree.is_plural(subject)}",
        f"subject parted {tree.words[subject:verb].count(',') % 2} {is_own}",
        f"subject {tree.relations[subject]} of {tree.relations[verb]} {tree.tags[verb]} {is_own}",
        f"subject far {(verb - subject).bit_length()} {subject < verb} {is_own}",
        f"subject sure {sureness_of(tree, (subject, verb))} {is_own}",
        f"group {' '.join(tree.words[word] for word in group[:-1])} {tree.tags[verb]}",
        f"completed by {completed}",
        f"be {tree.words[verb] in ('was', 'were', 'is', 'are', 'been')} {completed}",
        *(f"mark {tree.words[child]}" for child in tree.children[verb] if tree.tags[child] in ("WRB", "MD")),
        *(f"mark {tree.words[child]}" for child in tree.children[verb] if tree.relations[child] == "mark"),
    ]


def features_of_noun(tree: Tree, noun: int) -> list[str]:
    word, head = tree.words[noun], tree.heads[noun]
    happens = "listed" if word in HAPPENINGS else "abstract" if word.endswith(("ion", "ment", "nce")) else "no"
    owned = any(tree.relations[child] == "poss" or tree.words[child] == "of" for child in tree.children[noun])
    return [
        f"happens {happens} {tree.is_name(noun)} owned {owned}",
        f"happens {happens} {tree.relations[noun]}",
        f"noun sure {sureness_of(tree, (noun,))}",
        f"noun in {tree.words[tree.heads[head]]} {tree.words[head]}",
        f"noun under {tree.words[head]}",
        f"no verb {not any(map(tree.is_verb, range(len(tree.words))))} {tree.relations[noun]}",
    ]


def features_of_wholeness(kind: str, tree: Tree, words: Sequence[int]) -> list[str]:
    """Whether the words end where English can stop, and what is left out between them."""
    last, following = tree.words[words[-1]], "".join(tree.words[words[-1] + 1 :][:1])
    features = []
    if not tree.is_name(words[-1]):
        features += [
            f"{kind} stops {bond(last, STOP)} {tree.tags[words[-1]][0]}",
            f"{kind} parts {bond(last, following)}",
        ]
    for one, other in pairwise(words):
        if left_out := range(one + 1, other):
            has_comma, has_more = (
                "," in tree.words[one:other],
                any(tree.relations[at] == "pobj" and not tree.is_time(at) for at in left_out),
            )
            features.append(f"{kind} skips {has_comma} {has_more} to {tree.tags[other][:2]}")
    return features


def sureness_of(tree: Tree, words: Sequence[int]) -> int:
    """From 0 to 3: how sure the parser is of the least sure of the words."""
    least = min(map(tree.sureness.__getitem__, words))
    return (least > 0.5) + (least > 0.75) + (least > 0.93)
