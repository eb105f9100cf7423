// The names that mean several people in a topic
// $topic: a topic's name, such as an article's title
// $limit = 25: the most rows
// For each person that such a name means: how often it does, and one of those mentions.
MATCH (:Topic {id: $topic})-[:HAS_NAME]->(n:Name)<-[:WRITTEN_AS]-(m:Mention)-[:RESOLVES_TO]->(p:NameSet)
WITH n.text AS name, p.id AS person, min(m.id) AS example, count(*) AS mentions
WITH name, collect({example: example, mentions: mentions}) AS meanings
WHERE size(meanings) > 1
UNWIND meanings AS meaning
WITH name, meaning.example AS example, meaning.mentions AS mentions ORDER BY name, mentions DESC, example LIMIT 10 /* $limit */
MATCH path = (:Topic {id: $topic})-[:HAS_NAME]->(:Name)<-[:WRITTEN_AS]-(m:Mention)-[why:RESOLVES_TO]->(p:NameSet)
WHERE m.id = example
RETURN name, p.name AS person, mentions, why.rule AS rule, path
ORDER BY name, mentions DESC, example
