MATCH (e:Episode {scope: $scope, noteId: $noteId})
WITH max(e.recordedAt) AS latest, collect(e) AS episodes
UNWIND episodes AS e
WITH e WHERE e.recordedAt = latest
RETURN {{> episode}} AS episode
ORDER BY e.part
