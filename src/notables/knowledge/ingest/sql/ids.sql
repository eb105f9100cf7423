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

-- Who has used each key, so that a table can take back those that are its alone. Old graphs did not note that.
CREATE TABLE key_sources AS
SELECT key, array_to_string(list_sort(list(DISTINCT source)), chr(9)) AS sources
FROM (
    SELECT DISTINCT unnest([subject, if(says IN ('same', 'redirect') OR is_tie(says), value, subject)]) AS key,
        if(rank = 0, source, 'dump') AS source
    FROM facts JOIN parts USING (part) WHERE says NOT IN ('broader', 'type_name')
    UNION ALL
    FROM (
        SELECT id, unnest(string_split(coalesce(sources, 'dump'), chr(9))) AS source
        FROM (FROM old_identifiers UNION ALL SELECT id, id_kind, sources FROM old_entities) WHERE id_kind IS NOT NULL
    ) WHERE source NOT IN (SELECT source FROM former_rows)
)
GROUP BY key;

-- What a table gave before is forgotten.
CREATE TABLE replaced AS
SELECT entity, source FROM facts JOIN parts USING (part) JOIN ids ON subject = key WHERE replaces
UNION SELECT entity, source FROM former_rows JOIN ids ON id = key;
