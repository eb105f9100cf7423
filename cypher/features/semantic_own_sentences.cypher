// Table 3, sentenceOnTargetArticle_containsConceptName: whether a sentence of the person's own article has both
// the concept and one of the person's names. Only knowledge's pages count, whose ids start with "about:".
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)<-[:ABOUT]-(a:Article)
      -[:HAS_SECTION]->(:Section)-[:HAS_SENTENCE]->(s:Sentence)
WHERE lower(s.text) CONTAINS lower(t.concept) AND a.id STARTS WITH 'about:'
UNWIND p.variants AS variant
RETURN p.id AS name_set,
       max(CASE WHEN s.text CONTAINS variant THEN 1 ELSE 0 END) AS concept_in_own_sentence,
       count(DISTINCT s.id) AS own_sentences_with_concept
