MATCH (v:Value) USING INDEX SEEK v:Value(scope, key)
WHERE v.scope = $scope AND v.key IS NOT NULL AND all(word IN $given.words WHERE v.key CONTAINS word)
MATCH (v)<-[r:!(PAST_BELIEF|CHALLENGER)]-()
WITH r LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
