MATCH (a:Alias {scope: $scope}) WHERE a.id IN $ids
DELETE a
