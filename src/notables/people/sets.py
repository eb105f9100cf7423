"""Name sets: which of the proposed edges are kept, and whom each mention means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.rules import EQUALITIES, GIVEN_NAMES, SHORTENINGS, FormRule, Likeness, MergeRule
from notables.people import full_names
from notables.people.choosing.model import Chooser, shipped_chooser
from notables.people.choosing.options import Doubt, Options
from notables.people.choosing.story import Story
from notables.people.components import Component, Components, Edge, Name
from notables.people.groups import Grouping, Placement, grouping
from notables.people.subject import find_subject
from notables.records import Mention, Topic

MAX_NAMESAKES = 40
"""A short name is weighed against this many people at most, the most mentioned, to keep the time linear."""
_SURENESS: dict[str, int] = {rule: place for place, rule in enumerate(SHORTENINGS)}


def group_names(
    names: Sequence[Name],
    proposed: Iterable[Edge],
    topic: Topic,
    *,
    apart: Iterable[tuple[str, str]] = (),
    paper: bool = False,
    chooser: Chooser | None = None,
) -> Grouping:
    """Keep the edges that join one person's names, and give each mention to a person.

    Names of several words are joined by rule. Each mention of a bare name, or of one that fits several people, goes by
    the learnt choice or, with ``paper``, to the commonest. ``apart`` has pairs of name ids that nothing may join. The
    result does not depend on the order of ``proposed``.
    """
    grouper = Grouper(names, proposed, topic, apart, paper, chooser)
    grouper.settle(grouper.bare_doubts())
    return grouping(grouper.components, grouper.placements, grouper.story, grouper.subject)


class Grouper:
    """Settles all but the names of a single word, for which `bare_doubts` gives the questions."""

    def __init__(
        self,
        names: Sequence[Name],
        proposed: Iterable[Edge],
        topic: Topic,
        apart: Iterable[tuple[str, str]] = (),
        paper: bool = False,
        chooser: Chooser | None = None,
    ) -> None:
        self.components, self.paper, self.chooser = Components(names, apart), paper, chooser
        self.story = Story(topic, (mention for name in names for mention in name.mentions))
        self.placements: dict[Mention, Placement] = {}
        self._fits: dict[str, list[Edge]] = defaultdict(list)
        self._other_names: dict[str, list[Edge]] = defaultdict(list)
        self._shared: dict[Component, None] = {}

        self._join_equals({name.id: name for name in names}, proposed)
        self.subject = None if paper else find_subject(topic, names)
        if self.subject:
            self._join_unless_they_clash(self.subject.edges(), whatever_the_names=True)
        self._join_by_rule(self._fits, bare=False)
        # These may contradict the wording, so they wait until each name has been joined to its own longer forms.
        self._join_by_rule(self._other_names, bare=False)
        self._join_by_rule(self._other_names, bare=True)
        shared, self._shared = list(self._shared), {}
        self.settle(self._doubts(shared))
        if not paper:
            self._join_unless_they_clash(full_names.byname_edges(self.components, self.story))
        self.settle(self._doubts([c for c in self.components.all() if c.size <= 1 and not c.names[0].parts.core]))

    def options(self, doubts: Sequence[Doubt]) -> Options:
        return Options(self.story, doubts, self.subject and self.components.of[self.subject.names[0].id])

    def bare_doubts(self) -> list[Doubt]:
        return self._doubts([c for c in self.components.all() if c.size <= 1 and c.names[0].parts.core])

    def _join_equals(self, names: dict[str, Name], proposed: Iterable[Edge]) -> None:
        """Join the names that are said to be equal, and file the other edges for later."""
        of = self.components.of
        for edge in sorted(proposed, key=lambda edge: ((*EQUALITIES, edge.rule).index(edge.rule), edge.rule, edge)):
            name, other = names[edge.name], names[edge.other]
            told, other_told = (bool(n.entity or n.sense.realm) for n in (name, other))
            if edge.rule == MergeRule.SHARED_FORM and told != other_told:
                # The name without a link or a realm may fit several that have one.
                edge = Edge(other.id, name.id, edge.rule) if told else edge
                self._fits[edge.name].append(edge)
            elif edge.rule not in EQUALITIES:
                later = edge.shortening.renames if name.parts.size > 1 else edge.how == FormRule.SPELLING
                (self._other_names if later else self._fits)[edge.name].append(edge)
            elif edge.rule == MergeRule.CORRECTION or not self.components.clash(
                of[name.id], of[other.id], whatever_the_names=edge.rule == MergeRule.LINK
            ):
                self.components.join(edge)

    def _join_unless_they_clash(self, edges: Iterable[Edge], *, whatever_the_names: bool = False) -> None:
        of = self.components.of
        for edge in edges:
            if not self.components.clash(of[edge.name], of[edge.other], whatever_the_names=whatever_the_names):
                self.components.join(edge)

    def _join_by_rule(self, edges: dict[str, list[Edge]], *, bare: bool) -> None:
        """Join each short name that fits one person, and set aside those that fit several."""

        def is_renamed(component: Component) -> bool:
            return any(edge.shortening.renames for name in component.names for edge in edges.get(name.id, ()))

        for short in sorted((c for c in self.components.all() if (c.size <= 1) == bare), key=is_renamed):
            if not short.mentions or short in self._shared or not (people := self._fitting(short, edges)):
                continue
            if not self.paper and not full_names.in_their_time(short, people, self.story):
                continue
            if len(people) == 1 or (not bare and full_names.one_person(people, self.components)):
                for edge in people.values():
                    self.components.join(edge)
            elif not bare and edges is self._fits and not short.linked:
                self._shared[short] = None

    def _fitting(self, short: Component, edges: dict[str, list[Edge]]) -> dict[Component, Edge]:
        """The people whom the component's fullest names could stand for, each by their surest edge."""
        own = [
            edge
            for name in short.names
            for edge in edges.get(name.id, ())
            if name.parts.size == short.size or edge.how == FormRule.ALSO_CALLED
        ]
        best: dict[Component, Edge] = {}
        for edge in sorted(own, key=lambda edge: _SURENESS.get(edge.how, 0)):
            person = self.components.of[edge.other]
            if person is not short and person.mentions and person not in self._shared:
                best.setdefault(person, edge)
        if short.linked:  # A link has chosen among namesakes: "Augustus" is Octavian.
            best = {person: edge for person, edge in best.items() if edge.shortening.renames} or best
        most_named = sorted(best, key=lambda person: -len(person.mentions))[:MAX_NAMESAKES]
        return {person: best[person] for person in most_named if not self._vetoed(short, person, best[person])}

    def _vetoed(self, short: Component, person: Component, edge: Edge) -> bool:
        if self.components.clash(short, person, whatever_the_names=edge.shortening.renames):
            return True
        if edge.how == FormRule.ALSO_CALLED:  # "Kim Fox (Tameka Empson)" is a part and its player.
            ours, theirs = (set().union(*(n.candidates for n in c.names if n.parts.size > 1)) for c in (short, person))
            return bool(ours and theirs) and ours.isdisjoint(theirs)
        if edge.how == FormRule.PEERAGE:
            return not self.paper and not full_names.in_their_time(short, {person: edge}, self.story)
        if edge.how == FormRule.SURNAME:
            return not self.paper and full_names.comes_too_late(short, person)
        if edge.shortening.kin_share and full_names.named_together(short, person):
            return True
        if edge.how in (FormRule.WELL_KNOWN, FormRule.SPELLING):
            return full_names.ages_apart(short, person, self.story)
        return (
            edge.shortening.kin_share
            and not self.paper
            and full_names.is_their_relative(short, person, edge.how, self.story)
        )

    def _doubts(self, shorts: Sequence[Component]) -> list[Doubt]:
        """Join those of the short names that leave no doubt, and give the rest."""
        for short in shorts:
            if short.mentions and (edge := self._certain(short)):
                self.components.join(edge)
        fitting = {short: self._fitting(short, self._fits) for short in shorts if short.mentions and not short.linked}
        doubts = []
        for short, people in fitting.items():
            if fits := {p: edge.shortening.likeness for p, edge in people.items() if not fitting.get(p)}:
                sure = short.size > 1 or any(_is_theirs(short, edge) for edge in people.values())
                doubts.append(Doubt(short, fits, open=not sure))
        return doubts

    def _certain(self, short: Component) -> Edge | None:
        people = self._fitting(short, self._fits)
        if target := next((name.entity for name in short.names if name.entity), None):
            people = {person: edge for person, edge in people.items() if _may_be(person, edge, target)}
        elif not self.paper and short.size <= 1:
            people = people if all(_is_theirs(short, edge) for edge in people.values()) else {}
        return next(iter(people.values())) if len(people) == 1 else None

    def settle(self, doubts: Sequence[Doubt]) -> None:
        """Give each mention in doubt to a person. Those that are nobody's stay with their short name."""
        if not doubts:
            return
        chosen = _commonest(doubts) if self.paper else self._likeliest(doubts)
        for short, fits, _ in doubts:
            edge = self._fitting(short, self._fits).get(next(iter(fits))) if len(fits) == 1 else None
            if edge and all(chosen[mention].people[0] is not short for mention in short.mentions):
                self.placements |= {mention: chosen.pop(mention)._replace(rule="name") for mention in short.mentions}
                self.components.join(edge)
            else:
                short.mentions = []
        for mention, placement in chosen.items():
            placement.people[0].mentions.append(mention)
        for person in {placement.people[0] for placement in chosen.values()}:
            person.mentions.sort()
        self.placements |= chosen

    def _likeliest(self, doubts: Sequence[Doubt]) -> dict[Mention, Placement]:
        options = self.options(doubts)
        chances = (self.chooser or shipped_chooser()).chances(options)
        order = np.lexsort((-chances, options.question))
        people = [options.people[person] for person in options.person[order].tolist()]
        starts, best = options.starts.tolist(), order[options.starts]
        return {
            self.story.mentions[number]: Placement("context", round(chance, 3), people[start:stop][:3])
            for number, chance, start, stop in zip(
                options.mention[best].tolist(), chances[best].tolist(), starts, [*starts[1:], len(people)], strict=True
            )
        }


