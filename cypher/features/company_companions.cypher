// The people who share a sentence with the person: how many, how often, and how many of them are named less.
// `centrality` is one step of PageRank. Everyone starts with their mentions, and shares them out among their
// companions by the sentences that name both. So it is high beside many people, or beside the main ones.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(q:NameSet)-[every:NAMED_WITH]-(:NameSet)
WITH q, sum(every.sentences) AS shared
MATCH (q)-[w:NAMED_WITH]-(p:NameSet)
RETURN p.id AS name_set,
       count(*) AS companions,
       round(sum(1.0 * w.sentences / p.mentions), 4) AS companions_per_mention,
       sum(CASE WHEN q.mentions < p.mentions THEN 1 ELSE 0 END) AS lesser_companions,
       max(q.mentions) AS mentions_of_top_companion,
       round(sum(1.0 * q.mentions * w.sentences / shared), 4) AS centrality
