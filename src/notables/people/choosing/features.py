"""What speaks for each option of a mention. The chooser has a weight for each feature, in this order."""

from notables.people.choosing.anchors import Anchors
from notables.people.choosing.kin_features import kin
from notables.people.choosing.options import Options
from notables.people.choosing.passage_features import company, nearness, runs, years
from notables.people.choosing.person_features import headings, prominence, renown, titles, wording
from notables.people.choosing.story import Numbers
from notables.people.choosing.stretches import stretches, succession


def features(options: Options) -> dict[str, Numbers]:
    """Each feature by name, with a value for each row of the options."""
    anchors = Anchors(options)
    groups = (nearness, kin, runs, stretches, succession, prominence, renown, years, wording, titles, headings, company)
    return {name: values for group in groups for name, values in group(options, anchors)}
