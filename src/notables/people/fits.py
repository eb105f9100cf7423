"""The people whom a short name could stand for, once those are left out against whom the text speaks."""

from collections.abc import Container, Iterable, Mapping

from notables.names.aliases import well_known_forms
from notables.names.rules import SHORTENINGS, FormRule
from notables.names.sex import FEMALE, MALE, marital_title
from notables.people import full_names
from notables.people.choosing.fame import fame
from notables.people.choosing.options import Profile
from notables.people.choosing.story import Story
from notables.people.components import Component, Components, Edge
from notables.text import fold

MAX_NAMESAKES = 40
"""A short name is weighed against this many people at most, the most mentioned, to keep the time linear."""
_FAME_APART = 0.1
_FAMOUS = 0.6
_SURENESS: dict[str, int] = {rule: place for place, rule in enumerate(SHORTENINGS)}


def people_who_fit(
    short: Component,
    edges: Iterable[Edge],
    components: Components,
    story: Story | None,
    unsettled: Container[Component],
) -> dict[Component, Edge]:
    """Each person to whom one of the short name's edges leads, by their surest edge.

    The ``unsettled`` are no people yet. Without a ``story`` only the names count, as in the paper.
    """
    best: dict[Component, Edge] = {}
    for edge in sorted(edges, key=lambda edge: _SURENESS.get(edge.how, 0)):
        person = components.of[edge.other]
        if person is not short and person.mentions and person not in unsettled:
            best.setdefault(person, edge)
    if short.linked:  # A link has chosen among namesakes: "Augustus" is Octavian.
        best = {person: edge for person, edge in best.items() if edge.shortening.renames} or best
    if story and short.size > 1:
        best = _without_the_elder(short, _without_his_kinswomen(short, best))
    most_named = sorted(best, key=lambda person: -len(person.mentions))[:MAX_NAMESAKES]
    return {
        person: best[person]
        for person in most_named
        if not components.clash(short, person, whatever_the_names=best[person].shortening.renames)
        and not _vetoed(short, person, best[person], story)
    }


def _is_a_wife(person: Component) -> bool:
    return any(name.sense.wife for name in person.names)


def _without_his_kinswomen(short: Component, people: dict[Component, Edge]) -> dict[Component, Edge]:
    """Where there is a James Austen, "Mrs. J. Austen" is his wife, and not Jane."""
    if _is_a_wife(short) and any(Profile.of(person).sex == MALE for person in people):
        return {p: edge for p, edge in people.items() if _is_a_wife(p) or edge.how == FormRule.MARRIED}
    return people


def _without_the_elder(short: Component, people: dict[Component, Edge]) -> dict[Component, Edge]:
    """ "The younger Marius" is not the Marius whom the text knew first."""
    if full_names.generation(short) == "younger":
        earlier = [p for p in people if p.mentions[0] < short.mentions[0] and full_names.generation(p) != "younger"]
        elder = min(earlier, key=lambda person: person.mentions[0], default=None)
        return {person: edge for person, edge in people.items() if person is not elder}
    return people


def known_as(short: Component, people: Mapping[Component, Edge]) -> dict[Component, Edge]:
    """Of several people, the only one whose fame is the short name's: "Julius Caesar" is Caius, and not Lucius."""
    own, *theirs = fame([short, *people]).tolist()
    same = {person: edge for (person, edge), other in zip(people.items(), theirs, strict=True) if other == own > 0}
    return same if len(same) == 1 else {}


def _known_apart(short: Component, person: Component, how: str, story: Story) -> bool:
    """Andrew Jackson is famous in his own right, and is not Andrew Jackson Donelson, who is known too."""
    ours, theirs = ({form.id for name in c.names for form in well_known_forms(name.text)} for c in (short, person))
    listed = any(fold(name.text) in theirs for name in short.names)
    own, other = fame([short, person])
    if how == FormRule.FIRST_WORDS and _is_named_after(short, person, story):
        other = other or _FAMOUS
    return bool(own > other + _FAME_APART > _FAME_APART or (ours and theirs and ours.isdisjoint(theirs) and not listed))


def _is_named_after(short: Component, person: Component, story: Story) -> bool:
    """Whether a longer name that comes late is another's, as "C. Julius Caesar Octavianus" is.

    It is if it adds a Roman's name or one that the work has elsewhere. "Salvador Allende Gossens" only completes one.
    """
    added = {word for name in person.names for word in name.parts.stems[short.size :]}
    is_late = person.mentions[0].sentence - short.mentions[0].sentence > full_names.NEAR
    return is_late and any(word.endswith("us") or story.surnames[word] > len(person.mentions) for word in added)


def _vetoed(short: Component, person: Component, edge: Edge, story: Story | None) -> bool:
    if edge.how == FormRule.ALSO_CALLED:  # "Kim Fox (Tameka Empson)" is a part and its player.
        ours, theirs = (set().union(*(n.candidates for n in c.names if n.parts.size > 1)) for c in (short, person))
        return bool(ours and theirs) and ours.isdisjoint(theirs)
    if edge.shortening.kin_share and full_names.named_together(short, person):
        return True
    if not story:
        return False
    if edge.how == FormRule.MARRIED:
        return short.size > 1 and not _is_a_wife(short) and Profile.of(short).sex != FEMALE
    if edge.how == FormRule.PEERAGE:
        return not full_names.in_their_time(short, {person: edge}, story)
    if edge.how == FormRule.SURNAME:
        return full_names.comes_too_late(short, person)
    if edge.how in (FormRule.WELL_KNOWN, FormRule.SPELLING):
        return full_names.ages_apart(short, person, story)
    if _is_a_wife(short) and any(marital_title(mention.title) == "unmarried" for mention in person.mentions):
        return True
    if edge.shortening.kin_share and full_names.ages_apart(short, person, story) and fame([short])[0]:
        return True
    leads = short.mentions[0] < person.mentions[0] and len(short.mentions) > len(person.mentions)
    if (
        edge.shortening.kin_share
        and (edge.how != FormRule.TWO_WORDS or leads)
        and _known_apart(short, person, edge.how, story)
    ):
        return True
    return edge.shortening.kin_share and full_names.is_their_relative(short, person, edge.how, story)
