"""What a text may call a known person, worked out from their main name by the rules of `notables.names`."""

from notables.names.forms import forms
from notables.names.parts import parse
from notables.names.spelling import GIVEN_NAMES
from notables.text import fold

FAMOUS = 12
"""With this many sitelinks, a person can be meant by one word of their name that the text does not explain."""
VERY_FAMOUS = 60
"""With this many, that word may be their first name, as for Napoleon Bonaparte."""


def plain_name(name: str) -> str:
    """The name without its rank and realm, where that still tells more than one word would; else "".

    It is "Louis XIV" for "Louis XIV of France", and "Arthur Wellesley" for "Arthur Wellesley, 1st Duke of Wellington".
    """
    parts = parse(name)
    wanted = " ".join((*parts.core, *parts.numbers))
    if len(parts.stems) + len(parts.numbers) < 2 or not (parts.numbers or (parts.rank and parts.realm)):
        return ""
    words = name.replace(",", " ").split()
    runs = (" ".join(words[start:end]) for start in range(2) for end in range(start + 2, len(words) + 1))
    return next((run for run in runs if fold(run) == wanted and run != name), "")


def derived_forms(name: str, sitelinks: int) -> list[str]:
    """The ids of the other Forms under which a person of this name is a candidate.

    These are other spellings and shorter names. Single words count only for the famous, since thousands share each.
    """
    parts = parse(name)
    first = parts.stems[0] if len(parts.stems) > 1 else None
    middle, whole = parts.stems[1:-1], {form.id for form in forms(name) if form.whole}

    def wanted(form: str) -> bool:
        if form.startswith("~"):  # How the name sounds.
            return form in whole
        if " " in form:
            return len(form.partition(" ")[0]) > 1 or sitelinks >= FAMOUS  # "J. Smith"
        if parts.stems == (form,):  # "Heliocles" for "Heliocles I"; but there are hundreds of minor Henrys.
            return form not in GIVEN_NAMES or sitelinks >= FAMOUS
        return form not in middle and sitelinks >= (VERY_FAMOUS if form == first else FAMOUS)

    return [form.id for form in forms(name) if form.id != fold(name) and wanted(form.id)]
