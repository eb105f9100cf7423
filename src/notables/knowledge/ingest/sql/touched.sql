-- The entities of which anything changes: a property, an edge, or the text of their page.
CREATE TABLE touched AS
SELECT id FROM (FROM new_entities EXCEPT FROM old_entities)
UNION SELECT entity FROM turns
UNION SELECT dst FROM added_identifies
UNION SELECT src FROM added_known_as
UNION SELECT src FROM added_may_be_called
UNION SELECT src FROM added_ties
UNION SELECT dst FROM added_ties
UNION SELECT src FROM added_is_a
UNION SELECT dst FROM added_links_to
UNION SELECT dst FROM added_about
UNION SELECT entity FROM (
    SELECT src, dst FROM new_links_to UNION ALL SELECT src, dst FROM old_links_to UNION ALL FROM new_about
) JOIN ids ON dst = key WHERE src IN (SELECT article FROM rewritten);

-- A topic reaches an entity by one of its ids, or by one of its forms.
CREATE TABLE touched_topics AS
SELECT DISTINCT topic FROM topic_keys WHERE key IN (
    SELECT key FROM ids WHERE entity IN (FROM touched)
    UNION ALL SELECT src FROM removed_identifies
    UNION ALL SELECT dst FROM new_known_as WHERE src IN (FROM touched)
    UNION ALL SELECT dst FROM new_may_be_called WHERE src IN (FROM touched)
    UNION ALL SELECT dst FROM old_may_be_called JOIN ids ON src = key WHERE entity IN (FROM touched)
    UNION ALL SELECT dst FROM old_known_as JOIN ids ON src = key WHERE entity IN (FROM touched)
);
