-- What a load has read.
CREATE TABLE facts (subject VARCHAR, says says, value VARCHAR, number BIGINT, part INTEGER);
-- The sources of the facts. An origin is a rank and a source. A table that is loaded again `replaces` what it gave.
CREATE TABLE parts (part BIGINT, source VARCHAR, origin VARCHAR, rank BIGINT, path VARCHAR, replaces BOOLEAN);
-- The entities that those tables had when they were last loaded.
CREATE TABLE former_rows (id VARCHAR, source VARCHAR);
CREATE TABLE pages (number BIGINT, key VARCHAR, article VARCHAR, digest VARCHAR, links BIGINT, text BLOB);

-- What the graph holds already about the same things, under the ids that they have there.
CREATE TABLE old_entities (
    id VARCHAR, name VARCHAR, description VARCHAR, person BOOLEAN, born BIGINT, died BIGINT, sitelinks BIGINT,
    wikidata VARCHAR, id_kind BIGINT, origins VARCHAR, sex VARCHAR, overruled VARCHAR, sources VARCHAR
);
CREATE TABLE old_identifiers (id VARCHAR, id_kind BIGINT, sources VARCHAR);
CREATE TABLE old_identifies (src VARCHAR, dst VARCHAR);
CREATE TABLE old_known_as (src VARCHAR, dst VARCHAR, text VARCHAR, source VARCHAR, links BIGINT, name_kind BIGINT);
CREATE TABLE old_may_be_called (src VARCHAR, dst VARCHAR);
CREATE TABLE old_ties (src VARCHAR, dst VARCHAR, kind VARCHAR);
CREATE TABLE old_is_a (src VARCHAR, dst VARCHAR, sources VARCHAR);
CREATE TABLE old_types (id VARCHAR, name VARCHAR, scheme VARCHAR, person BOOLEAN);
CREATE TABLE old_subclass_of (src VARCHAR, dst VARCHAR);
CREATE TABLE old_forms (id VARCHAR);
CREATE TABLE old_articles (id VARCHAR, digest VARCHAR);
CREATE TABLE old_about (src VARCHAR, dst VARCHAR);
CREATE TABLE old_links_to (src VARCHAR, dst VARCHAR, anchors VARCHAR);

-- The entities that have a type whose members turn out to be persons, and those that the load's keys identify.
CREATE TABLE affected (id VARCHAR);
CREATE TABLE identified (id VARCHAR);
-- Each key that is joined to another, with the best key of its component.
CREATE TABLE winners (number BIGINT, winner BIGINT);
-- The keys whose old joins are dropped: redirects that would fuse two Wikidata items, and see `editions.sql`.
CREATE TABLE unfollowed (key VARCHAR);
-- The forms that `notables.knowledge.variants` makes of the persons' main names.
CREATE TABLE derived_forms (src VARCHAR, dst VARCHAR);
-- The types of disambiguation pages and the like.
CREATE TABLE types_of_names (id VARCHAR);
-- For the filter: the forms and the link targets of the loaded articles.
CREATE TABLE named_forms (id VARCHAR);
CREATE TABLE named_keys (id VARCHAR);
-- The ids of forms and entities on which each stored topic depends.
CREATE TABLE topic_keys (topic VARCHAR, key VARCHAR);

CREATE MACRO is_item(key) AS starts_with(key, 'Q') AND regexp_full_match(key, 'Q[1-9][0-9]*');
CREATE MACRO is_tie(says) AS says IN ('parent', 'spouse', 'sibling', 'successor');
CREATE MACRO spaced(title) AS replace(title, '_', ' ');
CREATE MACRO unqualified(name) AS if(ends_with(name, ')'), regexp_replace(name, ' \([^()]*\)$', ''), name);
-- As `notables.text.fold`, which is called only where a name has more than letters, digits and single spaces.
CREATE MACRO form(name) AS if(regexp_full_match(name, '[A-Za-z0-9]+( [A-Za-z0-9]+)*'), lower(name), fold(name));
