"""Name sets: which of the proposed edges are kept, and whom each mention means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from notables.names.parts import could_shorten
from notables.names.rules import FormRule
from notables.people.components import Component, Components, Edge, Name
from notables.people.context import FITS, SAME_NAME, Eras, Fit, timeliness
from notables.people.groups import Group, Grouping, set_ids
from notables.people.reigns import YEARS_APART
from notables.records import Choice, Mention, Sentence

CORRECTION, LINK, SHARED_FORM = "correction", "link", "shared-form"
STRAY_MENTIONS = 2
"""So many uses of a surname outside its bearer's time, as in "Pascal's triangle", make no second person."""
FULL_NAME_VOTES = 3
"""For a name of several words, one mention in the person's time outweighs almost so many outside it."""
MAX_NAMESAKES = 40
"""A short name is weighed against this many people at most, the most mentioned, to keep the time linear."""
_RENAMED = (FormRule.ALSO_CALLED, FormRule.WELL_KNOWN)
"""These may contradict the wording, as "James VI" does "James I", so they wait until each name has its own kin."""


def group_names(
    names: Sequence[Name],
    proposed: Iterable[Edge],
    sentences: Sequence[Sentence],
    *,
    topic_id: str = "",
    title: str = "",
    apart: Iterable[tuple[str, str]] = (),
    paper: bool = False,
) -> Grouping:
    """Keep the edges that join one person's names. The result does not depend on the order of ``proposed``.

    Corrections, links and shared forms say that two names are equal, and are tried in that order. Every other edge
    leads from a short name to a person whom it fits. A short name that fits several joins none: each of its mentions
    goes by context or, with ``paper``, to the commonest.
    """
    components = Components(names, apart)
    by_id = {name.id: name for name in names}
    equal = (CORRECTION, LINK, SHARED_FORM)
    fits: dict[str, list[Edge]] = defaultdict(list)
    other_names: dict[str, list[Edge]] = defaultdict(list)
    for edge in sorted(proposed, key=lambda edge: ((*equal, edge.rule).index(edge.rule), edge.rule, edge)):
        name, other = by_id[edge.name], by_id[edge.other]
        if edge.rule == SHARED_FORM and bool(name.entity) != bool(other.entity):
            # The name without a link may fit several that have one.
            edge = Edge(other.id, name.id, edge.rule) if name.entity else edge
            fits[edge.name].append(edge)
        elif edge.how in (_RENAMED if name.parts.size > 1 else (FormRule.SPELLING,)):
            other_names[edge.name].append(edge)
        elif edge.rule not in equal:
            fits[edge.name].append(edge)
        elif edge.rule == CORRECTION or not components.clash(
            components.of[name.id], components.of[other.id], whatever_the_names=edge.rule == LINK
        ):
            components.join(edge)
    placer = _Placer(components, Eras(sentences), paper)
    placer.place_all(fits, bare=False)
    placer.place_all(other_names, bare=False)
    placer.place_all(other_names, bare=True)
    placer.place_all(fits, bare=True)
    return Grouping(placer.groups(topic_id), components.edges)


