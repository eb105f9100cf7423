-- The types of the load, and whether their members are persons: yes if any type above says so, else no if any says no.
-- Wikidata's classes and the categories are left out of this, since almost anything is above one of them.
CREATE TABLE hierarchy AS
SELECT src, dst FROM (SELECT subject AS src, value AS dst FROM facts WHERE says = 'broader' UNION FROM old_subclass_of)
WHERE NOT is_item(src) AND NOT starts_with(src, 'Category:');

CREATE TABLE kinds AS
WITH RECURSIVE below(id, person) AS (
    SELECT id, is_person_type(id) FROM (SELECT src AS id FROM hierarchy UNION SELECT dst FROM hierarchy UNION FROM type_keys)
    UNION SELECT id, person FROM old_types
    UNION SELECT src, person FROM below JOIN hierarchy ON dst = id WHERE person IS NOT NULL
)
SELECT id, max(person) AS person FROM below GROUP BY id;
