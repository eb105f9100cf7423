// In-links as anchor counts give them, which knowledge keeps for pages whose text it does not.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)-[k:KNOWN_AS]->(:Form)
RETURN p.id AS name_set, sum(coalesce(k.links, 0)) AS inlinks