class _Placer:
    def __init__(self, components: Components, eras: Eras, paper: bool) -> None:
        self.components, self.eras, self.paper = components, eras, paper
        self.placed: dict[Mention, tuple[str, str]] = {}
        """A name of the person to whom each mention of an ambiguous name went, and by what rule."""
        self.emptied: set[Component] = set()
        self.years: dict[Component, set[int]] = {}

    def place_all(self, fits: dict[str, list[Edge]], *, bare: bool) -> None:
        def is_renamed(component: Component) -> bool:
            return any(edge.how in _RENAMED for name in component.names for edge in fits[name.id])

        for component in sorted(self.components.all(), key=is_renamed):
            if self.components.of[component.names[0].id] is component and (component.size <= 1) == bare:
                self._place(component, [edge for name in component.names for edge in fits[name.id]])

    def _place(self, short: Component, edges: list[Edge]) -> None:
        if not edges or short in self.emptied or not (people := self._fitting(short, edges)):
            return
        mentions = [mention for mention in short.mentions if mention not in self.placed]
        verdicts = [{p: self._reaches(p, mention, edge) for p, edge in people.items()} for mention in mentions]
        reached = [[person for person in people if verdict[person]] for verdict in verdicts]
        votes = sum(map(bool, reached))
        against = sum(all(answer is False for answer in verdict.values()) for verdict in verdicts)
        presumed = any(_fit(edge).presumed for edge in people.values())
        if presumed and short.size == 1 and (votes or any(edge.how == "surname" for edge in people.values())):
            against -= STRAY_MENTIONS
        mostly = votes * (1 if short.size == 1 else FULL_NAME_VOTES) > against or (presumed and not against)
        if short.size > 1 and not mostly:
            return
        if mostly and (len(people) == 1 or (short.size > 1 and self._one_person(people))):
            for edge in people.values():
                self.components.join(edge)
        elif not any(name.entity for name in short.names):
            for mention, near in zip(mentions, reached, strict=True):
                if choices := near or (list(people) if mostly else []):
                    self._resolve(mention, {person: people[person] for person in choices})
            if all(mention in self.placed for mention in mentions):
                self.emptied.add(short)

    def _fitting(self, short: Component, edges: list[Edge]) -> dict[Component, Edge]:
        """The people whom the component's fullest names could stand for, each by their best edge."""
        fullest = {name.id for name in short.names if name.parts.size == short.size}
        best: dict[Component, Edge] = {}
        for edge in sorted(edges, key=lambda edge: -_fit(edge).weight):
            person = self.components.of[edge.other]
            if (
                (edge.name in fullest or edge.how == FormRule.ALSO_CALLED)
                and person is not short
                and person not in self.emptied
            ):
                best.setdefault(person, edge)
        if any(name.entity for name in short.names):  # A link has chosen among namesakes: "Augustus" is Octavian.
            best = {person: edge for person, edge in best.items() if edge.how in _RENAMED} or best
        most_named = sorted(best, key=lambda person: -len(person.presence.named))[:MAX_NAMESAKES]
        return {
            person: best[person]
            for person in most_named
            if not self.components.clash(short, person, whatever_the_names=best[person].how in _RENAMED)
            and not _named_together(short, person, best[person])
            and not (best[person].how in (FormRule.WELL_KNOWN, FormRule.SPELLING) and self._ages_apart(short, person))
        }

    def _ages_apart(self, first: Component, second: Component) -> bool:
        """However near in the text, the Frederick II of 1250 is not Frederick the Great."""
        pairs = product(self._years(first), self._years(second))
        return min((abs(ours - theirs) for ours, theirs in pairs), default=0) > YEARS_APART

    def _reaches(self, person: Component, mention: Mention, edge: Edge) -> bool | None:
        return self.paper or person.presence.reaches(mention, _fit(edge), self.eras)

    def _one_person(self, people: Iterable[Component]) -> bool:
        """As "Philip II Augustus" and "Philip II of France" are, once "Philip II" fits both."""
        return all(
            not self.components.clash(first, second)
            and all(could_shorten(a.parts, b.parts) for a, b in product(first.names, second.names))
            for first, second in combinations(people, 2)
        )

    def _resolve(self, mention: Mention, people: dict[Component, Edge]) -> None:
        if self.paper:
            person = max(people, key=lambda person: (_fit(people[person]).weight, len(person.presence.named)))
        else:
            year = self.eras.beside(mention) if len(people) > 1 else None
            person = max(
                people, key=lambda p: p.presence.pull(mention, _fit(people[p])) * timeliness(year, self._years(p))
            )
            person.presence.echo(mention)
        self.placed[mention] = person.names[0].id, "commonest" if self.paper else "context"

    def _years(self, person: Component) -> set[int]:
        """Those written beside the person's own names."""
        if person not in self.years:
            self.years[person] = set(filter(None, map(self.eras.beside, person.mentions)))
        return self.years[person]

    def groups(self, topic_id: str) -> list[Group]:
        given: dict[Component, dict[Mention, Choice]] = defaultdict(dict)
        for mention, component in sorted((m, c) for c in self.components.all() for m in c.mentions):
            name, rule = self.placed.get(mention, (component.names[0].id, "name"))
            given[self.components.of[name]][mention] = Choice(rule)
        ids = set_ids(topic_id, map(list, given.values()))
        return [Group(id, person.names, own) for id, (person, own) in zip(ids, given.items(), strict=True)]


def _fit(edge: Edge) -> Fit:
    return FITS.get(edge.how, SAME_NAME)


def _named_together(short: Component, person: Component, edge: Edge) -> bool:
    """ "John Adams and John Quincy Adams" are two: no sentence writes one person's full name in two ways."""
    if edge.how not in ("two words", "first words", "last words", "generation", FormRule.SPELLING):
        return False
    return not {sentence for sentence, _ in short.presence.named}.isdisjoint(s for s, _ in person.presence.named)
