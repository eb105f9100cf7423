// The people that two topics share
// $topic: a topic's name, such as an article's title
// $other: another topic's name
// $limit = 25: the most rows
// The Persons whom both name, with those who matter most to both first.
MATCH path = (:Topic {id: $topic})-[:HAS_SET]->(a:NameSet)-[i:IS]->(p:Person)<-[j:IS]-(b:NameSet)
             <-[:HAS_SET]-(:Topic {id: $other})
WHERE a.id <> b.id
RETURN p.name AS person,
       CASE WHEN i.rule = 'correction' OR j.rule = 'correction' THEN 'correction'
            WHEN i.rule IN ['entity', 'first'] AND j.rule IN ['entity', 'first'] THEN 'entity'
            ELSE 'name' END AS joined_by,
       a.rank AS rank, b.rank AS other_rank, path
ORDER BY a.rank + b.rank, a.id, b.id LIMIT 10 /* $limit */
