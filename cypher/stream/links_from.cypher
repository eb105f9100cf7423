// The entities that an entity's own page links to.
UNWIND $ids AS key
MATCH (e:Entity {id: key})<-[:ABOUT]-(a:Article)-[:LINKS_TO]->(other:Entity)
RETURN key, other.id AS other
