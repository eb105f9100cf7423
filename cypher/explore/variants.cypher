// The variants of a name, and why they merged
// $name: a name, without accents or punctuation
// $people = 10: the most people to show who go by it
// First each variant, then each SAME_AS edge with the rule that made it.
// A name in any topic, or an alias in the knowledge, finds all of the person's name sets.
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH path = (p)<-[:MEMBER_OF]-(n:Name)
RETURN p.topic AS topic, p.name AS person, n.text AS variant, '' AS same_as, '' AS rule, path
ORDER BY topic, person, variant
UNION ALL
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH path = (p)<-[:MEMBER_OF]-(n:Name)-[why:SAME_AS]->(other:Name)
RETURN p.topic AS topic, p.name AS person, n.text AS variant, other.text AS same_as, why.rule AS rule, path
ORDER BY topic, person, variant, same_as
