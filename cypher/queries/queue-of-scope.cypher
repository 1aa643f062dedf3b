MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, queuedAt)
WHERE e.scope = $scope AND {{> queued}}
