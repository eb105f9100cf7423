// Table 3, conceptName_allSentences: whether any sentence names both the person and the concept.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)<-[:RESOLVES_TO]-(:Mention)<-[:HAS_MENTION]-(s:Sentence)
RETURN p.id AS name_set,
       max(CASE WHEN lower(s.text) CONTAINS lower(t.concept) THEN 1 ELSE 0 END) AS concept_in_article
