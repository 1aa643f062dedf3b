// Scores of $alike and over count as equal, so that the latest of many like notes is not cut off.
CALL db.index.fulltext.queryNodes('factline_episode_text', $query) YIELD node AS e, score
WITH e, score LIMIT toInteger($breadth)
WITH e, score WHERE score > 0 AND e.eventTime >= $from AND e.eventTime < $to AND {{> searchable}}
WITH e, score ORDER BY CASE WHEN score < $alike THEN score ELSE $alike END DESC, e.eventTime DESC
LIMIT toInteger($limit)
RETURN {{> hit}}
