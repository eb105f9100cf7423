// How widely the person is known: Wikipedias with a page, and knowledge's pages that link there.
// Articles that cover a topic do not count, or one article's features would depend on the others.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(e:Entity)
OPTIONAL MATCH (e)<-[:LINKS_TO]-(a:Article)
WHERE a.id STARTS WITH 'about:'
RETURN p.id AS name_set, coalesce(e.sitelinks, 0) AS sitelinks, count(a) AS linking_pages
