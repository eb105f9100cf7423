// Where only one known person goes by a name, that person's other names fit it: "Barbarossa" for "Frederick I".
// Labels, aliases and redirects count. Anchors do not, as they include "his father" and the like.
// `e` has no label, or Neo4j may start from all the entities.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_NAME]->(n:Name)-[h:HAS_FORM]->(f:Form)<-[k:KNOWN_AS]-(e)
WHERE h.whole AND coalesce(e.person, true) AND (k.links = 0 OR n.candidate = e.id)
WITH t.id AS topic, e.id AS entity,
     collect(n.id) AS names,
     collect(CASE WHEN n.candidate = e.id THEN n.id END) AS owners
UNWIND names AS name
UNWIND owners AS other
WITH topic, name, other
WHERE name <> other
RETURN DISTINCT topic, name, other, 'alias' AS how
