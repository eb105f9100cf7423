"""Who a person is, in a few of the text's own words: "Lord Protector, 1653–58", "Dutch admiral", "son of Oliver"."""

from notables.people.descriptions.choosing import ONLY_NAMED, describe_people
from notables.people.descriptions.relatives import relatives_of

__all__ = ["ONLY_NAMED", "describe_people", "relatives_of"]
