"""Who the people of a topic are, where no link says so.

Each entity that goes by a set's fullest known name gets a weight: how often links use that name for it, times how
well its life fits the years near the mentions, times whether it belongs to the topic. "Someone else of that name"
has a weight too, since most people are in no knowledge base. A set is linked only if one entity has most of the sum.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from notables.knowledge.lookup import resolve
from notables.names.parts import cannot_be_one, parse
from notables.people.context import Eras
from notables.records import Meaning, NameSet, Topic
from notables.store import Store, seek
from notables.text import fold, title_key

LEAST_SHARE = 0.75
SITELINKS_A_LINK = 20
"""An entity without links has the weight of one, and of one more for so many sitelinks."""
ALIVE, LONG_DEAD, UNBORN = 4.0, 0.4, 0.1
"""Life dates multiply a weight by this. The dead are often looked back on; the unborn are named only as historians."""
ON_TOPIC = 4.0
SOMEONE_ELSE = {"bare": 10.0, "numbered": 2.0, "shared": 2.0, "own": 0.6, "two words": 0.3, "more": 0.1}
"""By the kind of name: "Henry"; "Henry II"; one whose page is "John Gibson (sculptor)", which shows that there are
others; "Charlemagne"; "Henry Moore"; "Henry II of France"."""
FULLER_UNKNOWN = 5.0
"""Someone else is this much likelier if the text has a fuller name than the knowledge: "John Quincy Adams"."""

_LIFE, _LOOKED_BACK_ON, _MENTIONS_DATED = 85, 40, 10
_PAGE_LINKS = """UNWIND $ids AS key MATCH (e:Entity {id: key})<-[:ABOUT]-(a:Article)-[:LINKS_TO]->(other:Entity)
    WHERE a.id STARTS WITH 'about:' RETURN key, other.id AS other"""
_DESCRIPTIONS = "UNWIND $ids AS key MATCH (e:Entity {id: key}) RETURN key, e.description AS description"


class Candidate(NamedTuple):
    meaning: Meaning
    prior: float
    life: float


class Choice(NamedTuple):
    """The entities that a name set may be, and the weight of all that it could be besides."""

    candidates: list[Candidate]
    rest: float

    def decide(self, on_topic: set[str]) -> tuple[str, str] | None:
        """The entity, and the least evidence that suffices for it."""
        priors = [c.prior for c in self.candidates]
        dated = [c.prior * c.life for c in self.candidates]
        placed = [c.prior * c.life * (ON_TOPIC if c.meaning.entity in on_topic else 1) for c in self.candidates]
        best = placed.index(max(placed))
        meaning = self.candidates[best].meaning
        steps = {"anchor prior" if meaning.links else "name": priors, "life dates": dated, "topic": placed}
        enough = [rule for rule, weights in steps.items() if weights[best] >= LEAST_SHARE * (sum(weights) + self.rest)]
        return (meaning.entity, enough[0]) if "topic" in enough else None


def link_sets(store: Store, topic: Topic, meanings: Mapping[str, Sequence[Meaning]]) -> dict[str, tuple[str, str]]:
    """The entity and the rule for each name set that has no entity yet and can be given one.

    ``meanings`` are those of the sets' variants. Only knowledge is read from the graph, never another topic.
    """
    eras, taken = Eras(topic.sentences), {s.entity for s in topic.name_sets if s.entity}
    choices = {s.id: c for s in topic.name_sets if s.entity is None and (c := _choice(s, meanings, eras))}
    links = {id: link for id, choice in choices.items() if (link := choice.decide(set()))}
    if doubtful := {id: choice for id, choice in choices.items() if id not in links}:
        candidates = {c.meaning.entity for choice in doubtful.values() for c in choice.candidates}
        on_topic = _on_topic(store, topic, candidates, taken | {entity for entity, _ in links.values()})
        links |= {id: link for id, choice in doubtful.items() if (link := choice.decide(on_topic))}
    return _one_set_each(topic, {id: link for id, link in links.items() if link[0] not in taken})


def _choice(name_set: NameSet, meanings: Mapping[str, Sequence[Meaning]], eras: Eras) -> Choice | None:
    variants = sorted(name_set.variants, key=lambda name: (-parse(name).size, name))
    fullest = parse(variants[0]).size
    known = [name for name in variants if meanings.get(name)]
    # A bare name says nothing about someone whom the text also gives a full one, unless it is a name by itself.
    full = (name for name in known if parse(name).size >= min(fullest, 2))
    if (name := next(full, None) or next((n for n in known if _stands_alone(n, variants, meanings[n])), None)) is None:
        return None
    years = [year for mention in name_set.mentions[:_MENTIONS_DATED] if (year := eras.at(mention.sentence))]
    candidates, rest = [], 0.0
    for meaning in _without_doubles(meanings[name]):
        prior = max(meaning.links, 1) + meaning.sitelinks / SITELINKS_A_LINK
        if meaning.person is False or (meaning.person is None and fullest < 2):
            rest += prior
        elif not any(_contradicts(variant, meanings.get(variant, ()), meaning) for variant in variants):
            candidates.append(Candidate(meaning, prior, _life_fit(meaning, years)))
    if not candidates:
        return None
    fuller = min(fullest, 2) <= parse(name).size < fullest
    someone_else = SOMEONE_ELSE[_kind(name, candidates)] * (FULLER_UNKNOWN if fuller else 1)
    return Choice(candidates, rest + someone_else)


def _stands_alone(name: str, variants: Sequence[str], bearers: Sequence[Meaning]) -> bool:
    """As "Charlemagne" beside "Charles the Great": it is someone's whole name, and no part of the others."""
    form = fold(name)
    in_others = any(form in fold(other).split() for other in variants if parse(other).size > 1)
    return not in_others and any(fold(bearer.name) == form for bearer in bearers)


