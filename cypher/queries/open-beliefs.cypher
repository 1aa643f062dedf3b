// What the short cut needs: the open-ended beliefs of each subject's family in which no other claim speaks of a later time.
UNWIND $appends AS append
WITH append
WHERE NOT EXISTS {
  MATCH (c:Claim) USING INDEX c:Claim(scope, subjectKey, family, horizon)
  WHERE c.scope = $scope AND c.subjectKey IN append.keys AND c.family = $family AND c.horizon >= append.eventTime
    AND c.id <> append.claimId AND c.retractedAt IS NULL
}
RETURN append.claimId AS claimId, COLLECT {
  MATCH ()-[r:{{types}}]->()
  WHERE r.strand = append.familyId AND r.until = $never
  RETURN {{> belief}}
} AS beliefs
