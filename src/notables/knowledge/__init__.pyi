from .records import Entity as Entity
from .records import Fact as Fact
from .records import Says as Says
from .table import read_entity_table as read_entity_table
