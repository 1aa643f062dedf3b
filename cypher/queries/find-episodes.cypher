CALL db.index.fulltext.queryNodes('factline_episode_text', $given.query) YIELD node AS e
WHERE e.scope = $scope AND e.retractedAt IS NULL
  AND all(word IN $given.words WHERE toLower(e.text) CONTAINS word)
WITH e LIMIT toInteger($limit)
RETURN {{> episode}} AS episode
