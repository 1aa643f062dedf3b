MATCH (a:Alias {scope: $scope})
WHERE a.id IN $ids AND a.retractedAt IS NULL
SET a.retractedAt = $recordedAt, a.overruled = CASE WHEN a.automatic AND $overruled THEN true END
