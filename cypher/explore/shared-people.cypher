// The people that two topics share
// $topic: a topic's name, such as an article's title
// $other: another topic's name
// $limit = 25: the most rows of a kind
// Those who are one entity; then, where an entity is not known, those who have a name of several words in common.
MATCH path = (:Topic {id: $topic})-[:HAS_SET]->(a:NameSet)-[:REFERS_TO]->(:Entity)<-[:REFERS_TO]-(b:NameSet)
             <-[:HAS_SET]-(:Topic {id: $other})
WHERE a.id <> b.id
RETURN a.name AS person, 'entity' AS joined_by, a.rank AS rank, b.rank AS other_rank, path
ORDER BY a.rank + b.rank, a.id, b.id LIMIT $limit
UNION ALL
MATCH path = (:Topic {id: $topic})-[:HAS_SET]->(a:NameSet)<-[:MEMBER_OF]-(m:Name)-[h:HAS_FORM]->(f:Form)
             <-[i:HAS_FORM]-(n:Name)-[:MEMBER_OF]->(b:NameSet)<-[:HAS_SET]-(:Topic {id: $other})
WHERE a.id <> b.id AND m.text = a.name AND f.id CONTAINS ' ' AND h.rule IN ['as written', 'diacritics'] AND i.whole
OPTIONAL MATCH (a)-[:REFERS_TO]->(x:Entity)
OPTIONAL MATCH (b)-[:REFERS_TO]->(y:Entity)
WITH a, b, m, n, path, x.id AS one, y.id AS another
WHERE one IS NULL OR another IS NULL
RETURN a.name AS person, 'name' AS joined_by, a.rank AS rank, b.rank AS other_rank, path
ORDER BY a.rank + b.rank, a.id, m.id, n.id LIMIT $limit
