// Where a text has no links, the features of the person's own article and types use the inferred entity.
// These flags say that it was inferred, or that there is none.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)
OPTIONAL MATCH (p)-[r:REFERS_TO]->(e:Entity)
RETURN p.id AS name_set,
       e.id IS NULL AS no_entity,
       coalesce(r.rule, 'link') <> 'link' AS inferred_entity
