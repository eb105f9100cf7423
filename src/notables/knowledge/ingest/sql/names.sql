-- Only tables are told apart as sources of a type, because changing an edge to a large type is slow.
CREATE TABLE is_a AS
SELECT entity, type, array_to_string(list_sort(list(DISTINCT source)), chr(9)) AS sources
FROM (
    SELECT entity, value AS type, if(rank = 0, source, 'dump') AS source
    FROM facts JOIN parts USING (part) JOIN ids ON subject = key WHERE says = 'type'
    UNION ALL
    FROM (
        SELECT entity, dst, unnest(string_split(sources, chr(9))) AS source FROM old_is_a JOIN ids ON src = key
    ) ANTI JOIN replaced USING (entity, source)
)
GROUP BY entity, type;

CREATE TABLE nameless AS SELECT entity FROM is_a WHERE type IN (FROM types_of_names);

-- The links of pages. Those of a page that is read again take the place of its old ones, so none counts twice.
CREATE TABLE links AS
SELECT article, entity, value AS text
FROM facts JOIN pages USING (number) JOIN ids ON subject = ids.key WHERE says = 'link'
UNION ALL
SELECT src, entity, unnest(string_split(anchors, chr(10)))
FROM (SELECT DISTINCT * FROM old_links_to) JOIN ids ON dst = key WHERE src NOT IN (SELECT article FROM pages WHERE links > 0);

-- The strings that sources give.
-- A source's new count and its old one are counts of the same links, so the greater is taken and not the sum.
CREATE TABLE given_names AS
SELECT entity, text, source, max(links)::BIGINT AS links, min(name_kind)::BIGINT AS name_kind
FROM (
    SELECT entity, trim(value) AS text, source, 0 AS links,
        CASE WHEN says = 'alias' THEN NameKind.ALIAS WHEN rank = 0 THEN NameKind.TABLE_NAME ELSE NameKind.LABEL END AS name_kind
    FROM facts JOIN parts USING (part) JOIN ids ON subject = key WHERE says IN ('name', 'alias')
    UNION ALL
    SELECT entity, trim(value), source, sum(number), NameKind.ANCHOR
    FROM facts JOIN parts USING (part) JOIN ids ON subject = key WHERE says = 'anchor' GROUP BY entity, trim(value), source, part
    UNION ALL
    SELECT entity, text, 'wikipedia', count(*), NameKind.ANCHOR FROM links GROUP BY ALL
    UNION ALL
    SELECT entity, text, source, sum(if(source = 'wikipedia' AND entity IN (FROM recounted), 0, links)) AS count,
        min(old.name_kind) AS best
    FROM old_known_as AS old JOIN ids ON src = key ANTI JOIN replaced USING (entity, source)
    WHERE old.name_kind NOT IN (NameKind.TITLE, NameKind.REDIRECT)
    GROUP BY entity, text, source HAVING count > 0 OR best <> NameKind.ANCHOR
)
ANTI JOIN nameless USING (entity) WHERE text <> '' GROUP BY ALL;

-- The strings that titles give.
CREATE TABLE titles AS
SELECT entity, spaced(key) AS title, if(id_kind = IdKind.REDIRECT, NameKind.REDIRECT, NameKind.TITLE)::BIGINT AS name_kind
FROM ids ANTI JOIN nameless USING (entity)
WHERE id_kind <= IdKind.TITLE OR id_kind = IdKind.REDIRECT AND NOT is_item(key) AND ascii(key) NOT BETWEEN ascii('a') AND ascii('z');

-- The main name: a table's, else a label that is not just a redirect's, else the title, else any string.
-- Of several labels, the one that the title spells comes first.
CREATE TABLE main_names AS
SELECT entity, substr(min(preference || text), 3) AS name
FROM (
    SELECT entity, if(titles.name_kind = NameKind.TITLE, unqualified(text), text) AS text,
        if(given.name_kind = NameKind.LABEL AND titles.name_kind = NameKind.REDIRECT, NameKind.REDIRECT, given.name_kind)::VARCHAR
            || if(titles.name_kind = NameKind.TITLE OR text = unqualified(spaced(entity)), '0', '1') AS preference
    FROM given_names AS given LEFT JOIN (SELECT entity, title AS text, name_kind FROM titles) AS titles USING (entity, text)
    UNION ALL
    SELECT entity, unqualified(title), name_kind::VARCHAR || if(title = spaced(entity), '0', '1') FROM titles
)
GROUP BY entity;
