"""Parents, spouses, siblings and successors, as the text states them."""

from notables.people.ties.statements import PARENT, SIBLING, SPOUSE, SUCCESSOR, find_ties

__all__ = ["PARENT", "SIBLING", "SPOUSE", "SUCCESSOR", "find_ties"]
