"""Which of a person's names to show."""

from collections import Counter
from collections.abc import Sequence

from notables.names.forms import forms
from notables.names.parts import parse
from notables.people.components import Name
from notables.records import Mention
from notables.text import fold


def name_to_show(mentions: Sequence[Mention], names: Sequence[Name]) -> str:
    """The commonest of the person's full names, in its most careful spelling: "Jörg Möller", not "Jorg Moller"."""
    uses = Counter(mention.name for mention in mentions)
    own = [text for text in uses if any(name.text == text for name in names)] or list(uses)
    telling = 3 if any(name.reign for name in names) else 2  # One of two "Henry III" needs his realm.
    best = max(own, key=lambda text: (min(parse(text).size, telling), uses[text]))
    if len(uses) == 1:
        return best
    [(usual, count)] = uses.most_common(1)
    if count >= 2 * uses[best] and not any(form.id == fold(usual) for text in own for form in forms(text)[1:]):
        best = usual  # "Charlemagne" is not short for "Charles the Great".
    spellings = {form.id for form in forms(best) if form.whole}
    alike = [text for text in own if any(form.whole and form.id in spellings for form in forms(text))]
    return max([best, *sorted(alike)], key=lambda text: (not text.isupper(), sum(not c.isascii() for c in text)))
