// The entities whose pages link to an entity.
UNWIND $ids AS key
MATCH (e:Entity {id: key})<-[:LINKS_TO]-(a:Article)-[:ABOUT]->(other:Entity)
RETURN key, other.id AS other
