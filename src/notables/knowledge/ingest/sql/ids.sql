-- The entity of each key.
CREATE TABLE ids AS
SELECT key, coalesce(best.winner, key) AS entity, id_kind
FROM keys LEFT JOIN (
    SELECT own.key, best.key AS winner
    FROM winners JOIN joined AS own USING (number) JOIN joined AS best ON best.number = winners.winner
) AS best USING (key);
DROP TABLE keys;
DROP TABLE joined;

-- Nodes that are in the graph under an id that is no longer their entity's.
CREATE TABLE losers AS SELECT id, entity FROM old_entities JOIN ids ON id = key WHERE id <> entity;

-- Entities whose links from pages must be counted again.
CREATE TABLE recounted AS
SELECT entity FROM ids WHERE key IN (
    SELECT subject FROM facts WHERE says = 'link' UNION ALL SELECT dst FROM old_links_to UNION ALL SELECT key FROM pages
)
UNION SELECT entity FROM losers;

-- What a table gave before is forgotten.
CREATE TABLE replaced AS
SELECT entity, source FROM facts JOIN parts USING (part) JOIN ids ON subject = key WHERE replaces
UNION SELECT entity, source FROM former_rows JOIN ids ON id = key;
