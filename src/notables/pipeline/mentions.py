"""A topic's mentions, names, forms and links, on their way into the graph."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from notables.ids import short_hash
from notables.pages.stored import sentence_id
from notables.people.components import Name
from notables.people.corrections import Corrections
from notables.people.names_used import forms_in_topic, gather_names
from notables.pipeline.rewriting import Rewrite
from notables.pipeline.topics import Work
from notables.records import Meaning, Mention, Topic
from notables.store import fits


class Found(NamedTuple):
    """A topic with its names, before they are grouped."""

    work: Work
    topic: Topic
    names: list[Name]
    corrected: Corrections


def mention_id(topic: Topic, mention: Mention) -> str:
    return f"{_prefix(topic.id)}:{mention.sentence}:{mention.start}"


def mention_sentence(id: str) -> int:
    return int(id.split(":")[1])


_prefix = lru_cache(maxsize=256)(short_hash)


def find_names(
    topic: Topic,
    mentions: Sequence[Mention],
    meanings: Mapping[str, Sequence[Meaning]],
    linked: Mapping[str, Meaning],
    *,
    paper: bool,
) -> list[Name]:
    """The topic's names, with the entities that their links lead to."""
    entities = {m.link: entity for m in mentions if m.link and (entity := _entity(m.link, linked))}
    return gather_names(topic, mentions, entities, meanings, linked, paper=paper)


def _entity(title: str | None, linked: Mapping[str, Meaning]) -> str | None:
    if title is None or not fits(title):
        return None
    return linked[title].entity if title in linked else title


def write_names(store: Rewrite, found: Sequence[Found], linked: Mapping[str, Meaning]) -> dict[str, list[str]]:
    """Gives the ids of each topic's forms."""
    spelt: dict[str, list[str]] = defaultdict(list)
    rows: dict[str, list[dict[str, object]]] = defaultdict(list)
    for work, topic, names, _ in found:
        sentences = []
        for article, text in work.texts.items():
            sentences += [sentence_id(article, position) for position in range(len(text.sentences))]
            targets = {_entity(link.target, linked) for sentence in text.sentences for link in sentence.links}
            rows["Article-LINKS_TO-Entity"] += [{"src": article, "dst": target} for target in targets if target]
        forms = forms_in_topic(names, topic, paper=work.method.paper)
        for name in names:
            candidate = next(iter(name.candidates)) if len(name.candidates) == 1 else None
            rows["Name"].append(
                {
                    "id": name.id,
                    "text": name.text,
                    "mentions": len(name.mentions),
                    "entity": name.entity,
                    "candidate": candidate,
                }
            )
            rows["Topic-HAS_NAME-Name"].append({"src": topic.id, "dst": name.id})
            own = {form.id: form for form in forms[name.id] if fits(form.id)}
            spelt[topic.id] += own
            rows["Name-HAS_FORM-Form"] += [
                {"src": name.id, "dst": f.id, "rule": f.rule, "whole": f.whole} for f in own.values()
            ]
            for mention in name.mentions:
                id = mention_id(topic, mention)
                rows["Mention"].append(
                    {
                        "id": id,
                        "text": mention.name,
                        "title": mention.title,
                        "start": mention.start,
                        "stop": mention.end,
                        "link": mention.link,
                    }
                )
                rows["Sentence-HAS_MENTION-Mention"].append({"src": sentences[mention.sentence], "dst": id})
                rows["Mention-WRITTEN_AS-Name"].append({"src": id, "dst": name.id})
                if entity := _entity(mention.link, linked):
                    rows["Mention-LINKS_TO-Entity"].append({"src": id, "dst": entity})
    store.merge("Entity", _ends(rows["Article-LINKS_TO-Entity"] + rows["Mention-LINKS_TO-Entity"]))
    store.merge("Form", _ends(rows["Name-HAS_FORM-Form"]))
    for label in ("Name", "Mention"):
        store.create(label, rows.pop(label, []))
    for edge, edges in rows.items():
        store.link(edge, edges)
    return spelt


def _ends(edges: Iterable[Mapping[str, object]]) -> list[dict[str, object]]:
    return [{"id": id} for id in dict.fromkeys(edge["dst"] for edge in edges)]
