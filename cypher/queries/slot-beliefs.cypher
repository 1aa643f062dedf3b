// The beliefs of some slots. Where a slot names a claim, only if no other claim of the family speaks of a later time.
UNWIND $given.slots AS slot
WITH slot
WHERE NOT EXISTS {
  MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
  WHERE c.scope = $scope AND c.subjectKey IN slot.keys AND c.family = slot.family AND c.horizon >= slot.eventTime
    AND c.id <> slot.claimId AND c.retractedAt IS NULL
}
RETURN slot.position AS position, COLLECT {
  CALL (slot) {
    UNWIND CASE WHEN slot.isWhole THEN [slot.familyId] END AS familyId
    MATCH ()-[r:{{singleTypes}}]->() WHERE r.strand = familyId AND r.until >= slot.endsFrom AND r.until <= slot.endsBy
    RETURN r
    UNION ALL
    UNWIND slot.topics AS topic
    MATCH ()-[r:{{topicTypes}}]->()
    WHERE r.strand = slot.familyId AND r.topic = topic AND r.until >= slot.endsFrom AND r.until <= slot.endsBy
    RETURN r
    UNION ALL
    UNWIND slot.objects AS key
    MATCH (n:Entity {scope: $scope, key: slot.subjectKey}), (other:Entity {scope: $scope, key: key})
    CALL (n, other) { MATCH (n)-[r:{{manyTypes}}]->(other) RETURN r }
    WITH r WHERE r.strand = slot.familyId AND r.topic IS NULL AND r.until >= slot.endsFrom
    RETURN r
  }
  RETURN {{> belief}}
} AS beliefs
