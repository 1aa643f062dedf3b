// Family tree
// Everyone within four ties. Takes $scope and $name.
MATCH (:Person {scope: $scope, name: $name})
  (()-[step:PARENT_OF|SIBLING_OF|PARTNER_OF]-()
    WHERE step.validFrom <= datetime() AND (step.validTo IS NULL OR step.validTo > datetime())){1,4}
UNWIND step AS tie
WITH DISTINCT tie
RETURN startNode(tie) AS person, tie, endNode(tie) AS relative
LIMIT 300
