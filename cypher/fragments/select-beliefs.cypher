WHERE r.kind IN $kinds
  AND ($topic IS NULL OR r.topic = $topic)
  AND ($asOf IS NULL OR r.validFrom <= $asOf AND r.until > $asOf)
  AND ($knownAt IS NULL OR r.recordedAt <= $knownAt AND (r.recordedUntil IS NULL OR r.recordedUntil > $knownAt))
  AND ($status IS NULL OR $status = {{> status}})
  AND ($afterId IS NULL OR r.validFrom > $afterFrom OR r.validFrom = $afterFrom AND r.id > $afterId)
WITH r ORDER BY r.validFrom, r.id LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
