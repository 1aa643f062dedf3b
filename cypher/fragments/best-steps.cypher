WHERE r.until > $after AND r.kind = 'fact' AND {{> believed}}
  WITH r, toInteger(other.key IN $given.keys) + toInteger(coalesce(r.topic IN $given.topics, false))
    + size([stem IN $given.stems WHERE other.key CONTAINS stem OR r.topic CONTAINS stem]) AS fit
  ORDER BY fit DESC, r.validFrom < $to AND r.until > $from DESC, r.validFrom DESC
  WITH r.predicate AS predicate, collect(r)[..toInteger($limit)] AS best
  UNWIND best AS r
  RETURN r
