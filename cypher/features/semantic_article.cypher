// Table 3, conceptName_allSentences: whether any sentence names both the person and the concept.
// The pattern `word` finds the concept as whole words, so "Oman" is not in "Ottoman". CONTAINS is only quicker.
MATCH (t:Topic) WHERE t.id IN $topics
WITH t, '(?s)(.*[^\\pL\\pN])?\\Q' + replace(lower(t.concept), '\\', '') + '\\E([^\\pL\\pN].*)?' AS word
MATCH (t)-[:HAS_SET]->(p:NameSet)<-[:RESOLVES_TO]-(:Mention)<-[:HAS_MENTION]-(s:Sentence)
WITH p, CASE WHEN lower(s.text) CONTAINS lower(t.concept) THEN lower(s.text) =~ word ELSE false END AS found
RETURN p.id AS name_set, max(CASE WHEN found THEN 1 ELSE 0 END) AS concept_in_article
