MATCH (e:Episode)
WHERE e.id IN $ids AND e.scope = $scope
RETURN {{> episode}} AS episode
