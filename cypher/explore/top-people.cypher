// The top people of a topic
// $topic: a topic's name, such as an article's title
// $limit = 25: the most rows
MATCH path = (:Topic {id: $topic})-[:HAS_SET]->(p:NameSet)
RETURN p.rank AS rank, p.name AS person, p.score AS score, p.selected AS selected, path
ORDER BY rank LIMIT 25 /* $limit */
