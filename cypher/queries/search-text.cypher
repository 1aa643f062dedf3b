// The scope's own word scores nothing, so a score of 0 means that no word of the question was found.
CALL db.index.fulltext.queryNodes('factline_episode_text', $query) YIELD node AS e, score
WHERE score > 0 AND {{> searchable}}
RETURN {{> hit}}
LIMIT toInteger($limit)
