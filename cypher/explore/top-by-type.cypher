// The top people of a topic, by type
// $topic: a topic's name, such as an article's title
// $people = 10: how many of the topic's people to take, from the top
// Types come from knowledge, so a person who is linked to no entity is left out.
MATCH (t:Topic {id: $topic})-[:HAS_SET]->(p:NameSet)
WITH p ORDER BY p.rank LIMIT 10 /* $people */
MATCH path = (p)-[:REFERS_TO]->(:Entity)-[:IS_A]->(k:Type)
RETURN k.name AS type, p.rank AS rank, p.name AS person, p.score AS score, path
ORDER BY type, rank, k.id
