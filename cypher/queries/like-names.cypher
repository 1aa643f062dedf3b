// The names that begin with each form, where there are several. A first word counts only if it is a name itself.
UNWIND $forms AS wanted
WITH wanted.form AS form, wanted.isWhole AS isWhole
WHERE isWhole OR EXISTS { MATCH (n:Entity) WHERE n.scope = $scope AND n.nameKey = form }
WITH form, {{> named-from}} AS alike
WHERE size(alike) > 1 OR $about STARTS WITH form OR form STARTS WITH $about
UNWIND alike AS n
CALL (n) {
  {{> claims-naming}}
    AND readAs IS NULL
  WITH c LIMIT 1
  RETURN count(c) > 0 AS isGiven
}
RETURN form, n.key AS key, n.name AS name, isGiven
