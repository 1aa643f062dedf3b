MATCH (c:Claim {scope: $scope, pinned: true})
RETURN properties(c) AS claim
