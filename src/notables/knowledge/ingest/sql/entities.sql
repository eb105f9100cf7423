-- Every value that is claimed for a property. What follows from types is worked out afresh.
CREATE VIEW claims AS
SELECT entity, says, value, number, origin
FROM facts JOIN parts USING (part) JOIN ids ON subject = key
WHERE says IN ('description', 'person', 'born', 'died', 'sitelinks')
UNION ALL
SELECT entity, 'person'::says, '', person::BIGINT, '1types'
FROM is_a JOIN (FROM kinds UNION SELECT id, person FROM old_types) ON type = id WHERE person IS NOT NULL
UNION ALL
SELECT entity, says, value, number, origin FROM (
    SELECT entity, coalesce(description, '') AS value,
        unnest(['description', 'person', 'born', 'died', 'sitelinks'])::says AS says,
        unnest([0, person::BIGINT, born, died, sitelinks]) AS number,
        unnest(string_split(origins, chr(9))) AS origin,
        substr(origin, 2) AS source
    FROM old_entities JOIN ids ON id = key
) ANTI JOIN replaced USING (entity, source)
WHERE origin NOT IN ('', '1types');

-- The best rank wins. Within it: the shortest description, "a person", the earliest year and the most sitelinks.
CREATE TABLE believed AS
SELECT entity, says, if(says = 'description', value, '') AS value, number, origin FROM claims
QUALIFY row_number() OVER (
    PARTITION BY entity, says
    ORDER BY left(origin, 1),
        CASE says WHEN 'description' THEN length(value) WHEN 'born' THEN number WHEN 'died' THEN number ELSE -number END,
        if(says = 'description', value, ''), origin
) = 1;

-- Where nothing else tells, what has a year of birth or death is a person.
CREATE MACRO pick(matches, cell) AS any_value(if(matches, cell, NULL));
CREATE TABLE entities AS
SELECT entity AS id, name, description, person, born, died, sitelinks, wikidata, standing, origins
FROM (SELECT entity, standing FROM ids WHERE key = entity)
LEFT JOIN main_names USING (entity)
LEFT JOIN (
    SELECT entity, 'Q' || min(substr(key, 2)::HUGEINT) AS wikidata FROM ids WHERE standing = 3 AND length(key) < 20 GROUP BY entity
) USING (entity)
LEFT JOIN (
    SELECT entity,
        pick(says = 'description', value) AS description,
        coalesce(pick(says = 'person', number) = 1, pick(says IN ('born', 'died'), true)) AS person,
        pick(says = 'born', number) AS born,
        pick(says = 'died', number) AS died,
        pick(says = 'sitelinks', number) AS sitelinks,
        concat(
            pick(says = 'description', origin), chr(9), pick(says = 'person', origin), chr(9),
            pick(says = 'born', origin), chr(9), pick(says = 'died', origin), chr(9), pick(says = 'sitelinks', origin)
        ) AS origins
    FROM believed GROUP BY entity
) USING (entity);
DROP TABLE believed;

-- Texts say "Louis XIV" for "Louis XIV of France", and "Arthur Wellesley" for "Arthur Wellesley, 1st Duke of ...".
CREATE VIEW short_names AS
SELECT id AS entity, coalesce(
    nullif(regexp_extract(name, '^(?:Pope )?([^ ,]+(?: [^ ,]+)? [IVX]+)(?:[, ]|$)', 1), ''),
    regexp_extract(name, '^([^ ,]+ [^,]+), [^,]+ [^,]+$', 1)
) AS text
FROM entities WHERE person AND regexp_matches(name, ',| [IVX]+\b');

CREATE TABLE known_as AS
SELECT entity AS src, form(text) AS dst, text, source, links, standing
FROM (
    FROM given_names
    UNION ALL
    SELECT entity, text, if(min(standing) = 2, 'title', 'redirect'), 0, min(standing)
    FROM (SELECT entity, unqualified(title) AS text, standing FROM titles UNION ALL SELECT entity, text, 2 FROM short_names)
    ANTI JOIN (FROM given_names WHERE standing < 5) USING (entity, text)
    GROUP BY entity, text
);
DELETE FROM known_as WHERE dst = '' OR strlen(dst) > 4000;
DROP TABLE given_names;
