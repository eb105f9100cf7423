// Table 3, section_or_subsectionOnTargetArticle_containsConceptName: whether a heading of the person's own article
// names the concept. Only knowledge's pages count, which cover no topic.
UNWIND $topics AS id
MATCH (t:Topic {id: id})-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)<-[:ABOUT]-(a:Article)
      -[:HAS_SECTION]->(c:Section)
WHERE NOT EXISTS { MATCH (a)-[:COVERS]->(:Topic) }
RETURN p.id AS name_set,
       1 AS has_own_article,
       max(CASE WHEN lower(c.title) CONTAINS lower(t.concept) THEN 1 ELSE 0 END) AS concept_in_own_heading
