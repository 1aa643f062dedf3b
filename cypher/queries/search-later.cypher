// For each fact, the latest episodes after it that may be about its subject: those that the reader marked with its slot,
// and those that have its words.
MATCH (:Scope {id: $scope})
WITH COLLECT { MATCH (e:Episode {scope: $scope, hasBearings: true}) RETURN e } AS marked
UNWIND $given.facts AS fact
CALL (fact, marked) {
  UNWIND marked AS e
  WITH e WHERE fact.slot IN e.bearingSlots AND {{> is-later}}
  RETURN e ORDER BY e.eventTime DESC LIMIT toInteger($limit)
  UNION ALL
  CALL db.index.fulltext.queryNodes('factline_episode_text', fact.query, {limit: toInteger($breadth)}) YIELD node AS e
  WITH e WHERE {{> is-later}}
  RETURN e ORDER BY e.eventTime DESC LIMIT toInteger($limit)
}
RETURN fact.id AS factId, e.id AS id
