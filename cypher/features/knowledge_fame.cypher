// How widely the person is known: Wikipedias with a page, and knowledge's pages that link there.
// Articles that cover a topic do not count, or one article's features would depend on the others.
UNWIND $topics AS id
MATCH (t:Topic {id: id})-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(e:Entity)
OPTIONAL MATCH (e)<-[:LINKS_TO]-(a:Article)
WHERE a.id STARTS WITH 'about:'
RETURN p.id AS name_set, coalesce(e.sitelinks, 0) AS sitelinks, count(a) AS linking_pages
