// How many of the sentences that name a person also speak of a crown.
UNWIND $topics AS id
MATCH (t:Topic {id: id})-[:HAS_SET]->(p:NameSet)<-[:RESOLVES_TO]-(:Mention)<-[:HAS_MENTION]-(s:Sentence)
WHERE s.text CONTAINS 'crown'
RETURN p.id AS name_set, count(DISTINCT s.id) AS crown_sentences
