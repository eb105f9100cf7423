-- What the graph should hold, for the entities that are `kept`. Each has an `old_` table of the same columns.
CREATE VIEW new_entities AS FROM entities WHERE id IN (FROM kept);
CREATE VIEW new_identifiers AS
SELECT key AS id, id_kind, coalesce(sources, '') AS sources FROM ids LEFT JOIN key_sources USING (key)
WHERE key <> entity AND entity IN (FROM kept);
CREATE VIEW new_identifies AS SELECT key AS src, entity AS dst FROM ids WHERE key <> entity AND entity IN (FROM kept);
CREATE VIEW new_known_as AS FROM known_as WHERE src IN (FROM kept);
CREATE VIEW new_is_a AS SELECT entity AS src, type AS dst, sources FROM is_a WHERE entity IN (FROM kept);
CREATE TABLE new_may_be_called AS FROM derived_forms EXCEPT SELECT src, dst FROM new_known_as;
CREATE TABLE new_forms AS SELECT dst AS id FROM new_known_as UNION SELECT dst FROM new_may_be_called;
CREATE TABLE new_subclass_of AS SELECT DISTINCT subject AS src, value AS dst FROM facts WHERE says = 'broader' AND subject <> value;

-- Rows that were taken out of a table, and of which no other source says anything.
CREATE TABLE gone AS
SELECT id FROM entities SEMI JOIN former_rows USING (id)
WHERE name IS NULL AND coalesce(trim(origins, chr(9)), '') = ''
    AND id NOT IN (SELECT entity FROM is_a UNION ALL SELECT dst FROM new_identifies)
    AND id NOT IN (SELECT src FROM old_ties UNION ALL SELECT dst FROM old_ties);

CREATE TABLE new_links_to AS
SELECT article AS src, entity AS dst, string_agg(text, chr(10) ORDER BY text) AS anchors
FROM links WHERE entity IN (FROM kept) GROUP BY ALL;

CREATE TABLE new_about AS
SELECT src, entity AS dst FROM (SELECT article AS src, key FROM pages UNION FROM old_about) JOIN ids USING (key)
WHERE entity IN (FROM kept) GROUP BY ALL;

-- A Wikidata class is an item too, and has its label from there. WordNet's labels are synonyms; its id has the first.
CREATE TABLE new_types AS
SELECT id,
    coalesce(
        (SELECT name FROM ids JOIN main_names USING (entity) WHERE key = id AND id_kind > IdKind.TABLE_ID),
        least(labels.name, nullif(old.name, type_label(id))),
        type_label(id)
    ) AS name,
    type_scheme(id) AS scheme,
    coalesce(kinds.person, old.person) AS person
FROM (
    SELECT dst AS id FROM new_is_a UNION SELECT src FROM new_subclass_of UNION SELECT dst FROM new_subclass_of
    UNION SELECT subject FROM facts WHERE says = 'type_name' UNION SELECT id FROM old_types
)
LEFT JOIN (
    SELECT subject AS id, min(value) AS name FROM facts WHERE says = 'type_name' AND NOT starts_with(subject, 'wordnet_') GROUP BY id
) AS labels USING (id)
LEFT JOIN old_types AS old USING (id)
LEFT JOIN kinds USING (id);

-- The pages whose text is written: new or changed ones, but never one without links over one with links.
CREATE TABLE rewritten AS
SELECT number, article FROM pages
WHERE NOT EXISTS (FROM old_articles WHERE id = article AND old_articles.digest = pages.digest)
    AND (links > 0 OR article NOT IN (SELECT src FROM old_links_to))
    AND (article IN (SELECT src FROM new_about) OR article IN (SELECT src FROM new_links_to));
