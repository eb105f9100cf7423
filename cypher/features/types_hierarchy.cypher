// One feature for each type of the person's entity, and for each type above it: WordNet's as in the paper, and
// Wikidata's, YAGO 4's and a table's alike. Wikipedia's categories are too fine, but lead to WordNet types.
// A type's name is a feature too, so that what a model learns of politicians holds for any source's.
// `broader` has no label, or Neo4j may start from all the types.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(:Entity)-[:IS_A]->(own:Type)
      -[:SUBCLASS_OF*0..10]->(broader)
WHERE coalesce(broader.scheme, '') <> 'wikicategory'
RETURN DISTINCT p.id AS name_set, broader.id AS is_a, lower(broader.name) AS called
