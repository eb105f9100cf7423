"""One person across topics: which name sets of a whole library are one human. No graph is used here."""

from notables.people.persons.joining import Member, join_bare, join_named, person_id, persons_of
from notables.people.persons.profiles import BARE, CALLED, Mark, Profile, profiles_of
from notables.people.persons.shipped import commonness

__all__ = [
    "BARE",
    "CALLED",
    "Mark",
    "Member",
    "Profile",
    "commonness",
    "join_bare",
    "join_named",
    "person_id",
    "persons_of",
    "profiles_of",
]
