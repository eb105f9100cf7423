// Names whose links lead to one entity are one person, however they are written.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_NAME]->(n:Name)
WHERE n.entity IS NOT NULL
WITH t.id AS topic, n.entity AS entity, collect(n.id) AS names
WHERE size(names) > 1
UNWIND names AS name
UNWIND names AS other
WITH topic, name, other
WHERE name < other
RETURN topic, name, other, '' AS how
