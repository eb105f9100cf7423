// Table 3, section_or_subsectionOnTargetArticle_containsConceptName: whether a heading of the person's own article
// names the concept. Only knowledge's pages count, whose ids start with "about:".
// The pattern `word` finds the concept as whole words, so "Oman" is not in "Ottoman". CONTAINS is only quicker.
MATCH (t:Topic) WHERE t.id IN $topics
WITH t, '(?s)(.*[^\\pL\\pN])?\\Q' + replace(lower(t.concept), '\\', '') + '\\E([^\\pL\\pN].*)?' AS word
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)<-[:ABOUT]-(a:Article)
      -[:HAS_SECTION]->(c:Section)
WHERE a.id STARTS WITH 'about:'
WITH p, CASE WHEN lower(c.title) CONTAINS lower(t.concept) THEN lower(c.title) =~ word ELSE false END AS found
RETURN p.id AS name_set, 1 AS has_own_article, max(CASE WHEN found THEN 1 ELSE 0 END) AS concept_in_own_heading
