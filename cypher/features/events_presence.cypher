// The dated events in which the person takes part: how many, how many of them have a name or a day, and how much
// the text says of them.
MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)<-[:INVOLVES]-(e:Event)
RETURN p.id AS name_set,
       count(*) AS events,
       sum(CASE WHEN e.name <> '' THEN 1 ELSE 0 END) AS named_events,
       sum(CASE WHEN e.day > 0 THEN 1 ELSE 0 END) AS events_to_the_day,
       max(e.sentences) AS sentences_of_top_event
