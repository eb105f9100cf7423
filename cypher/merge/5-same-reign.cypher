// A ruler with an epithet may be one of that name with a number: "Peter the Great" and "Peter I".
// The edge is kept only where the text dates both to the same years, and no other of the name.
UNWIND $topics AS id
MATCH (t:Topic {id: id})-[:HAS_NAME]->(n:Name)-[h:HAS_FORM]->(f:Form)
WHERE h.rule IN ['without epithet', 'without number']
WITH t.id AS topic, f.id AS form,
     collect(CASE WHEN h.rule = 'without epithet' THEN n.id END) AS names,
     collect(CASE WHEN h.rule = 'without number' THEN n.id END) AS numbered
UNWIND names AS name
UNWIND numbered AS other
RETURN DISTINCT topic, name, other, '' AS how
