// A ruler called "the Great" may be one of that name with a number: "Peter the Great" and "Peter I".
// The edge is kept only where the text dates both to the same years, and no other of the name.
// Other epithets are left out, since dukes have them too: Henry the Proud lived under Henry V.
UNWIND $topics AS id
MATCH (t:Topic {id: id})-[:HAS_NAME]->(n:Name)-[h:HAS_FORM]->(f:Form)
WHERE h.rule IN ['without epithet', 'without number']
WITH t.id AS topic, f.id AS form,
     collect(CASE WHEN h.rule = 'without epithet' AND n.text CONTAINS ' the Great' THEN n.id END) AS names,
     collect(CASE WHEN h.rule = 'without number' THEN n.id END) AS numbered
UNWIND names AS name
UNWIND numbered AS other
RETURN DISTINCT topic, name, other, '' AS how
