// Siblings
// Stated ones, and the other children of a parent. Takes $scope and $name.
MATCH (person:Person {scope: $scope, name: $name})
MATCH path = (person)-[ties:SIBLING_OF|PARENT_OF]-{1,2}(sibling:Person)
WHERE sibling <> person
  AND all(tie IN ties WHERE tie.validTo IS NULL)
  AND (all(tie IN ties WHERE tie:SIBLING_OF)
    OR size(ties) = 2 AND all(tie IN ties WHERE tie:PARENT_OF AND endNode(tie) IN [person, sibling]))
RETURN path
