// Who appears with whom in a topic
// $topic: a topic's name, such as an article's title
// $limit = 25: the most pairs
// The pairs that share the most sentences.
MATCH (:Topic {id: $topic})-[:HAS_SET]->(a:NameSet)
MATCH path = (a)-[r:NAMED_WITH]->(b:NameSet)
RETURN a.name AS person, b.name AS companion, r.sentences AS sentences, path
ORDER BY sentences DESC, a.rank + b.rank, a.id, b.id LIMIT 25 /* $limit */
