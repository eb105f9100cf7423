// A person's neighbourhood
// $name: a name, without accents or punctuation
// $people = 10: the most people to show who go by it
// $limit = 25: the most rows of a kind
// From the articles: the person's topics, variants, entity and its types, and who shares sentences with them.
// A name in any topic, or an alias in the knowledge, finds all of the person's name sets.
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH path = (p)<-[:HAS_SET]-(:Topic)
RETURN 'topic' AS kind, p.mentions AS weight, path ORDER BY weight DESC, p.id
UNION ALL
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH path = (p)<-[:MEMBER_OF]-(n:Name)
RETURN 'variant' AS kind, n.mentions AS weight, path ORDER BY weight DESC, n.id LIMIT $limit
UNION ALL
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH path = (p)-[:REFERS_TO]->(:Entity)
RETURN 'entity' AS kind, p.mentions AS weight, path ORDER BY weight DESC, p.id
UNION ALL
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH path = (p)-[:REFERS_TO]->(:Entity)-[:IS_A]->(t:Type)
RETURN 'type' AS kind, p.mentions AS weight, path ORDER BY weight DESC, p.id, t.id LIMIT $limit
UNION ALL
MATCH (:Form {id: lower($name)})<-[:HAS_FORM|KNOWN_AS]-()-[:MEMBER_OF|REFERS_TO]-(:NameSet)-[:IS]->(who:Person)
WITH DISTINCT who MATCH (who)<-[:IS]-(p:NameSet)
WITH p ORDER BY p.mentions DESC, p.id LIMIT $people
MATCH (p)<-[:RESOLVES_TO]-(m:Mention)<-[:HAS_MENTION]-(s:Sentence)-[:HAS_MENTION]->(n:Mention)
      -[:RESOLVES_TO]->(other:NameSet)
WHERE other.id <> p.id
WITH p, other.id AS companion, min(m.id + ' ' + n.id) AS example, count(DISTINCT s.id) AS weight
WITH p, example, weight ORDER BY weight DESC, p.id, companion LIMIT $limit
MATCH path = (p)<-[:RESOLVES_TO]-(m:Mention)<-[:HAS_MENTION]-(:Sentence)-[:HAS_MENTION]->(n:Mention)
             -[:RESOLVES_TO]->(:NameSet)
WHERE m.id + ' ' + n.id = example
RETURN 'companion' AS kind, weight, path ORDER BY weight DESC, example
UNION ALL
// From knowledge: the persons who go by the name, with their other names, their types, and the topics that name them.
MATCH (:Form {id: lower($name)})<-[k:KNOWN_AS]-(e:Entity)
WHERE e.person AND k.links <> 1
WITH DISTINCT e
WITH e ORDER BY coalesce(e.sitelinks, 0) DESC, e.id LIMIT $people
MATCH path = (e)-[a:KNOWN_AS]->(f:Form)
WHERE a.links <> 1
RETURN 'alias' AS kind, a.links AS weight, path ORDER BY a.standing, weight DESC, e.id, a.text, a.source LIMIT $limit
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:KNOWN_AS]-(e:Entity)
WHERE e.person AND k.links <> 1
WITH DISTINCT e
WITH e ORDER BY coalesce(e.sitelinks, 0) DESC, e.id LIMIT $people
MATCH path = (e)-[:IS_A]->(t:Type)
RETURN 'type' AS kind, 0 AS weight, path ORDER BY e.id, t.id LIMIT $limit
UNION ALL
MATCH (:Form {id: lower($name)})<-[k:KNOWN_AS]-(e:Entity)
WHERE e.person AND k.links <> 1
WITH DISTINCT e
WITH e ORDER BY coalesce(e.sitelinks, 0) DESC, e.id LIMIT $people
MATCH path = (e)<-[:REFERS_TO]-(p:NameSet)<-[:HAS_SET]-(:Topic)
RETURN 'topic' AS kind, p.mentions AS weight, path ORDER BY weight DESC, p.id LIMIT $limit
