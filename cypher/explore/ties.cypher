// A person's family, successors and predecessors
// $name: a name from the text or the knowledge
// $people = 10: the most people to show who go by it
// $limit = 25: the most rows in each direction
// `tie` is what `relative` is to `person`. `topic` and `evidence` are empty where the knowledge says so.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)-[r:TIED_TO]->(q:Person)
RETURN p.name AS person, r.kind AS tie, q.name AS relative, r.topic AS topic, r.evidence AS evidence, path
ORDER BY p.mentions DESC, p.id, tie, relative, topic, evidence LIMIT 25 /* $limit */
UNION ALL
// Spouses and siblings are tied both ways, so those are above already.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)<-[r:TIED_TO]-(q:Person)
WHERE r.kind IN ['parent', 'successor']
WITH p, q, path, r.topic AS topic, r.evidence AS evidence,
     CASE r.kind WHEN 'parent' THEN 'child' ELSE 'predecessor' END AS tie
RETURN p.name AS person, tie, q.name AS relative, topic, evidence, path
ORDER BY p.mentions DESC, p.id, tie, relative, topic, evidence LIMIT 25 /* $limit */
