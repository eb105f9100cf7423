"""The names that a topic uses, their forms, and the edges that their forms propose."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from notables.ids import short_hash
from notables.names.aliases import aliases
from notables.names.conferred import conferred_forms
from notables.names.forms import Form, forms
from notables.names.marriages import married_forms
from notables.names.parts import parse
from notables.names.respellings import respellings, surnames_that_sound_alike
from notables.names.rules import FormRule, MergeRule
from notables.names.sex import is_given_name
from notables.names.stated import stated_forms
from notables.people.components import Edge, Name, Sense
from notables.people.senses import senses
from notables.records import Meaning, Mention, Topic
from notables.text import fold

Forms = Mapping[str, Sequence[Form]]
"""The forms of each name, by its id."""


def gather_names(
    topic: Topic,
    mentions: Sequence[Mention],
    entities: Mapping[str, str],
    meanings: Mapping[str, Sequence[Meaning]],
    linked: Mapping[str, Meaning],
    *,
    paper: bool,
) -> list[Name]:
    """The mentions gathered by their string, the entity that they link to and, unlike in the paper, their sense.

    ``entities`` has the entity of each link target, and ``linked`` those targets that the knowledge has.
    """
    sense_of = {} if paper else senses([mention for mention in mentions if not mention.link], topic)
    gathered = defaultdict(list)
    for mention in mentions:
        gathered[mention.name, entities.get(mention.link or ""), sense_of.get(mention)].append(mention)
    followed = {title for title, meaning in linked.items() if meaning.entity != title}
    redirects = {link.target for s in topic.sentences for link in s.links if link.redirect} - followed
    names = []
    for (text, entity, sense), own in gathered.items():
        is_known = text in meanings and not (sense and (sense.wording or sense.born))
        known = _candidates(text, meanings[text]) if is_known else []
        sole = linked.get(own[0].link or "") or (known[0] if len(known) == 1 and not entity and not sense else None)
        names.append(
            Name(
                id=short_hash(topic.id, text, entity or sense),
                text=text,
                mentions=tuple(own),
                entity=entity,
                candidates=frozenset(meaning.entity for meaning in known),
                redirect=entity in redirects,
                sense=sense or Sense(),
                life=(sole.born, sole.died) if sole else (None, None),
            )
        )
    return names


def _candidates(text: str, meanings: Sequence[Meaning]) -> list[Meaning]:
    """The known people who go by a name. For a bare one, only those with no longer name, such as Charlemagne.

    Where there are none, it is those of whom nothing says what they are, as in a table of only names and aliases.
    """
    full = parse(text).size > 1
    people = [m for m in meanings if m.person] or [m for m in meanings if m.person is None and not m.links]
    return [m for m in people if full or fold(m.name) == fold(text)]


def forms_in_topic(names: Sequence[Name], topic: Topic, *, paper: bool) -> Forms:
    """Each name's own forms and, unlike in the paper, those that it has only beside the topic's other names."""
    if paper:
        return {name.id: forms(name.text) for name in names}
    wordings = dict.fromkeys(name.wording for name in names)
    also_spelt, also_called = respellings(wordings), aliases(wordings)
    name_of = {mention: name.id for name in names for mention in name.mentions}
    mentions = sorted(name_of)
    said: dict[str, list[Form]] = defaultdict(list)
    for own in (married_forms(mentions, topic.sentences, topic.name), stated_forms(mentions, topic.sentences)):
        for mention, its_forms in own.items():
            said[name_of[mention]] += its_forms
    for mention, form in conferred_forms(mentions, topic.sentences):
        said[name_of[mention]].append(form)
    found = {name.id: _own_forms(name.wording) for name in names}
    two_ways = surnames_that_sound_alike(wordings)
    for name in names:
        if fold(name.wording) in two_ways:
            found[name.id] = [form for form in found[name.id] if form.rule != FormRule.TRANSLITERATION]
        if more := (*also_spelt.get(name.wording, ()), *also_called.get(name.wording, ()), *said.get(name.id, ())):
            found[name.id] = list({form.id: form for form in (*more, *found[name.id])}.values())
    return found


def _own_forms(wording: str) -> Sequence[Form]:
    """ "Cato the Elder" fits Marcus Porcius Cato, as "Cato" does. "Henry the Younger" does not fit any Henry."""
    parts = parse(wording)
    if parts.age and parts.core and not is_given_name(parts.core[-1]):
        plain = Form(" ".join(parts.core), FormRule.TITLES, True)
        return [*(form for form in forms(wording) if form.id != plain.id), plain]
    return forms(wording)


def proposed_edges(names: Sequence[Name], spelt: Forms) -> Iterator[Edge]:
    """What the queries of `cypher/merge` propose without knowledge, for a text that is in no graph."""
    linking, whole, shortened = defaultdict(list), defaultdict(list), defaultdict(list)
    for name in sorted(names, key=lambda name: name.id):
        if name.entity:
            linking[name.entity].append(name.id)
        for form in spelt[name.id]:
            if form.whole:
                whole[form.id].append(name.id)
            else:
                shortened[form.id].append((name.id, form.rule))
    for ids in linking.values():
        yield from (Edge(*pair, MergeRule.LINK) for pair in combinations(ids, 2))
    for form_id, ids in whole.items():
        yield from (Edge(*pair, MergeRule.SHARED_FORM) for pair in combinations(ids, 2))
        yield from (
            Edge(id, other, MergeRule.SHORT_NAME, how) for id, (other, how) in product(ids, shortened.get(form_id, ()))
        )
