// Only a space sorts before "!", so the range is the word itself and the names that start with it.
UNWIND $given.words AS word
CALL (word) {
  MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, speaker)
  WHERE e.scope = $scope AND e.speaker >= word AND e.speaker < word + '!'
    AND ($knownAt IS NULL OR e.recordedAt <= $knownAt)
  RETURN e.speaker AS speaker LIMIT 1
}
RETURN word, speaker
