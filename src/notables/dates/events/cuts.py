"""The ways in which a title can be cut from a parsed sentence, each with the features by which it is judged.

A cut is a clause, with one wording of its subject and one ending, or else a noun phrase such as "death of Pepin".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notables.dates.events.cut_features import (
    features_of_clause,
    features_of_head,
    features_of_noun,
    features_of_wholeness,
    setting_of,
    sureness_of,
)
from notables.dates.events.trees import AUXILIARIES, SUBJECTS, DatedTree, Tree
from notables.dates.events.vocabulary import HAPPENINGS, WORDS

MOST_WORDS = 15
MOST_VERBS = 5

_SPANS = ("day", "days", "week", "weeks", "fortnight", "month", "months", "year", "years", "long", "shortly", "soon")


class Part(NamedTuple):
    """Some words of the tree, in the order of the title."""

    words: Sequence[int]
    features: Sequence[str]


class Cuts(NamedTuple):
    """The titles around one verb or noun, the ``head``: any of the ``openings`` followed by any of the ``endings``."""

    head: int
    features: Sequence[str]
    openings: Sequence[Part]
    endings: Sequence[Part]


def cuts_of(dated: DatedTree) -> Iterator[Cuts]:
    tree, date = dated.tree, dated.date
    path = tree.above(date) if date >= 0 else []
    setting = setting_of(dated, path)
    verbs = [
        word
        for word, relation in enumerate(tree.relations)
        if tree.is_verb(word) and relation not in (*AUXILIARIES, "amod", "xcomp", "prep")
    ]
    verbs.sort(key=lambda verb: (verb not in path and tree.relations[verb] != "ROOT", abs(verb - date)))
    for verb in verbs[:MOST_VERBS]:
        # "He did not enter Rome till 61" tells that he entered it.
        is_reversed = setting in ("till", "until", "before") and tree.child(verb, "neg") is not None
        # "She did not think that he knew it" does not tell that he knew it.
        if tree.relations[verb] == "ccomp" and tree.words[tree.heads[verb]] not in WORDS["auxiliaries"]:
            is_reversed |= tree.child(tree.heads[verb], "neg") is not None
        if (
            (subject := tree.subject(verb)) is not None
            and not is_reversed
            and not _is_at_another_time(dated, verb, path)
        ):
            features = [*features_of_head("verb", dated, verb, path, setting), *features_of_clause(tree, verb, subject)]
            yield Cuts(verb, features, list(_subjects(tree, subject, verb)), list(_predicates(tree, verb)))
    for noun, tag in enumerate(tree.tags):
        is_offered = noun in path or noun in dated.name or tree.relations[noun] in ("ROOT", "attr")
        is_offered = is_offered or tree.words[noun] in HAPPENINGS
        if tag[0] != "N" or not is_offered or tree.relations[noun] == "compound":
            continue
        if not tree.is_time(noun) and not _is_at_another_time(dated, noun, path):
            features = [*features_of_head("noun", dated, noun, path, setting), *features_of_noun(tree, noun)]
            yield Cuts(noun, features, [Part((), ())], list(_noun_phrases(dated, noun)))


def _is_at_another_time(dated: DatedTree, head: int, path: Sequence[int]) -> bool:
    """True for the "died" of "in May, a month before he died", and the "death" of "years after his death, in 1620".

    So it is for what stands in the clause of a later date: "from Oda (912) to the death of Ida (973)", and for
    the "chosen" of "The council chosen in this way met in 1654".
    """
    tree = dated.tree
    if dated.date in dated.own and head >= dated.own.stop and head not in path:
        return True
    if tree.relations[head] == "acl" and head not in path and tree.relations[tree.heads[head]] in SUBJECTS:
        return tree.heads[tree.heads[head]] in path
    if tree.is_verb(head):
        link = tree.child(head, "mark")
    else:
        link = tree.heads[head] if tree.relations[head] == "pobj" else None
    if link is None or tree.words[link] not in ("before", "after") or tree.words[link - 1] not in _SPANS:
        return False
    return head not in path or "," in tree.words[head : path[0]]


def _subjects(tree: Tree, subject: int, verb: int) -> Iterator[Part]:
    """The subject at each length, and the name that stands beside it, as in "his son, Theodore"."""
    nouns = {subject: "subject"}
    if (beside := tree.child(subject, "appos")) is not None and tree.is_name(beside):
        nouns[beside] = f"beside {tree.is_name(subject)}"
    if tree.relations[subject] == "appos":
        nouns[tree.heads[subject]] = f"described {tree.is_name(subject)} {tree.is_name(tree.heads[subject])}"
    for noun, kind in nouns.items():
        phrase = [
            word for word in tree.phrase(noun) if noun > verb or verb not in tree.above(word)[: -len(tree.above(noun))]
        ]
        for part in _shortened("subject", tree, phrase, noun):
            # A subject that stops just before a noun or an article is cut short: "Charles [the First's army] met".
            following = tree.tags[part.words[-1] + 1 :][:1] if part.words[-1] < verb else []
            if not {"DT", "POS", "NN", "NNS", "NNP"}.intersection(following) or tree.is_time(part.words[-1] + 1):
                yield Part(part.words, [kind, *part.features])


def _predicates(tree: Tree, verb: int) -> Iterator[Part]:
    """The verb with all that follows it, cut at each length; or with its objects and just one other phrase."""
    group, subject = tree.verb_group(verb), tree.child(verb, *SUBJECTS)
    second = tree.child(verb, "conj")
    if second == verb + 2 and tree.words[verb + 1] == "and":  # "attacked and took the town"
        group, verb = [*group, verb + 1, second], second
    kept = set(tree.phrase(verb))
    after = {
        child: tree.phrase(child)
        for child in tree.children[verb]
        if child > verb and child in kept and child != subject
    }
    if (earlier := tree.earlier_object(verb)) is not None:
        first = earlier if tree.is_name(earlier) and tree.words[earlier - 1] == "the" else 0  # "the Rome that he saw"
        after = {earlier: [word for word in tree.phrase(earlier) if first <= word < verb], **after}
    loose = [child for child in after if child > verb and tree.relations[child] in ("prep", "agent", "advcl")]
    objects = [child for child in after if child not in loose]
    choices = {"all": list(after)}
    if loose and objects and loose[0] < objects[-1]:
        choices["objects"] = objects
    for child in loose[1:3]:
        choices[f"skip to {tree.words[child]} {tree.relations[child]}"] = sorted([*objects, child])
    for child in tree.children[verb]:  # "At Edgehill the armies met."
        if child < verb and tree.words[child] in ("at", "near") and any(map(tree.is_name, tree.phrase(child))):
            after[child] = tree.phrase(child)
            choices["place from the front"] = [*objects, child]
    seen = set()
    for kind, children in choices.items():
        phrase = [*group, *(word for child in children for word in after[child])]
        for part in _shortened("verb", tree, phrase, verb):
            if (words := tuple(part.words)) not in seen:
                seen.add(words)
                lacks = any(child not in words for child in objects)
                yield Part(words, [kind, f"lacks an object {lacks}", *part.features])


def _noun_phrases(dated: DatedTree, noun: int) -> Iterator[Part]:
    name = list(dated.name) if noun in dated.name else []
    phrase = dated.tree.phrase(noun)
    if name and dated.tree.is_name(min(name[-1] + 1, phrase[-1])):  # "By the Treaty of Troyes Henry V was made heir."
        phrase = [word for word in phrase if word <= name[-1]]
    for part in _shortened("noun", dated.tree, phrase, noun):
        if part.words[-len(name) :] == name and len(part.words) <= len(name) + 1:
            name = []
            yield Part(part.words, ["the name", *part.features])
        else:
            yield part
    yield from [Part(name, ["the name", "only the name"])] if name else ()


def _shortened(kind: str, tree: Tree, phrase: list[int], head: int) -> Iterator[Part]:
    """The phrase, cut at each place where it can be."""
    last = "nothing"
    for end, dropped in [*tree.endings(phrase, head), (len(phrase), None)]:
        if end > MOST_WORDS:
            break
        words, names = phrase[:end], any(map(tree.is_name, phrase[:end]))
        features = [
            f"{kind} words {min(end, 9)}",
            f"{kind} ends with {last}",
            f"{kind} ends in {tree.tags[words[-1]]}",
            f"{kind} sure {sureness_of(tree, words)}",
            f"{kind} names {names}",
            *features_of_wholeness(kind, tree, words),
        ]
        if dropped is None:
            features.append(f"{kind} whole")
        else:
            owner, last = tree.heads[dropped], _kind_of_phrase(tree, dropped)
            has_name = any(map(tree.is_name, tree.phrase(dropped)[:4]))
            features += [
                f"{kind} drops {last}",
                f"{kind} drops {last} after {tree.tags[words[-1]][:3]}",
                f"{kind} drops {tree.relations[dropped]} {tree.is_verb(owner)} names {names} {has_name}",
                f"drops after {tree.words[words[-1]]}",
                f"drops {last} from {tree.words[owner]}",
            ]
        yield Part(words, features)


def _kind_of_phrase(tree: Tree, head: int) -> str:
    what = tree.words[head] if tree.relations[head] == "prep" else tree.relations[head]
    return f"{what} of {'verb' if tree.is_verb(tree.heads[head]) else 'noun'}"
