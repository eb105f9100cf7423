"""Parents, spouses, siblings and successors, as the text states them."""

from notables.people.ties.kinds import PARENT, SIBLING, SPOUSE, SUCCESSOR
from notables.people.ties.weighing import find_ties

__all__ = ["PARENT", "SIBLING", "SPOUSE", "SUCCESSOR", "find_ties"]
