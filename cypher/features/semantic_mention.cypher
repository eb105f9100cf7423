// Table 3, conceptName_thisSentence and entity_linked_to: whether a mention's sentence names the concept,
// and whether the mention is a link.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(:NameSet)<-[:RESOLVES_TO]-(m:Mention)<-[:HAS_MENTION]-(s:Sentence)
RETURN m.id AS mention,
       lower(s.text) CONTAINS lower(t.concept) AS concept_in_sentence,
       coalesce(m.link, '') <> '' AS linked