def _contradicts(variant: str, bearers: Sequence[Meaning], meaning: Meaning) -> bool:
    """A name that the entity is known by is its own, however unlike its main one: "Octavian" for "Augustus"."""
    own = any(bearer.entity == meaning.entity for bearer in bearers)
    return not own and cannot_be_one(parse(variant), parse(meaning.name))


def _without_doubles(meanings: Sequence[Meaning]) -> list[Meaning]:
    """Two entities of one name and year of birth are one person, whom a table and a page have under different ids."""
    kept: dict[int | str, Meaning] = {}
    for meaning in sorted(meanings, key=lambda m: (-m.links, m.died is None, m.entity)):
        first = kept.setdefault(key := meaning.born or meaning.entity, meaning)
        kept[key] = first._replace(sitelinks=max(first.sitelinks, meaning.sitelinks))
    return list(kept.values())


def _kind(name: str, candidates: Sequence[Candidate]) -> str:
    parts = parse(name)
    if parts.size > 1 and any(c.meaning.entity.endswith(")") for c in candidates):
        return "shared"
    if parts.size > 2:
        return "more"
    if parts.size == 2:
        return "numbered" if parts.numbers else "two words"
    return "own" if any(fold(c.meaning.name) == fold(name) for c in candidates) else "bare"


def _life_fit(meaning: Meaning, years: Sequence[int]) -> float:
    if not years or not (known := meaning.born or meaning.died):
        return 1.0
    born, died = meaning.born or known - _LIFE, meaning.died or known + _LIFE
    if any(born <= year <= died for year in years):
        return ALIVE
    if max(years) < born:
        return UNBORN
    return 1.0 if any(born <= year <= died + _LOOKED_BACK_ON for year in years) else LONG_DEAD


def _on_topic(store: Store, topic: Topic, candidates: set[str], people: set[str]) -> set[str]:
    """Those whose name or description has the concept, or whose page and the topic's or its people's are linked."""
    titles = [topic.concept, *(article.title for article in topic.articles)]
    context = people | {meaning.entity for meaning in resolve(store, map(title_key, titles)).values()}
    concept = f" {fold(topic.concept)} "
    described = seek(store, _DESCRIPTIONS, candidates)
    found = {row["key"] for row in described if concept in f" {fold(row['key'])} {fold(row['description'] or '')} "}
    for row in seek(store, _PAGE_LINKS, candidates | context):
        for one, other in ((row["key"], row["other"]), (row["other"], row["key"])):
            if one in candidates and other in context and one != other:
                found.add(one)
    return found


def _one_set_each(topic: Topic, links: dict[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    """Where two sets would get one entity, the one with the fuller name does. If neither is fuller, neither does."""
    sizes = {s.id: max(parse(name).size for name in s.variants) for s in topic.name_sets if s.id in links}
    claims = Counter((entity, sizes[id]) for id, (entity, _) in links.items())
    fullest = dict(sorted(claims))
    return {id: link for id, link in links.items() if sizes[id] == fullest[link[0]] and claims[link[0], sizes[id]] == 1}
