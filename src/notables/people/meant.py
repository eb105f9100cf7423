"""Whom each mention of a text means, for a text that is in no graph."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.people.names_used import forms_in_topic, gather_names, proposed_edges
from notables.people.sets import group_names
from notables.records import Mention, NameSet, Sentence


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
    the ``known`` person who is meant, or else where its links lead.
    """
    links = {mention.link: mention.link for mention in mentions if mention.link}
    names = gather_names(title, sentences, mentions, links, {}, {}, paper=False)
    edges = proposed_edges(names, forms_in_topic(names, sentences, paper=False))
    people = [group.name_set() for group in group_names(names, edges, sentences, topic_id=title, title=title).groups]
    return [replace(p, entity=next((k.id for k in known if _fits(p, k)), p.entity)) for p in people]


def _fits(person: NameSet, known: KnownPerson) -> bool:
    ours = {form.id for name in person.variants for form in forms(name) if form.whole}
    return any(form.id in ours for name in known.names for form in forms(name)) and not any(
        all(cannot_be_one(parse(variant), parse(name)) for name in known.names) for variant in person.variants
    )
