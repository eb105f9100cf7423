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
