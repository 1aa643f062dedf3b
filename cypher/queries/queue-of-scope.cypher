MATCH (e:Episode) USING INDEX e:Episode(scope, queuedAt)
WHERE e.scope = $scope AND {{> queued}}
