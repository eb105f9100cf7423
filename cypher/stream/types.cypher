// The labels of an entity's types and categories, and of the ones just above them (the paper's definition 4).
UNWIND $ids AS key
MATCH (e:Entity {id: key})-[:IS_A]->(t:Type)
OPTIONAL MATCH (t)-[:SUBCLASS_OF]->(broader:Type)
RETURN key, t.name AS name, broader.name AS broader
