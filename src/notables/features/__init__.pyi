from .export import write_features as write_features
from .groups import GROUPS as GROUPS
from .groups import describe_topics as describe_topics
from .table import FeatureTable as FeatureTable
from .table import tabulate as tabulate
from .values import Aggregate as Aggregate
from .values import Level as Level
from .values import Recipe as Recipe
