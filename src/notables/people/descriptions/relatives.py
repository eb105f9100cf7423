"""Describing someone by a relative: "son of Oliver Cromwell"."""

import re
from collections import defaultdict

from notables.names.sex import FEMALE, MALE
from notables.people.sureness import sex_of_person
from notables.people.ties import PARENT, SIBLING, SPOUSE, SUCCESSOR
from notables.records import NameSet, Topic

Words = tuple[str, str, str]
"""If male, if female, and if the text does not tell."""

_TO_THEIR = {
    PARENT: ("son", "daughter", "child"),
    SPOUSE: ("husband", "wife", "spouse"),
    SIBLING: ("brother", "sister", "sibling"),
}
_TO_THEIR_CHILD = ("father", "mother", "parent")


def relatives_of(topic: Topic) -> dict[str, str]:
    """A phrase such as "son of Oliver Cromwell" by id, for each name set that has a more often named relative."""
    people = {person.id: person for person in topic.name_sets}
    found = defaultdict(list)
    for one, kind, other, sentence in topic.ties:
        if kind != SUCCESSOR:
            found[one].append((people[other], _TO_THEIR[kind], sentence))
        if kind == PARENT:
            found[other].append((people[one], _TO_THEIR_CHILD, sentence))
    phrases = {}
    for id, own in found.items():
        relative, words, sentence = max(own, key=lambda tie: len(tie[0].mentions))
        if len(relative.mentions) >= len(people[id].mentions):  # Nobody describes a king as his page's father.
            phrases[id] = f"{_word(people[id], relative, words, topic, sentence)} of {relative.name}"
    return phrases


def _word(person: NameSet, relative: NameSet, words: Words, topic: Topic, sentence: int) -> str:
    """By their sex, or else by the word that stands before their name in the tie's sentence."""
    sex = sex_of_person(person)
    if not sex and words == _TO_THEIR[SPOUSE]:
        sex = {MALE: FEMALE, FEMALE: MALE}.get(sex_of_person(relative), "")
    if sex:
        return words[sex == FEMALE]
    text, beside = topic.sentences[sentence].text, re.compile(rf"\b({words[0]}|{words[1]})s?,? (?:[A-Z]\w+,? |and )*$")
    found = (beside.search(text, 0, mention.start) for mention in person.mentions if mention.sentence == sentence)
    return next((word[1] for word in found if word), words[2])
