-- Every value that is claimed for a property. What follows from types is worked out afresh.
CREATE VIEW claims AS
SELECT entity, says, value, number, origin
FROM facts JOIN parts USING (part) JOIN ids ON subject = key
WHERE says IN ('description', 'person', 'born', 'died', 'sitelinks', 'sex')
UNION ALL
SELECT entity, 'person'::says, '', person::BIGINT, '1types'
FROM is_a JOIN (FROM kinds UNION SELECT id, person FROM old_types) ON type = id WHERE person IS NOT NULL
UNION ALL
SELECT entity, says, value, number, origin FROM (
    SELECT entity, unnest([description, '', '', '', '', sex]) AS value,
        unnest(['description', 'person', 'born', 'died', 'sitelinks', 'sex'])::says AS says,
        unnest([0, person::BIGINT, born, died, sitelinks, 0]) AS number,
        unnest(string_split(origins, chr(9))) AS origin,
        substr(origin, 2) AS source
    FROM old_entities JOIN ids ON id = key
) ANTI JOIN replaced USING (entity, source)
WHERE origin NOT IN ('', '1types')
UNION ALL
SELECT entity, says::says, value, number, origin FROM (
    SELECT entity, unnest(from_json(overruled, '[{"says":"VARCHAR","value":"VARCHAR","number":"BIGINT","origin":"VARCHAR"}]'), recursive := true)
    FROM old_entities JOIN ids ON id = key WHERE overruled IS NOT NULL
) AS kept
WHERE NOT EXISTS (FROM replaced WHERE replaced.entity = kept.entity AND source = substr(origin, 2));

-- The best rank wins. Within it: the shortest description, "a person", the earliest year and the most sitelinks.
CREATE TABLE ranked AS
SELECT entity, says, if(says IN ('description', 'sex'), value, '') AS value, number, origin, row_number() OVER (
    PARTITION BY entity, says
    ORDER BY left(origin, 1),
        CASE says WHEN 'description' THEN length(value) WHEN 'born' THEN number WHEN 'died' THEN number ELSE -number END,
        if(says IN ('description', 'sex'), value, ''), origin
) AS place
FROM claims;

-- A table may take its value back. So behind a table's, the best of each other table is kept, and the best of the rest.
CREATE TABLE overruled AS
SELECT entity, to_json(list({says: says::VARCHAR, value: value, number: number, origin: origin} ORDER BY says, place))::VARCHAR AS overruled
FROM (
    FROM ranked SEMI JOIN (SELECT entity, says FROM ranked WHERE place = 2) USING (entity, says)
    QUALIFY place = min(place) OVER (PARTITION BY entity, says, if(starts_with(origin, '0'), origin, ''))
)
WHERE place > 1 GROUP BY entity;
CREATE TABLE believed AS FROM ranked WHERE place = 1;
DROP TABLE ranked;

-- A dump's birth after the death is a century, written as one of its years.
DELETE FROM believed AS birth USING believed AS death
WHERE birth.says = 'born' AND death.says = 'died' AND birth.entity = death.entity AND birth.number > death.number
    AND starts_with(birth.origin, '1');

-- Where nothing else tells, what has a year of birth or death is a person.
CREATE MACRO pick(matches, cell) AS any_value(if(matches, cell, NULL));
CREATE TABLE entities AS
SELECT entity AS id, name, description, person, born, died, sitelinks, wikidata, id_kind, origins, sex, overruled,
    coalesce(sources, '') AS sources
FROM (SELECT entity, id_kind FROM ids WHERE key = entity)
LEFT JOIN main_names USING (entity)
LEFT JOIN overruled USING (entity)
LEFT JOIN key_sources ON key = entity
LEFT JOIN (
    SELECT entity, 'Q' || min(substr(key, 2)::HUGEINT) AS wikidata FROM ids WHERE id_kind = IdKind.WIKIDATA_ID AND length(key) < 20 GROUP BY entity
) USING (entity)
LEFT JOIN (
    SELECT entity,
        pick(says = 'description', value) AS description,
        coalesce(pick(says = 'person', number) = 1, pick(says IN ('born', 'died'), true)) AS person,
        pick(says = 'born', number) AS born,
        pick(says = 'died', number) AS died,
        pick(says = 'sitelinks', number) AS sitelinks,
        pick(says = 'sex', value) AS sex,
        concat(
            pick(says = 'description', origin), chr(9), pick(says = 'person', origin), chr(9),
            pick(says = 'born', origin), chr(9), pick(says = 'died', origin), chr(9), pick(says = 'sitelinks', origin),
            chr(9) || pick(says = 'sex', origin)
        ) AS origins
    FROM believed GROUP BY entity
) USING (entity);
DROP TABLE believed;

-- Texts say "Louis XIV" for "Louis XIV of France". Only a name with a comma or a numeral can have such a plain name.
CREATE TABLE short_names AS
SELECT id AS entity, plain_name(name) AS text
FROM (FROM entities WHERE person AND regexp_matches(name, ',| [IVX]+\b'));

CREATE TABLE known_as AS
SELECT entity AS src, form(text) AS dst, text, source, links, name_kind
FROM (
    FROM given_names
    UNION ALL
    SELECT entity, text, if(min(name_kind) = NameKind.TITLE, 'title', 'redirect'), 0, min(name_kind)
    FROM (
        SELECT entity, unqualified(title) AS text, name_kind FROM titles
        UNION ALL SELECT entity, text, NameKind.TITLE FROM short_names
    )
    ANTI JOIN (FROM given_names WHERE name_kind <> NameKind.ANCHOR) USING (entity, text)
    GROUP BY entity, text
);
DELETE FROM known_as WHERE dst = '' OR strlen(dst) > 4000;
DROP TABLE given_names;
