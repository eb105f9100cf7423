// Who appears with whom in a topic
// $topic: a topic's name, such as an article's title
// $limit = 25: the most pairs
// The pairs that share the most sentences, each with one of those sentences.
MATCH (:Topic {id: $topic})-[:HAS_SET]->(a:NameSet)<-[:RESOLVES_TO]-(m:Mention)<-[:HAS_MENTION]-(s:Sentence)
      -[:HAS_MENTION]->(n:Mention)-[:RESOLVES_TO]->(b:NameSet)
WHERE a.id < b.id
WITH a, b.id AS other, min(m.id + ' ' + n.id) AS example, count(DISTINCT s.id) AS sentences
WITH a, example, sentences ORDER BY sentences DESC, a.id, other LIMIT $limit
MATCH path = (a)<-[:RESOLVES_TO]-(m:Mention)<-[:HAS_MENTION]-(:Sentence)-[:HAS_MENTION]->(n:Mention)
             -[:RESOLVES_TO]->(b:NameSet)
WHERE m.id + ' ' + n.id = example
RETURN a.name AS person, b.name AS companion, sentences, path
ORDER BY sentences DESC, person, companion
