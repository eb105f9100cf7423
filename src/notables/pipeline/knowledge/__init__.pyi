from .linking import link_sets as link_sets
from .lookup import Alias as Alias
from .lookup import aliases as aliases
from .lookup import has_knowledge as has_knowledge
from .lookup import meanings as meanings
from .lookup import resolve as resolve
