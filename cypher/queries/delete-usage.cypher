MATCH (u:Usage) WHERE u.id IN $ids AND u.scope = $scope
DELETE u
