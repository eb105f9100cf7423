// The ties that the text states. A successor took over an office; someone whose only tie is to a far more named
// relative is often in the text for that relative's sake.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[r:TIED_TO]-(q:NameSet)
RETURN p.id AS name_set,
       max(CASE WHEN r.kind = 'successor' THEN 1 ELSE 0 END) AS in_succession,
       max(CASE WHEN r.kind = 'spouse' THEN 1 ELSE 0 END) AS married,
       max(CASE WHEN r.kind = 'parent' THEN 1 ELSE 0 END) AS parent_or_child,
       max(CASE WHEN r.kind = 'sibling' THEN 1 ELSE 0 END) AS sibling,
       max(CASE WHEN r.kind <> 'successor' AND q.mentions > 2 * p.mentions THEN 1 ELSE 0 END) AS lesser_relative
