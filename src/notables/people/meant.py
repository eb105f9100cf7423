"""Whom each mention of a text means, for a text that is in no graph."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.sex import sex_of, sex_of_title
from notables.people.names_used import forms_in_topic, gather_names, proposed_edges
from notables.people.sets import group_names
from notables.records import Mention, NameSet, Sentence, Topic


class KnownPerson(NamedTuple):
    """Someone whom the caller looks for. ``names`` has the main one first; ``sex`` is "female", "male" or empty."""

    id: str
    names: tuple[str, ...]
    sex: str = ""
    born: int | None = None
    died: int | None = None


def who_is_meant(
    sentences: Sequence[Sentence], mentions: Sequence[Mention], *, title: str = "", known: Sequence[KnownPerson] = ()
) -> list[NameSet]:
    """The people of a text, by the same choice as `notables.rank` makes, in order of first mention.

    Every mention is in one name set, whose ``choices`` say how sure that is. The ``entity`` of a name set is the id of
    the ``known`` person who is meant, or else where its links lead. Someone whom the text calls only "President Trump"
    is the first of the known people who fits, unless the text has that person in full and keeps the two apart.
    """
    topic = Topic(title, title, title, (), (), tuple(sentences))
    links = {mention.link: mention.link for mention in mentions if mention.link}
    lives = {name: (person.born, person.died) for person in known for name in person.names if parse(name).size > 1}
    names = gather_names(topic, mentions, links, {}, {}, paper=False)
    names = [name._replace(life=lives[name.text]) if name.text in lives else name for name in names]
    edges = proposed_edges(names, forms_in_topic(names, topic, paper=False))
    people = [group.name_set() for group in group_names(names, edges, topic).groups]

    entities: dict[str, str] = {}
    for person in sorted(people, key=lambda person: (-min(2, _size(person)), -len(person.mentions))):
        free = (other for other in known if _size(person) > 1 or other.id not in entities.values())
        if found := next((other for other in free if _fits(person, other)), None):
            entities[person.id] = found.id
    return [replace(person, entity=entities[person.id]) if person.id in entities else person for person in people]


def _size(person: NameSet) -> int:
    return max(parse(mention.name).size for mention in person.mentions)


def _fits(person: NameSet, known: KnownPerson) -> bool:
    """Whether one has a form of the other's fullest names, and neither the names nor the titles contradict."""
    size = min(2, _size(person))
    names = {mention.name for mention in person.mentions if parse(mention.name).size >= size}
    sex = known.sex or sex_of(known.names[0])
    if sex and any(sex_of_title(mention.title) not in ("", sex) for mention in person.mentions):
        return False
    return any(_one_writes_the_other(name, other) for name in names for other in known.names)


def _one_writes_the_other(name: str, known: str) -> bool:
    """A known alias of one word, such as "Obama", is no reason to take "Michelle Obama" for its bearer."""
    theirs = {form.id: form.whole for form in forms(known)}
    shared = any(f.id in theirs and (f.whole or (theirs[f.id] and " " in f.id)) for f in forms(name))
    return shared and not cannot_be_one(parse(name), parse(known))
