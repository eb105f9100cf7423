"""Name sets: which of the proposed edges are kept, and whom each mention means."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.rules import EQUALITIES, GIVEN_NAMES, FormRule, Likeness, MergeRule
from notables.names.sex import FEMALE, sex_of_title
from notables.people import full_names
from notables.people.choosing.model import Chooser, calibrated, shipped_chooser
from notables.people.choosing.options import Doubt, Options, Profile
from notables.people.choosing.story import Story
from notables.people.components import Component, Components, Edge, Name
from notables.people.fits import known_as, people_who_fit
from notables.people.groups import Grouping, Placement, grouping
from notables.people.styles import style_edges
from notables.people.subject import find_subject
from notables.records import Mention, Topic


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
    if not paper:
        grouper.join_unless_they_clash(list(style_edges(grouper.components)))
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
            self.join_unless_they_clash(self.subject.edges(), whatever_the_names=True)
        self._join_by_rule(self._fits, bare=False)
        # These may contradict the wording, so they wait until each name has been joined to its own longer forms.
        self._join_by_rule(self._other_names, bare=False)
        self._join_by_rule(self._other_names, bare=True)
        shared, self._shared = list(self._shared), {}
        self.settle(self._doubts(shared))
        if not paper:
            self.join_unless_they_clash(full_names.byname_edges(self.components, self.story))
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
            if edge.rule == MergeRule.SHARED_FORM and name.parts.age != other.parts.age:
                plain, told = sorted((name, other), key=lambda name: name.parts.age)
                how = FormRule.OWN_NAME if plain.parts.size == 1 else FormRule.STYLE
                self._fits[plain.id].append(Edge(plain.id, told.id, MergeRule.SHORT_NAME, how))
            elif edge.rule == MergeRule.SHARED_FORM and _is_told_apart(name) != _is_told_apart(other):
                told, plain = (name, other) if _is_told_apart(name) else (other, name)
                self._fits[plain.id].append(Edge(plain.id, told.id, edge.rule))
            elif edge.rule not in EQUALITIES:
                later = edge.shortening.renames if name.parts.size > 1 else edge.how == FormRule.SPELLING
                (self._other_names if later else self._fits)[edge.name].append(edge)
            elif edge.rule == MergeRule.CORRECTION or not self.components.clash(
                of[name.id], of[other.id], whatever_the_names=edge.rule == MergeRule.LINK
            ):
                self.components.join(edge)

    def join_unless_they_clash(self, edges: Iterable[Edge], *, whatever_the_names: bool = False) -> None:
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
            if len(people) > 1 and not self.paper and not bare and full_names.stands_alone(short, people):
                people = known_as(short, people) or people
            if len(people) == 1 or (not bare and full_names.one_person(people, self.components)):
                for edge in people.values():
                    self.components.join(edge)
            elif not bare and edges is self._fits and not self._is_someone(short, people):
                self._shared[short] = None

    def _is_someone(self, short: Component, people: Collection[Component]) -> bool:
        """Whether a name that fits several people is one person's all the same, and so is not shared out among them."""
        return short.linked or self._is_the_subject(short) or full_names.stands_alone(short, people)

    def _is_the_subject(self, person: Component) -> bool:
        return self.subject is not None and self.components.of[self.subject.names[0].id] is person

    def _fitting(self, short: Component, edges: dict[str, list[Edge]]) -> dict[Component, Edge]:
        """The people whom the component's fullest names could stand for, each by their surest edge."""
        if len(short.names) == 1 and short.names[0].id not in edges:
            return {}
        own = [
            edge
            for name in short.names
            for edge in edges.get(name.id, ())
            if name.parts.size == short.size or edge.how == FormRule.ALSO_CALLED
        ]
        if self._is_the_subject(short):  # The opening has the name in full, so a longer one is a child's.
            own = [edge for edge in own if edge.how not in (FormRule.GENERATION, FormRule.FIRST_WORDS)]
        return (
            people_who_fit(short, own, self.components, None if self.paper else self.story, self._shared) if own else {}
        )

    def _doubts(self, shorts: Sequence[Component]) -> list[Doubt]:
        """Join those of the short names that leave no doubt, and give the rest."""
        for short in shorts:
            if short.mentions and self._may_be_certain(short) and (edge := self._certain(short)):
                self.components.join(edge)
        fitting = {short: self._fitting(short, self._fits) for short in shorts if short.mentions and not short.linked}
        doubts = []
        for short, people in fitting.items():
            if fits := {p: edge.shortening.likeness for p, edge in people.items() if not fitting.get(p)}:
                sure = short.size > 1 or any(_is_theirs(short, edge) for edge in people.values())
                wives = frozenset(p for p in fits if people[p].how == FormRule.MARRIED)
                doubts.append(Doubt(short, fits, open=not sure, wives=wives))
        return doubts

    def _may_be_certain(self, short: Component) -> bool:
        """A quick test, which most bare names fail: only a link or the text's own word makes one certain."""
        edges = (edge for name in short.names for edge in self._fits.get(name.id, ()))
        return self.paper or short.size > 1 or short.linked or any(_is_theirs(short, edge) for edge in edges)

    def _certain(self, short: Component) -> Edge | None:
        people = self._fitting(short, self._fits)
        if target := next((name.entity for name in short.names if name.entity), None):
            people = {person: edge for person, edge in people.items() if _may_be(person, edge, target)}
        elif not self.paper and short.size <= 1:
            titles = {mention.title for mention in short.mentions}
            theirs = (_is_theirs(short, edge) and all(map(Profile.of(p).allows, titles)) for p, edge in people.items())
            people = people if all(theirs) else {}
        return next(iter(people.values())) if len(people) == 1 else None

    def settle(self, doubts: Sequence[Doubt]) -> None:
        """Give each mention in doubt to a person. Those that are nobody's stay with their short name."""
        if not doubts:
            return
        chosen = _commonest(doubts) if self.paper else self._likeliest(doubts)
        for short, fits, *_ in doubts:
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
        confidences = calibrated(chances[best]).round(3).tolist()
        return {
            self.story.mentions[number]: Placement("context", confidence, people[start:stop][:3])
            for number, confidence, start, stop in zip(
                options.mention[best].tolist(), confidences, starts, [*starts[1:], len(people)], strict=True
            )
        }


def _is_told_apart(name: Name) -> bool:
    """Whether something tells it from others who are written alike. The same name without that may fit several."""
    is_a_peeress = name.parts.size == 1 and sex_of_title(name.parts.rank) == FEMALE  # The Comtesse de Noailles
    return bool(name.entity or name.sense.realm or name.sense.born or is_a_peeress)


def _is_theirs(short: Component, edge: Edge) -> bool:
    """Whether the text itself gives the person this bare name. A peerage passes to others all the same."""
    return edge.how in ("", FormRule.ALSO_CALLED) and bool(short.names[0].parts.core)


def _commonest(doubts: Sequence[Doubt]) -> dict[Mention, Placement]:
    """The paper's rule. Someone whose surname it is comes before anyone whose given name it is."""
    chosen: dict[Mention, Placement] = {}
    for short, fits, *_ in doubts:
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
