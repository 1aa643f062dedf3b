// Two ranges stand for "not supplied", which the index cannot seek.
UNWIND $topics AS topic
WITH topic,
  EXISTS { {{> topic-claims}} AND c.method = $supplied } AS isGiven,
  EXISTS { {{> topic-claims}} AND c.method < $supplied } OR EXISTS { {{> topic-claims}} AND c.method > $supplied } AS isRead
WHERE isGiven OR isRead
RETURN topic, isGiven
