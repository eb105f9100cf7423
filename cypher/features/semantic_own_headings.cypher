// Table 3, section_or_subsectionOnTargetArticle_containsConceptName: whether a heading of the person's own article
// names the concept. Only knowledge's pages count, whose ids start with "about:".
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)<-[:ABOUT]-(a:Article)
      -[:HAS_SECTION]->(c:Section)
WHERE a.id STARTS WITH 'about:'
RETURN p.id AS name_set,
       1 AS has_own_article,
       max(CASE WHEN lower(c.title) CONTAINS lower(t.concept) THEN 1 ELSE 0 END) AS concept_in_own_heading
