// Who matters across all topics
// $limit = 25: the most rows
// A Person's score is the sum of their scores in all topics, each times the square root of their mentions there.
// The path leads to the topic in which they matter most.
MATCH (s:NameSet)-[:IS]->(p:Person)
WITH p, round(sum(coalesce(s.score, 0.0) * sqrt(s.mentions)) * 1000000, 0) / 1000000 AS score,
     max(coalesce(s.score, 0.0)) AS best
MATCH (p)<-[:IS]-(s:NameSet)
WHERE coalesce(s.score, 0.0) = best
WITH p, score, min(s.id) AS chief
WITH p, score, chief ORDER BY score DESC, p.mentions DESC, p.id LIMIT 12 /* $limit */
MATCH path = (p)<-[:IS]-(s:NameSet)<-[:HAS_SET]-(:Topic)
WHERE s.id = chief
RETURN p.name AS person, p.description AS description, score, p.mentions AS mentions, p.topics AS topics, path
ORDER BY score DESC, mentions DESC, p.id