def _is_theirs(short: Component, edge: Edge) -> bool:
    """Whether the text itself gives the person this bare name. A peerage passes to others all the same."""
    return edge.how in ("", FormRule.ALSO_CALLED) and bool(short.names[0].parts.core)


def _commonest(doubts: Sequence[Doubt]) -> dict[Mention, Placement]:
    """The paper's rule. Someone whose surname it is comes before anyone whose given name it is."""
    chosen: dict[Mention, Placement] = {}
    for short, fits, _ in doubts:
        people = sorted(fits, key=lambda person: (fits[person] in GIVEN_NAMES, -len(person.mentions)))
        share = len(people[0].mentions) / sum(len(person.mentions) for person in people)
        chosen |= dict.fromkeys(short.mentions, Placement("commonest", round(share, 3), people))
    return chosen


def _may_be(person: Component, edge: Edge, target: str) -> bool:
    """Whether a bare name that links to this page can be the person: the page's title must agree with their names."""
    title = target.replace("_", " ").partition(" (")[0]
    if edge.shortening.renames or parse(title).size <= 1:
        return edge.shortening.likeness not in (*GIVEN_NAMES, Likeness.WITHOUT_NUMBER)
    titled = {form.id for form in forms(title) if " " in form.id}
    return any(
        not cannot_be_one(name.parts, parse(title)) and any(form.id in titled for form in forms(name.text))
        for name in person.names
    )
