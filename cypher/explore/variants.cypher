// The variants of a name, and why they merged
// $name: a name from the text or the knowledge
// $people = 10: the most people to show who go by it
// First each variant in each topic, then each SAME_AS edge with the rule that made it.
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)<-[:IS]-(s:NameSet)<-[:MEMBER_OF]-(n:Name)
RETURN s.topic AS topic, p.name AS person, n.text AS variant, '' AS same_as, '' AS rule, path
ORDER BY topic, person, variant, n.id
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(p:Person)
WHERE coalesce(k.links, 0) <> 1
WITH DISTINCT p
WITH p ORDER BY p.mentions DESC, p.id LIMIT 3 /* $people */
MATCH path = (p)<-[:IS]-(s:NameSet)<-[:MEMBER_OF]-(n:Name)-[why:SAME_AS]->(other:Name)
RETURN s.topic AS topic, p.name AS person, n.text AS variant, other.text AS same_as, why.rule AS rule, path
ORDER BY topic, person, variant, same_as, n.id, other.id
