// Seeks the periods that end after the time asked for, so the present costs the same however long the past is.
MATCH ()-[r:{{outgoing}}]->(other)
WHERE r.strand IN $filter.familyIds AND r.until > $filter.asOf
WITH r, other WHERE r.predicate IN $filter.outgoing AND ($filter.otherKeys IS NULL OR other.key IN $filter.otherKeys)
WITH r
{{> select-beliefs}}
