// Table 3, conceptName_thisSentence and entity_linked_to: whether a mention's sentence names the concept,
// and whether the mention is a link.
// The pattern `word` finds the concept as whole words, so "Oman" is not in "Ottoman". CONTAINS is only quicker.
MATCH (t:Topic) WHERE t.id IN $topics
WITH t, '(?s)(.*[^\\pL\\pN])?\\Q' + replace(lower(t.concept), '\\', '') + '\\E([^\\pL\\pN].*)?' AS word
MATCH (t)-[:HAS_SET]->(:NameSet)<-[:RESOLVES_TO]-(m:Mention)<-[:HAS_MENTION]-(s:Sentence)
RETURN m.id AS mention,
       CASE WHEN lower(s.text) CONTAINS lower(t.concept) THEN lower(s.text) =~ word ELSE false END AS concept_in_sentence,
       coalesce(m.link, '') <> '' AS linked
