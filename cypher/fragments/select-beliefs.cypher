WHERE r.kind IN $filter.kinds
  AND ($filter.topic IS NULL OR r.topic = $filter.topic)
  AND ($filter.asOf IS NULL OR r.validFrom <= $filter.asOf AND r.until > $filter.asOf)
  AND ($filter.knownAt IS NULL OR r.recordedAt <= $filter.knownAt AND (r.recordedUntil IS NULL OR r.recordedUntil > $filter.knownAt))
  AND ($filter.endsAfter IS NULL OR r.until > $filter.endsAfter)
  AND ($filter.beginsBefore IS NULL OR r.validFrom < $filter.beginsBefore)
  AND ($filter.status IS NULL OR $filter.status = {{> status}})
  AND ($filter.afterId IS NULL OR r.validFrom > $filter.afterFrom OR r.validFrom = $filter.afterFrom AND r.id > $filter.afterId)
WITH r ORDER BY r.validFrom, r.id LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
