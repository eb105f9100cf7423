from .derive import read_topics as read_topics
from .loading import load_topics as load_topics
from .mentions import mention_id as mention_id
