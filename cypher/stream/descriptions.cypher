// What the graph says of an entity in a few words.
UNWIND $ids AS key
MATCH (e:Entity {id: key})
RETURN key, e.description AS description
