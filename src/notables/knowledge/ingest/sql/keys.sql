-- Every key of the load and of the entities that it touches, with how good an id it would make.
CREATE OR REPLACE TABLE keys AS
SELECT key, CASE
    WHEN max(id_kind) = IdKind.REDIRECT THEN IdKind.REDIRECT
    WHEN is_item(key) THEN IdKind.WIKIDATA_ID
    WHEN ascii(key) BETWEEN ascii('a') AND ascii('z') THEN IdKind.CODE
    ELSE min(id_kind)
END::BIGINT AS id_kind
FROM (
    SELECT subject AS key,
        CASE WHEN says = 'redirect' THEN IdKind.REDIRECT WHEN rank = 0 THEN IdKind.TABLE_ID ELSE IdKind.TITLE END AS id_kind
    FROM facts JOIN parts USING (part) WHERE says NOT IN ('broader', 'type_name')
    UNION ALL SELECT value, if(says = 'same', IdKind.OWN_TITLE, IdKind.TITLE)
    FROM facts WHERE says IN ('same', 'redirect') OR is_tie(says)
    UNION ALL SELECT id, id_kind FROM old_entities WHERE id_kind IS NOT NULL
    UNION ALL SELECT id, id_kind FROM old_identifiers WHERE id NOT IN (FROM unfollowed)
)
GROUP BY key;

-- A join is firm unless it is a page's redirect, which may lead to a page about something wider.
CREATE OR REPLACE VIEW joins AS
SELECT subject AS one, value AS other, says = 'same' OR is_item(subject) AS firm
FROM facts WHERE says IN ('same', 'redirect') AND subject <> value
UNION ALL
SELECT src, dst, src NOT IN (SELECT id FROM old_identifiers WHERE id_kind = IdKind.REDIRECT AND NOT is_item(id))
FROM old_identifies WHERE src NOT IN (FROM unfollowed);

-- Numbered best first, so that the lowest number of a component is its id whatever the order of loading.
CREATE OR REPLACE TABLE joined AS
SELECT key, row_number() OVER (ORDER BY id_kind, key) - 1 AS number
FROM keys WHERE key IN (SELECT one FROM joins UNION ALL SELECT other FROM joins);
