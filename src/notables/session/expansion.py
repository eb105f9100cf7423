"""Terms to add to a query: those that several fitting results agree on."""

from collections import Counter
from collections.abc import Iterable

from notables.session.terms import Terms, heaviest, mixed

EXPANSION_TERMS = 20
AGREEING = 3
"""How many results must have a term that the query lacks. Of fewer than four results, most must."""


def agreed_terms(query: Terms, results: Iterable[tuple[float, Terms]]) -> Terms:
    """The top terms of weighted results. A result of weight 0 can agree with others, but brings no terms of its own.

    A result has no say if it holds less than half as much of the query as the best one does. So pages on the causes of
    heart attacks add nothing to "civil war causes", however many of them there are. The weights add up to 1 at
    most, and to less where the results agree on little.
    """
    held = [(sum(share for name, share in query.items() if name in bag), weight, bag) for weight, bag in results if bag]
    most = max((share for share, _, _ in held), default=0.0)
    fitting = [(weight, bag) for share, weight, bag in held if 2 * share >= most - 1e-9]
    votes, needed = Counter(name for _, bag in fitting for name in bag), min(AGREEING, len(fitting) // 2 + 1)
    masses = mixed(fitting)
    whole = sum(heaviest(masses, EXPANSION_TERMS).values())
    agreed = (name for name, mass in masses.items() if mass and (votes[name] >= needed or name in query))
    return heaviest({name: masses[name] / whole for name in agreed}, EXPANSION_TERMS)
