// A name that is a shorter form of another: "David Cameron" or "Cameron" for "David William Cameron".
// `how` says what the longer name was cut to, such as 'two words' or 'surname'.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_NAME]->(n:Name)-[h:HAS_FORM]->(f:Form)
WITH t.id AS topic, f.id AS form,
     collect(CASE WHEN h.whole THEN n.id END) AS names,
     collect(CASE WHEN NOT h.whole THEN {id: n.id, how: h.rule} END) AS longer
UNWIND names AS name
UNWIND longer AS long
RETURN DISTINCT topic, name, long.id AS other, long.how AS how
