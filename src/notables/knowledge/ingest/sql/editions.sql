-- A table that is loaded again takes back the ids that no other source has used, such as a mistyped Wikidata id.
INSERT INTO unfollowed
SELECT id FROM (SELECT id, unnest(string_split(sources, chr(9))) AS source FROM old_identifiers)
GROUP BY id HAVING bool_and(source IN (SELECT source FROM former_rows));

-- It takes back all the joins of an entity, unless there is a sign of another source that gives ids.
INSERT INTO unfollowed
WITH own AS (SELECT subject, says FROM facts JOIN parts USING (part) WHERE replaces),
shared AS (
    SELECT src AS id FROM old_known_as
    WHERE source NOT IN ('title', 'redirect', 'wikipedia') AND source NOT IN (SELECT source FROM former_rows)
    UNION SELECT src FROM old_is_a WHERE list_contains(string_split(sources, chr(9)), 'dump')
    UNION SELECT id FROM old_entities WHERE id_kind <= IdKind.TITLE AND id NOT IN (SELECT subject FROM own WHERE says = 'same')
    UNION SELECT dst FROM old_identifies JOIN old_identifiers ON src = id
    WHERE id_kind <= IdKind.TITLE
        OR id_kind = IdKind.CODE AND contains(id, ':') AND NOT starts_with(id, 'table:') AND id NOT IN (SELECT subject FROM own)
)
SELECT src FROM old_identifies JOIN old_identifiers ON src = id
WHERE id_kind <> IdKind.REDIRECT AND dst IN (SELECT id FROM former_rows EXCEPT FROM shared);
