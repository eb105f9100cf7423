// Table 3, sentenceOnTargetArticle_containsConceptName: whether a sentence of the person's own article has both
// the concept and one of the person's names. Only knowledge's pages count, whose ids start with "about:".
// The pattern `word` finds the concept as whole words, so "Oman" is not in "Ottoman". CONTAINS is only quicker.
MATCH (t:Topic) WHERE t.id IN $topics
WITH t, '(?s)(.*[^\\pL\\pN])?\\Q' + replace(lower(t.concept), '\\', '') + '\\E([^\\pL\\pN].*)?' AS word
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)<-[:ABOUT]-(a:Article)
      -[:HAS_SECTION]->(:Section)-[:HAS_SENTENCE]->(s:Sentence)
WHERE a.id STARTS WITH 'about:' AND lower(s.text) CONTAINS lower(t.concept)
WITH p, s, word WHERE lower(s.text) =~ word
UNWIND p.variants AS variant
WITH p, s, s.text =~ ('(?s)(.*[^\\pL\\pN])?\\Q' + replace(variant, '\\', '') + '\\E([^\\pL\\pN].*)?') AS named
RETURN p.id AS name_set,
       max(CASE WHEN named THEN 1 ELSE 0 END) AS concept_in_own_sentence,
       count(DISTINCT s.id) AS own_sentences_with_concept
