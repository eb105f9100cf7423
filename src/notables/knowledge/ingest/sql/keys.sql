-- Every key of the load and of the entities that it touches, with how good an id it would make.
-- 0: a page's own title, or a sitelink. 1: a title that is used. 2: a table's id. 3: a Wikidata id.
-- 4: an IRI or a code. 5: a redirect.
CREATE OR REPLACE TABLE keys AS
SELECT key, CASE
    WHEN max(standing) = 5 THEN 5
    WHEN is_item(key) THEN 3
    WHEN ascii(key) BETWEEN ascii('a') AND ascii('z') THEN 4
    ELSE min(standing)
END::BIGINT AS standing
FROM (
    SELECT subject AS key, CASE WHEN says = 'redirect' THEN 5 WHEN rank = 0 THEN 2 ELSE 1 END AS standing
    FROM facts JOIN parts USING (part) WHERE says NOT IN ('broader', 'type_name')
    UNION ALL SELECT value, if(says = 'same', 0, 1) FROM facts WHERE says IN ('same', 'redirect')
    UNION ALL SELECT id, standing FROM old_entities WHERE standing IS NOT NULL
    UNION ALL SELECT id, standing FROM old_identifiers WHERE id NOT IN (FROM unfollowed)
)
GROUP BY key;

-- A join is firm unless it is a page's redirect, which may lead to a page about something wider.
CREATE OR REPLACE VIEW joins AS
SELECT subject AS one, value AS other, says = 'same' OR is_item(subject) AS firm
FROM facts WHERE says IN ('same', 'redirect') AND subject <> value
UNION ALL
SELECT src, dst, src NOT IN (SELECT id FROM old_identifiers WHERE standing = 5 AND NOT is_item(id))
FROM old_identifies WHERE src NOT IN (FROM unfollowed);

-- Numbered best first, so that the lowest number of a component is its id whatever the order of loading.
CREATE OR REPLACE TABLE joined AS
SELECT key, row_number() OVER (ORDER BY standing, key) - 1 AS number
FROM keys WHERE key IN (SELECT one FROM joins UNION ALL SELECT other FROM joins);
