from .scoring import score_topics as score_topics
