MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL AND e.retractedAt IS NULL
WITH e, {{> episode-usage}} AS usage
RETURN count(usage.archivedAt) AS archived, count(usage.foldedInto) AS folded,
  sum(usage.uses) AS uses, min(CASE WHEN e.state = 'pending' THEN e.recordedAt END) AS pendingSince
