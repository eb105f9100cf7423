-- The ties that the graph should hold. Spouses and siblings are tied both ways, so that a query needs one direction.
-- A tie is never taken back: an old one only moves with its entity. Countries and ships have successors too.
CREATE TABLE new_ties AS
WITH stated AS (
    SELECT one.entity AS src, other.entity AS dst, says::VARCHAR AS kind
    FROM facts JOIN ids AS one ON subject = one.key JOIN ids AS other ON value = other.key
    WHERE is_tie(says)
),
wanted AS (SELECT id FROM new_entities WHERE person IS NOT false),
between_people AS (FROM stated WHERE src IN (FROM wanted) AND dst IN (FROM wanted)),
moved AS (FROM losers WHERE entity IN (FROM kept))
FROM (
    FROM between_people
    UNION SELECT dst, src, kind FROM between_people WHERE kind IN ('spouse', 'sibling')
    UNION SELECT coalesce(one.entity, src), coalesce(other.entity, dst), kind
    FROM old_ties LEFT JOIN moved AS one ON src = one.id LEFT JOIN moved AS other ON dst = other.id
)
WHERE src <> dst;
CREATE TABLE added_ties AS FROM new_ties EXCEPT FROM old_ties;
