// A person's neighbourhood
// $name: a name from the text or the knowledge
// $people = 10: the most people to show who go by it
// $limit = 25: the most rows of a kind
// Who shares the most sentences with them. A pair has an edge for each topic, and the path has one of those.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH (p)-[r:NAMED_WITH]-(q:Person)
WITH p, q.id AS companion, min(r.topic) AS topic, sum(r.sentences) AS weight
WITH p, companion, topic, weight ORDER BY weight DESC, p.mentions DESC, p.id, companion LIMIT 10 /* $limit */
MATCH path = (p)-[r:NAMED_WITH]-(q:Person)
WHERE q.id = companion AND r.topic = topic
RETURN 'companion' AS kind, weight, path ORDER BY weight DESC, p.id, companion
UNION ALL
// Their parents, children, spouses, siblings, successors and predecessors.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)-[r:TIED_TO]->(q:Person)
RETURN 'tie' AS kind, q.mentions AS weight, path ORDER BY weight DESC, p.id, q.id, r.kind, r.topic, r.evidence LIMIT 3 /* $limit */
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)<-[r:TIED_TO]-(q:Person)
WHERE r.kind IN ['parent', 'successor']
RETURN 'tie' AS kind, q.mentions AS weight, path ORDER BY weight DESC, p.id, q.id, r.kind, r.topic, r.evidence LIMIT 3 /* $limit */
UNION ALL
// The topics that name them most, and what else those call them.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)<-[:IS]-(s:NameSet)<-[:HAS_SET]-(:Topic)
RETURN 'topic' AS kind, s.mentions AS weight, path ORDER BY weight DESC, s.id LIMIT 3 /* $limit */
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)<-[:IS]-(s:NameSet)<-[:MEMBER_OF]-(n:Name)
WHERE n.text <> p.name
RETURN 'variant' AS kind, n.mentions AS weight, path ORDER BY s.mentions DESC, weight DESC, n.id LIMIT 2 /* $limit */
UNION ALL
// Who they are in the knowledge.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)-[:REFERS_TO]->(:Entity)
RETURN 'entity' AS kind, p.mentions AS weight, path ORDER BY weight DESC, p.id LIMIT 1 /* $people */
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)-[:REFERS_TO]->(:Entity)-[:IS_A]->(t:Type)
RETURN 'type' AS kind, p.mentions AS weight, path ORDER BY weight DESC, p.id, t.id LIMIT 2 /* $limit */
UNION ALL
// Those who go by the name and whom no topic names, with their other names and their types.
MATCH (:Form {id: lower($name)})<-[k:KNOWN_AS]-(e:Entity)
WHERE e.person AND k.links <> 1 AND NOT EXISTS { MATCH (e)<-[:REFERS_TO]-(:Person) }
WITH DISTINCT e
WITH e ORDER BY coalesce(e.sitelinks, 0) DESC, e.id LIMIT 3 /* $people */
MATCH path = (e)-[a:KNOWN_AS]->(f:Form)
WHERE a.links <> 1
RETURN 'alias' AS kind, a.links AS weight, path ORDER BY a.standing, weight DESC, e.id, a.text, a.source LIMIT 3 /* $limit */
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:KNOWN_AS]-(e:Entity)
WHERE e.person AND k.links <> 1 AND NOT EXISTS { MATCH (e)<-[:REFERS_TO]-(:Person) }
WITH DISTINCT e
WITH e ORDER BY coalesce(e.sitelinks, 0) DESC, e.id LIMIT 3 /* $people */
MATCH path = (e)-[:IS_A]->(t:Type)
RETURN 'type' AS kind, 0 AS weight, path ORDER BY e.id, t.id LIMIT 3 /* $limit */
