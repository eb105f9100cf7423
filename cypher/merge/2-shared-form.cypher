// Two names that have a whole form in common: "Jörg Möller" and "Joerg Moeller".
// Forms are shared by all topics, so the names are gathered by form and the form's other edges are never followed.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_NAME]->(n:Name)-[h:HAS_FORM]->(f:Form)
WHERE h.whole
WITH t.id AS topic, f.id AS form, collect(n.id) AS names
WHERE size(names) > 1
UNWIND names AS name
UNWIND names AS other
WITH topic, name, other
WHERE name < other
RETURN DISTINCT topic, name, other, '' AS how
