// Every string with one of these forms, with its entity and its links: the sums of equation 1, and the namesakes.
UNWIND $ids AS key
MATCH (f:Form {id: key})<-[k:KNOWN_AS]-(e:Entity)
RETURN k.text AS text, e.id AS entity, k.links AS links
